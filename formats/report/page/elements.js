// Building the page. Strings only ever become text nodes and attributes, so a name cannot become markup.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "line", "text", "image", "title"]);

/** el("td.label", {scope: "row"}, "text", [more, children]). Children that are false or null are left out. */
function el(kind, ...rest) {
  const [tag, ...classes] = kind.split(".");
  const node = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes);
  if (rest[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(rest.shift())) {
      if (typeof value === "function") node[name] = value;
      else node.setAttribute(name, value);
    }
  }
  node.append(...rest.flat(Infinity).filter(child => child !== false && child !== null && child !== undefined));
  return node;
}

const section = (title, ...children) => el("section.card", el("h2", title), children);
const picture = (kind, src, alt) => el(kind, {src, alt});
const legend = entries => el("div.legend", entries.map(entry => el("span", entry)));
const swatch = color => el("span.swatch", {style: `background:${color}`});

/** The first row is the heading, and the first `labels` columns are words. */
function table([heading, ...rows], labels = 1) {
  const cells = (tag, row) => el("tr", row.map((cell, i) => el(i < labels ? `${tag}.label` : tag, cell)));
  return el("div.scroll", {tabindex: 0}, el("table", el("thead", cells("th", heading)), el("tbody", rows.map(row => cells("td", row)))));
}

const wholeNumber = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
const twoDigits = new Intl.NumberFormat("en", {maximumSignificantDigits: 2});
const count = value => wholeNumber.format(value);
const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = share => `${share > 0 && share < 0.01 ? twoDigits.format(100 * share) : count(100 * share)}%`;
const metres = value => `${twoDigits.format(value)} m`;
const ms = value => `${value.toFixed(value < 0.1 ? 3 : value < 10 ? 2 : 1)} ms`;

function memory(bytes) {
  if (bytes < 1024) return `${count(bytes)} bytes`;
  return bytes < 1024 * 1024 ? `${(bytes / 1024).toFixed(bytes < 102400 ? 1 : 0)} KB` : `${(bytes / 1024 / 1024).toFixed(2)} MB`;
}

const HEAT_LEGEND = [["#2846c8", "once"], ["#1eaa6e", "twice"], ["#e6dc32", "3 times"], ["#f58c1e", "4"], ["#dc2828", "5"], ["#fff", "6 or more"]];
const heatLegend = () => legend(HEAT_LEGEND.map(([color, label]) => [swatch(color), label]));
