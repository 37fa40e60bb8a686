// Budgets, in an artist's words: the two processors' times are "geometry" and "pixels".

const STATES = {
  fail: {mark: "✖", label: "Must change", rank: 3},
  warn: {mark: "▲", label: "Should change", rank: 2},
  pass: {mark: "✔", label: "Within budget", rank: 1},
  none: {mark: "–", label: "No budget set", rank: 0},
};

const MEASURES = [
  {label: "Polygons", keys: ["triangles"], show: value => count(value)},
  {label: "Textures", keys: ["texture_bytes"], show: value => memory(value)},
  {label: "Memory", keys: ["bytes"], show: value => memory(value)},
  {label: "Time to draw", keys: ["rsp_ms", "rdp_ms", "frame_ms"], show: value => ms(value)},
];

const FIGURE_PHRASES = {
  triangles: "Its polygons number", texture_bytes: "Its textures take", bytes: "In all it takes", rsp_ms: "Its geometry takes",
  rdp_ms: "Its pixels take", frame_ms: "Its slow frames take",
};

function stateOf(findings, hasBudget = true) {
  if (findings.some(finding => finding.severity === "fail")) return "fail";
  return findings.length > 0 ? "warn" : hasBudget ? "pass" : "none";
}

function badge(state, label = STATES[state].label) {
  return el(`span.badge.${state}`, el("span", {"aria-hidden": true}, STATES[state].mark, " "), label);
}

function assetBadge(asset) {
  if (!asset.figures) return badge("fail", "Cannot be built");
  const failures = asset.findings.filter(finding => finding.severity === "fail");
  return failures.length > 0 && failures.every(finding => finding.kind === "baseline") ? badge("fail", "Must change: it has grown") : badge(asset.state);
}

/** Of a measure's figures, the one that is nearest its limit or, with no limits, the largest. */
function readingOf(asset, measure) {
  const readings = measure.keys.filter(key => key in asset.figures).map(key => {
    const {warn, fail} = asset.limits[key] ?? {};
    const value = asset.figures[key];
    const limit = value > fail ? fail : value > warn ? warn : fail ?? warn;
    const state = limit === undefined ? "none" : value > fail ? "fail" : value > warn ? "warn" : "pass";
    return {key, value, limit, state, before: asset.before?.[key], use: limit === undefined ? 0 : value / Math.max(limit, 1e-6)};
  });
  return readings.sort((a, b) => STATES[b.state].rank - STATES[a.state].rank || b.use - a.use || b.value - a.value)[0];
}

/** With no limit, the bar is as long as `value` is of `largest`. */
function bar(label, show, {value, limit, state, before}, largest) {
  const whole = Math.max(value, limit ?? largest, 1e-9);
  const changed = before !== undefined && before !== value;
  return el(`div.bar.${state}`, el("span.soft", label), el("div", el("b", show(value))),
    el("div.track", {"aria-hidden": true}, el("div.fill", {style: `width:${100 * value / whole}%`}),
      limit !== undefined && el("div.tick", {style: `left:calc(${100 * limit / whole}% - 2px)`})),
    limit === undefined ? el("span.soft", "no limit")
      : state === "pass" ? el("span.soft", `of ${show(limit)}`) : badge(state, `${state === "fail" ? "limit" : "aim"} ${show(limit)}`),
    changed && el("span.change", `${value > before ? "↑" : "↓"} from ${show(before)}`));
}

function barsOf(asset) {
  return el("div.bars", MEASURES.map((measure, i) => {
    const reading = asset.readings[i];
    const label = {frame_ms: "Frame time", rsp_ms: "Time (geometry)", rdp_ms: "Time (pixels)"}[reading.key] ?? measure.label;
    return bar(label, measure.show, reading, asset.largest[i]);
  }));
}

function findingsList(findings) {
  const plainly = text => text.replaceAll("RSP time", "geometry time").replaceAll("RDP time", "pixel time")
    .replaceAll("the RDP's time", "the pixel time").replace("The RSP limits", "Geometry limits").replace("The RDP limits", "Filling pixels limits");
  const sentence = ({kind, figure, value, limit, message, severity}) => {
    const show = MEASURES.find(measure => measure.keys.includes(figure))?.show;
    if (kind !== "budget" || !show) return plainly(message);
    return `${FIGURE_PHRASES[figure]} ${show(value)}, and the ${severity === "fail" ? "limit" : "aim"} is ${show(limit)}.`;
  };
  return findings.length > 0 && el("ul.findings", findings.map(finding =>
    el("li", badge(finding.severity), ": ", sentence(finding), " ", plainly(finding.remedy))));
}
