// The parts of a page. Text enters only through text nodes, so no name is ever read as markup.

const INK = "#1c2430";
const MUTED = "#566070";
const FAINT = "#e6e9ee";
const GREY = "#9aa3b0";
const FONT = "Helvetica, Arial, sans-serif";
// Paul Tol's "muted" scheme, whose colours stay apart under the common colour blindnesses.
const PALETTE = [
  "#332288", "#cc6677", "#44aa99", "#ddcc77", "#88ccee", "#882255", "#117733", "#999933", "#aa4499",
];

// XML cannot hold these, so a saved chart would not open.
const printable = (text) => String(text).replace(/[\0-\x08\x0b-\x1f\ufffe\uffff]/g, "\ufffd");

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child || child === 0) element.append(printable(child));
  }
  return element;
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

function formatted(value, digits = 4) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value;
  const size = Math.abs(value);
  const text = size !== 0 && (size < 1e-6 || size >= 1e12)
    ? Number(value.toPrecision(digits)).toExponential()
    : (value + 0).toLocaleString("en", size >= 10 ** digits || Number.isInteger(value)
      ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits });
  return text.replace(/^-/, "−");
}

const counted = (count, one, many = `${one}s`) => `${formatted(count)} ${count === 1 ? one : many}`;

// What pointing at each mark shows: a name, then a line for each fact that is known.
const tips = new Map();

function withTip(mark, name, facts = {}) {
  const known = Object.entries(facts).filter(([, value]) => value !== null && value !== undefined);
  const lines = known.map(([fact, value]) => `${fact}: ${formatted(value, 6)}`);
  tips.set(mark, printable([name, ...lines].join("\n")));
  return mark;
}

function followPointer(event) {
  const tip = document.getElementById("tip");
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

// There is no card without content.
function card(title, caption, content) {
  if (!content) return null;
  const heading = html("figcaption", {}, html("h2", {}, title), html("p", {}, caption));
  const isDrawing = content instanceof SVGElement;
  if (isDrawing) {
    content.setAttribute("aria-label", title);
    const button = heading.appendChild(html("button", { type: "button" }, "Save SVG"));
    button.addEventListener("click", () => saveDrawing(content, title));
  }
  const isWide = !isDrawing || content.width.baseVal.value > HALF_WIDTH;
  return html("figure", { class: isWide ? "wide" : "" }, heading, content);
}

// Each column is [heading, key or function of the row, digits]. Empty columns are left out.
function table(rows, columns) {
  if (rows.length === 0) return null;
  const shown = columns
    .map(([heading, cell, digits]) =>
      ({ heading, digits, cells: rows.map(typeof cell === "string" ? (row) => row[cell] : cell) }))
    .filter(({ cells }) => cells.some((cell) => (cell ?? "") !== ""));
  const styles = shown.map(({ cells }) =>
    (cells.some((cell) => typeof cell === "number") ? { class: "number" } : {}));
  const line = (tag, content) =>
    html("tr", {}, shown.map((column, index) => html(tag, styles[index], content(column))));
  return html("div", { class: "scroll" }, html("table", {},
    line("th", ({ heading }) => heading),
    rows.map((_, row) => line("td", ({ cells, digits }) => formatted(cells[row], digits)))));
}

const swatch = (colour) => html("span", { class: "swatch", style: `background: ${colour}` });
