// A level's page.

function levelSections(asset, detail) {
  const views = detail.slowViews;
  const byGeometry = views.filter(view => view.rsp > view.rdp).length;
  const cause = byGeometry === 0 ? "filling pixels, so simpler shapes would not help" : byGeometry === views.length ? "geometry: too many polygons are in sight" : "geometry in some, and on filling pixels in others";
  return [
    el("div.pair", planSection(asset, detail),
      adviceSection(detail, `From its spawn points, 19 views in 20 take ${ms(asset.figures.frame_ms)} or less. The slowest view found anywhere takes ${ms(views[0].spot.ms)}. In the slowest views the time goes on ${cause}.`)),
    section("The slowest views", el("p.soft", "Dark views are brightened here. Beside each picture is how often each pixel is drawn."), heatLegend(), views.map(slowView)),
    texturesSection(detail, "on a wall 4 m away"),
  ];
}

/** Squares get larger and lighter as frames get slower, so that colour is not all there is to go by. */
function planSection(asset, {plan, width, height, spacing, spots, slowViews}) {
  const {warn, fail} = asset.limits.frame_ms ?? {};
  const limit = fail ?? warn ?? 1000 / project.frameRate;
  const times = spots.map(spot => spot.ms);
  const over = times.filter(time => time > limit).length;
  const slowest = Math.min(Math.max(...times), limit);
  const quickest = Math.min(...times, 0.8 * slowest);
  const bands = ["#3f5fc4", "#21a0a0", "#7fd04f", "#fde725"].map((color, i) => [slowest - (slowest - quickest) * (3 - i) / 4, color, 0.3 + 0.15 * i]);
  bands.push([Infinity, "#fff", 0.92]);
  const square = spot => {
    const [most, fill, size] = bands.find(([most]) => spot.ms <= most);
    const [x, y] = [spot.x, spot.y].map(at => (Math.floor(at / spacing) + 0.5) * spacing);
    const half = size * spacing / 2;
    return el("g", el("title", ms(spot.ms)), el("rect", {x: x - half, y: y - half, width: 2 * half, height: 2 * half, fill, stroke: "#000", "stroke-width": 0.6}),
      most === Infinity && el("path", {d: `M${x - half},${y - half}l${2 * half},${2 * half}m0,${-2 * half}l${-2 * half},${2 * half}`, stroke: "#c00", "stroke-width": 2}));
  };
  const pin = ({spot}, i) => el("g", {transform: `translate(${spot.x},${spot.y})`},
    el("path", {d: "M0,0L30,-16V16Z", fill: "#fff", stroke: "#000", opacity: 0.85, transform: `rotate(${-spot.angle})`}),
    el("circle", {r: 12, fill: "#000", stroke: "#fff", "stroke-width": 2}), el("text", {fill: "#fff", "font-size": 15}, String(i + 1)));
  return section("Frame time from above",
    el("p.soft", "Each square is a place to stand, facing its slowest way: the larger, the slower. The numbers are the views below."),
    el("svg.plan", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `A map of the level. ${over} of ${spots.length} places take over ${ms(limit)}.`},
      el("image", {href: plan, width, height}), spots.map(square), slowViews.map(pin)),
    legend(bands.slice(0, over > 0 ? 5 : 4).map(([most, color]) => most === Infinity ? [badge("fail", `over ${ms(limit)}: ${over} places`)] : [swatch(color), `to ${ms(most)}`])));
}

function slowView(view, i) {
  const cause = view.rsp > view.rdp ? `Geometry is the cause: ${count(view.triangles)} triangles take ${ms(view.rsp)}, and pixels ${ms(view.rdp)}.`
    : `Pixels are the cause: each is drawn ${view.layers.toFixed(1)} times on average, with ${plural(view.textureLoads, "texture load")}, in ${ms(view.rdp)}. Its ${count(view.triangles)} triangles take ${ms(view.rsp)}.`;
  return el("div.view", el("h3", `${i + 1}. ${ms(view.spot.ms)} `, el("small", `at ${view.place}`)),
    el("div.pair", el("div.two", picture("img", view.picture, "The view"), picture("img.crisp", view.overdraw, "How often each pixel is drawn")),
      el("div", el("p", cause), piecesTable("Costliest materials", view.materials))));
}
