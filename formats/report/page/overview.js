// The list of all assets, and the way between it and one asset.

const project = {};

function prepare() {
  Object.assign(project, JSON.parse(document.getElementById("overview").textContent));
  const largest = new Map([[true, MEASURES.map(() => 0)], [false, MEASURES.map(() => 0)]]);
  project.assets.forEach((asset, index) => {
    asset.index = index;
    asset.state = stateOf(asset.findings, Object.keys(asset.limits ?? {}).length > 0);
    asset.readings = asset.figures ? MEASURES.map(measure => readingOf(asset, measure)) : [];
    asset.largest = largest.get(Boolean(asset.level));
    asset.readings.forEach((reading, i) => { asset.largest[i] = Math.max(asset.largest[i], reading.value); });
    asset.use = asset.figures ? Math.max(...asset.readings.map(reading => reading.use)) : Infinity;
    asset.isNew = project.hasBaseline && Boolean(asset.figures) && !asset.before;
    asset.growth = Math.max(0, ...asset.readings.map(({value, before}) => before === undefined ? 0 : Math.abs(value - before) / Math.max(before, 1e-3)));
  });
}

function orders() {
  const descending = key => (a, b) => key(b) - key(a);
  const byMeasure = i => descending(asset => asset.readings[i]?.value ?? 0);
  const severity = asset => Math.max(STATES[asset.state].rank, STATES.pass.rank);
  return new Map([
    ["Worst first", (a, b) => severity(b) - severity(a) || b.use - a.use || byMeasure(3)(a, b)],
    ["Name", (a, b) => a.name.localeCompare(b.name, "en", {numeric: true})],
    ...MEASURES.map((measure, i) => [measure.label, byMeasure(i)]),
    ...project.hasBaseline ? [["Most changed", descending(asset => asset.isNew ? 1e9 : asset.growth)]] : [],
  ]);
}

function rowOf(asset) {
  const link = asset.figures ? el("a", {href: `#asset=${encodeURIComponent(asset.path)}`}, asset.name) : el("b", asset.name);
  return el("li.row.card", asset.thumbnail ? picture("img", asset.thumbnail, "") : el("div.blank"),
    el("div", link, asset.isNew && el("b", " (new)"), el("small", asset.path), assetBadge(asset)),
    asset.figures ? barsOf(asset) : el("div", asset.findings.map(finding => el("p", finding.message))));
}

function summary() {
  const tally = state => project.assets.filter(asset => asset.state === state).length;
  const states = [["fail", "must change"], ["warn", "should change"], ["pass", "within budget"], ["none", "with no budget"]];
  const changed = project.assets.filter(asset => asset.growth > 0).length;
  return [
    el("p", plural(project.assets.length, "asset"), states.filter(([state]) => tally(state) > 0).map(([state, words]) => [" · ", badge(state, `${tally(state)} ${words}`)])),
    project.hasBaseline && el("p", `Since the baseline: ${changed} changed, ${project.assets.filter(asset => asset.isNew).length} new, ${project.removed.length} removed`,
      project.removed.length > 0 && ` (${project.removed.join(", ")})`, "."),
    el("p.soft", `Open an asset to see it as the console draws it, and what to change. A frame lasts ${ms(1000 / project.frameRate)} at ` +
      `${project.frameRate} a second, and everything on the screen must be drawn in that time.`),
  ];
}

function buildOverview(into) {
  const comparisons = orders();
  const list = el("ul.rows", {"aria-label": "Assets"});
  const shown = el("span.soft", {role: "status"});
  const search = el("input", {id: "search", type: "search", oninput: refresh});
  const order = el("select", {id: "order", onchange: refresh}, [...comparisons.keys()].map(name => el("option", name)));
  const folded = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  function refresh() {
    const words = folded(search.value).split(/\s+/);
    const found = project.assets.filter(asset => words.every(word => folded(asset.path).includes(word)));
    list.replaceChildren(...found.sort(comparisons.get(order.value)).map(asset => asset.row ??= rowOf(asset)));
    shown.textContent = found.length === project.assets.length ? "" : `${found.length} of ${project.assets.length} match`;
  }
  into.append(el("div", el("h1", "N64 asset report"), summary(), project.scenes.map(sceneCard),
    el("div.controls", el("label.grow", "Search", search), el("label", "Sort", order), shown), list));
  refresh();
}

function start() {
  const list = document.getElementById("list");
  const page = document.getElementById("asset");
  let opened = null;
  let scrolled = 0;
  function route() {
    const path = new URLSearchParams(location.hash.slice(1)).get("asset");
    const asset = project.assets.find(one => one.path === path && one.figures);
    if (!list.hidden) scrolled = scrollY;
    list.hidden = Boolean(asset);
    page.hidden = !asset;
    document.title = asset ? `${asset.name} – N64 asset report` : "N64 asset report";
    // Each asset's pictures follow this script, and are parsed only when it is opened.
    const detail = asset && document.getElementById(`detail-${asset.index}`);
    const ready = detail && (detail.nextSibling || document.readyState !== "loading");
    page.replaceChildren(ready ? assetPage(asset, JSON.parse(detail.textContent)) : "Loading…");
    if (asset && !ready) addEventListener("DOMContentLoaded", route, {once: true});
    (asset ? page.querySelector("h1") : opened?.row.querySelector("a"))?.focus({preventScroll: true});
    scrollTo(0, asset ? 0 : scrolled);
    opened = asset;
  }
  prepare();
  buildOverview(list);
  addEventListener("hashchange", route);
  addEventListener("keydown", event => { if (event.key === "Escape" && opened) location.hash = ""; });
  route();
}
