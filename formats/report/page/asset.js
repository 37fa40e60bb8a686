// What the pages of a model and of a level have in common.

const FORMAT_NAMES = {
  i4: "16 greys", i8: "256 greys", ia4: "8 greys and holes", ia8: "16 greys with alpha", ia16: "256 greys with alpha",
  ci4: "16 colours", ci8: "256 colours", rgba16: "32,768 colours", rgba32: "full colour with alpha",
};

function assetPage(asset, detail) {
  const sentence = text => `${text[0].toUpperCase()}${text.slice(1)}.`;
  const remarks = [...asset.warnings, ...asset.notes];
  return el("div", el("a", {href: "#"}, "← All assets"),
    el("h1", {tabindex: -1}, asset.name), el("p", el("span.soft", asset.path, " · "), assetBadge(asset)),
    el("section.card", {"aria-label": "Budget"}, barsOf(asset), findingsList(asset.findings)),
    asset.level ? levelSections(asset, detail) : modelSections(asset, detail),
    remarks.length > 0 && section("Notes from the conversion", el("ul", remarks.map(remark => el("li", sentence(remark))))));
}

function adviceSection(detail, diagnosis) {
  const saving = advice => advice.ofTime ? `Saves ${percent(advice.share)} of its time (${ms(advice.ms)})` : `Saves ${memory(advice.bytes)}`;
  return section("What would make it cheaper", el("p", diagnosis),
    detail.advice.length > 0 ? el("ol.advice", detail.advice.slice(0, 6).map(advice => el("li", el("b", saving(advice)), advice.text)))
      : el("p", "None of the usual changes would save enough to be worth making."));
}

function piecesTable(heading, pieces) {
  return table([[heading, "Polygons", "Geometry", "Pixels"], ...pieces.map(piece => [piece.name || "(no name)", count(piece.triangles), ms(piece.rsp), ms(piece.rdp)])]);
}

function fineness(texelsPerPixel) {
  if (texelsPerPixel === 0) return "Used as flat colours.";
  if (texelsPerPixel > 1.5) return `Finer than the screen can show, by ${twoDigits.format(texelsPerPixel)} times.`;
  if (texelsPerPixel < 0.5) return `Coarser than the screen: a texel covers ${twoDigits.format(1 / texelsPerPixel)} pixels across.`;
  return "About as fine as the screen.";
}

function texturesSection(detail, judgedAt) {
  const swatchOf = ({picture: src, width, height}, alt) =>
    el(Math.max(width, height) < 128 ? "img.crisp" : "img", {src, alt, style: `--aspect:${width / height}`});
  const after = texture => el("figure", swatchOf(texture, "The texture on the console"),
    el("figcaption", el("b", `Console: ${texture.width}×${texture.height}`), el("br"),
      `${FORMAT_NAMES[texture.format]} (${texture.format.toUpperCase()}), ${memory(texture.bytes)}; ${percent(texture.tmem / 4096)} of texture memory. `,
      fineness(texture.texelsPerPixel)));
  const story = image => el("div.texture", el("h3", image.name),
    el("figure", swatchOf(image, "Your image"),
      el("figcaption", el("b", `Yours: ${image.width}×${image.height}`))),
    image.after.length > 0 ? image.after.map(after) : el("p.soft", "Not needed on the console: it became plain colours, or is never seen."));
  return detail.textures.length > 0 && section("Textures",
    el("p.soft", `The console holds one texture at a time, in 4 KB of texture memory (TMEM). Fineness is judged ${judgedAt}.`),
    el("div.gallery", detail.textures.map(story)),
    detail.texturesLeftOut > 0 && el("p.soft", `${plural(detail.texturesLeftOut, "more image")}, none larger on the console, left out.`));
}
