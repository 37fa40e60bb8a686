// A model's page.

function modelSections(asset, detail) {
  return [
    el("div.pair", turntable(asset, detail), adviceSection(detail, modelDiagnosis(asset))),
    lodsSection(detail),
    el("div.pair", section("Cost by distance", el("p.soft", "Geometry and pixels are worked on at once, so the higher line is what counts."), costChart(detail)),
      section("Pixels drawn more than once", el("p.soft", "Every layer takes time, even one that ends up hidden."),
        picture("img.crisp.heat", detail.overdraw, "A heat map of how often each pixel is drawn"), heatLegend())),
    section("Where the time goes", el("p.soft", "In full detail, 200 pixels across.", detail.parts.length > 0 && " The largest parts are each drawn alone."),
      el("div.pair", piecesTable("Material", detail.materials), detail.parts.length > 0 && piecesTable("Part", detail.parts))),
    texturesSection(detail, `with the model ${count(asset.pixels)} pixels across`),
    detail.motion && motionSection(detail.motion),
  ];
}

function modelDiagnosis({figures: {rsp_ms: geometry, rdp_ms: pixels}, pixels: size}) {
  const time = Math.max(geometry, pixels);
  const cause = pixels > 1.25 * geometry ? "The time goes on filling pixels, so fewer polygons would not help."
    : geometry > 1.25 * pixels ? "The time goes on geometry: its polygons and their corners." : "Geometry and pixels take about as long as each other.";
  return `At ${count(size)} pixels across, on a screen of 320×240, it takes ${ms(time)}: ${percent(time * project.frameRate / 1000)} of a frame. ${cause}`;
}

function turntable(asset, detail) {
  const strips = [picture("img", detail.source, "Your model"), picture("img", detail.console, "The model on the console")];
  const slider = el("input", {type: "range", min: 0, max: detail.steps - 1, value: 0, oninput: () => { play(false); show(); }});
  const button = el("button", {onclick: () => play(timer === null)});
  let timer = null;
  function show() {
    for (const strip of strips) strip.style.objectPosition = `${100 * slider.value / slider.max}% 0`;
  }
  function step() {
    slider.value = (slider.valueAsNumber + 1) % detail.steps;
    slider.isConnected ? show() : play(false);
  }
  function play(on) {
    clearInterval(timer);
    timer = on ? setInterval(step, 450) : null;
    button.textContent = on ? "Pause" : "Play";
  }
  show();
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  return section("How it looks", el("div.turntable",
    el("figure", strips[0], el("figcaption", el("b", "Your model"), el("br"), `${plural(detail.sourceTriangles, "triangle")}, ${metres(detail.metresAcross)} across`)),
    el("figure", strips[1], el("figcaption", el("b", "On the console"), el("br"), plural(asset.figures.triangles, "triangle")))),
    detail.metresAcross > 100 && el("p.soft", "That is very large for a model. If it is not meant, check the units that it was exported in."),
    el("div.controls", button, el("label.grow", "Turn", slider)));
}

function lodsSection({lods}) {
  const figure = (lod, i) => el("figure",
    el("div.two", picture("img", lod.picture, "This version, enlarged"), picture("img", lod.wireframe, "Its wireframe")),
    el("figcaption", el("b", i === 0 ? "Full detail" : lod.impostor ? "Impostor: a flat picture" : `LOD ${i}`), ` · ${plural(lod.triangles, "triangle")}`,
      el("div.actual", lod.actual && picture("img", lod.actual, "At its real size"),
        i === 0 ? "Up close." : `From ${metres(lod.metres)} away, where it is ${count(lod.pixels)} pixels across${lod.actual ? ", like this" : ""}.`)));
  return section("Versions for a distance (LODs)",
    el("p.soft", lods.length > 1 ? "Simpler versions take over with distance. They are shown enlarged, and are not meant to be seen so close." : "It is drawn in full at every distance."),
    el("div.gallery", lods.map(figure)));
}

/** Round numbers from `low` to `high`: 1, 2, 5, 10 and so on. */
function roundNumbers(low, high) {
  const numbers = [];
  for (let power = 10 ** Math.floor(Math.log10(low)); power <= high; power *= 10) numbers.push(power, 2 * power, 5 * power);
  return numbers.filter(number => number >= low && number <= high);
}

function costChart({curve, lods}) {
  const [width, height, left, bottom] = [480, 270, 62, 42];
  const [near, far] = [curve[0].metres, curve.at(-1).metres];
  const series = [["rsp", "Geometry"], ["rdp", "Pixels"], ...lods.length > 1 ? [["full", "With no LODs"]] : []];
  const top = Math.max(...curve.flatMap(point => series.map(([key]) => point[key])), 1e-3);
  const x = distance => left + (width - left - 20) * Math.log(distance / near) / Math.log(far / near);
  const y = time => height - bottom - (height - bottom - 12) * time / top;
  const step = roundNumbers(top / 6, top)[0];
  const times = Array.from({length: Math.floor(top / step) + 1}, (_, i) => i * step);
  return [
    el("svg.chart", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Time against distance; the figures follow"},
      times.map(time => [el("line.grid", {x1: left, x2: width - 20, y1: y(time), y2: y(time)}),
        el("text", {x: left - 6, y: y(time) + 4, "text-anchor": "end"}, `${twoDigits.format(time)} ms`)]),
      roundNumbers(near, far).map(distance => el("text", {x: x(distance), y: height - bottom + 18, "text-anchor": "middle"}, metres(distance))),
      el("text", {x: (width + left) / 2, y: height - 4, "text-anchor": "middle"}, "Distance from the camera"),
      series.map(([key]) => el(`path.line.${key}`, {d: `M${curve.map(point => `${x(point.metres)},${y(point[key])}`).join("L")}`}))),
    legend(series.map(([key, label]) => [el("svg", {viewBox: "0 0 30 10"}, el(`path.line.${key}`, {d: "M2,5H28"})), label])),
    el("details", el("summary", "As a table"), table([["Distance", "Pixels across", "Geometry", "Pixels"],
      ...curve.map(point => [metres(point.metres), count(point.pixels), ms(point.rsp), ms(point.rdp)])])),
  ];
}

function motionSection({bones, clips, skinError}) {
  return section("Bones and clips",
    el("p.soft", `${plural(bones.length, "bone")} kept: those that move. On the console each vertex follows only one bone`,
      skinError > 0.0005 ? `, which puts some up to ${percent(skinError)} of the model's size from where your skinning does.` : "."),
    clips.length > 0 && table([["Clip", "Length", "Memory"], ...clips.map(clip => [clip.name, `${clip.seconds.toFixed(2)} s`, memory(clip.bytes)])]),
    el("details", el("summary", "The bones"), el("ul.bones", bones.map(bone => el("li", bone.name, bone.parent > 0 && el("small", ` on ${bones[bone.parent].name}`))))));
}
