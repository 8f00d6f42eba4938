// The parts of a page. Text enters only through text nodes, so no name is ever read as markup.

const INK = "#1c2430";
const MUTED = "#566070";
const FAINT = "#e6e9ee";
const GREY = "#9aa3b0";
const FONT = "Helvetica, Arial, sans-serif";
const PALETTE = DATA.colours;

const shadeOf = (colour, strength) => d3.interpolateRgb("#fff", colour)(strength);
const inkOn = (colour) => (d3.lab(colour).l > 56 ? "#000" : "#fff");

// XML cannot hold the control characters, so a saved chart would not open. Those that override the
// direction of writing would turn round the text that follows a name.
const printable = (text) => String(text)
  .replace(/[\0-\x08\x0b-\x1f\ufffe\uffff\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(printable(child));
  }
  return element;
}

function refill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Drawings are styled by attributes alone, so that they look the same once saved.
function canvas(width, height, ...children) {
  const font = { "font-family": FONT, "font-size": 12, fill: INK };
  return svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", ...font },
    svg("rect", { width, height, fill: "#fff" }), children);
}

const label = (x, y, text, anchor = "middle", attributes = {}) =>
  svg("text", { x, y, dy: "0.35em", "text-anchor": anchor, ...attributes }, text);

// For a label at the origin: moves it there, to be read upwards.
const turned = (x, y) => ({ transform: `translate(${x} ${y}) rotate(-90)` });

// A label that can be read over marks, and lets the pointer through to them.
const haloLabel = (x, y, text) => label(x, y, text, "middle", {
  stroke: "#fff", "stroke-width": 3, "stroke-linejoin": "round", "stroke-opacity": 0.85,
  "paint-order": "stroke", "pointer-events": "none",
});

const ruler = Object.assign(html("canvas").getContext("2d"), { font: `12px ${FONT}` });
const textWidth = (text) => ruler.measureText(text).width;

function shortened(text, length) {
  const letters = [...String(text)];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : String(text);
}

// Making one of these costs far more than using it.
const numberFormats = new Map();

function numberFormat(digits) {
  if (!numberFormats.has(digits)) {
    numberFormats.set(digits, new Intl.NumberFormat("en",
      digits ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 }));
  }
  return numberFormats.get(digits);
}

function formatted(value, digits = 4) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value;
  const size = Math.abs(value);
  const text = size !== 0 && (size < 1e-6 || size >= 1e12)
    ? Number(value.toPrecision(digits)).toExponential()
    : numberFormat(size >= 10 ** digits || Number.isInteger(value) ? 0 : digits).format(value + 0);
  return text.replace(/^-/, "−");
}

const counted = (count, one, many = `${one}s`) => `${formatted(count)} ${count === 1 ? one : many}`;
const percent = (share) => `${Math.round(100 * share)}%`;
const sentences = (...parts) => parts.flat().filter(Boolean).join(" ");

// What pointing at each mark shows: a name, then a line for each fact that is known.
const tips = new WeakMap();

function withTip(mark, name, facts = {}) {
  const known = Object.entries(facts).filter(([, value]) => value !== null && value !== undefined);
  const lines = known.map(([fact, value]) => `${fact.trim()}: ${formatted(value, 6)}`);
  tips.set(mark, printable([name, ...lines].join("\n")));
  return mark;
}

function onClick(mark, action) {
  mark.setAttribute("cursor", "pointer");
  mark.addEventListener("click", action);
  return mark;
}

function button(content, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, content);
  element.addEventListener("click", action);
  return element;
}

function followPointer(event) {
  const tip = document.getElementById("tip");
  // An open dialog covers whatever is outside it.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (tip.parentNode !== host) host.append(tip);
  document.querySelector(".pointed")?.classList.remove("pointed");
  tip.hidden = !tips.has(event.target);
  if (tip.hidden) return;
  event.target.classList.add("pointed");
  tip.textContent = tips.get(event.target);
  const beside = (place, size, room) =>
    `${Math.max(0, place + size + 30 < room ? place + 14 : place - size - 14)}px`;
  tip.style.left = "0";
  tip.style.left = beside(event.clientX, tip.offsetWidth, innerWidth);
  tip.style.top = beside(event.clientY, tip.offsetHeight, innerHeight);
}

// The saved copy has the tips as titles, which viewers of SVG show on hover.
function saveDrawing(drawing, title) {
  const copy = drawing.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((mark, index) => {
    if (tips.has(mark)) copies[index].append(svg("title", {}, tips.get(mark)));
  });
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const name = `${title.toLowerCase().replace(/\W+/g, "-")}.svg`;
  html("a", { href: URL.createObjectURL(file), download: name }).click();
}

// There is no card without content. It may have further `tools`, and a `shape` that is "wide",
// "half" or "tall".
function card(title, caption, content, { tools = [], shape } = {}) {
  if (!content) return null;
  const isDrawing = content instanceof SVGElement;
  if (isDrawing) content.setAttribute("aria-label", printable(title));
  const save = isDrawing &&
    button("Save SVG", () => saveDrawing(content, title), { class: "save" });
  const heading = html("figcaption", {}, html("h2", {}, title),
    html("div", { class: "tools" }, tools, save), html("p", {}, caption));
  const isWide = !isDrawing || content.width.baseVal.value > HALF_WIDTH;
  return html("figure", { class: shape ?? (isWide ? "wide" : "half") }, heading, content);
}

// A menu of {name, cards}, above the cards of the one that is chosen. `cards` is a function.
function chooser(title, choices) {
  if (choices.length < 2) return choices[0]?.cards();
  const menu = html("select", {}, choices.map(({ name }) => html("option", {}, name)));
  const shown = html("div", { class: "chosen" });
  const show = () => refill(shown, choices[menu.selectedIndex].cards());
  menu.addEventListener("change", show);
  show();
  return html("section", { class: "cards wide" }, html("label", { class: "wide" }, title, menu), shown);
}

// The figures that are known, each under its name.
const figureList = (figures) => html("dl", {}, Object.entries(figures)
  .filter(([, value]) => value !== null && value !== undefined)
  .map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, formatted(value, 6)))));

const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });
