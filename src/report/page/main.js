// Builds the page from the data that it holds.

function reportHeader({ command, warnings, stopped_by: stoppedBy }) {
  return html("header", {}, html("p", {}, `spinodal ${command}`), html("h1", {}, document.title),
    stoppedBy === "interrupt" && html("p", {}, "The run was interrupted; this is what it had found."),
    warnings.map((warning) => html("p", { class: "warning" }, `Warning: ${warning}.`)));
}

const optionList = ({ options }) => html("details", {}, html("summary", {}, "Options"),
  table(Object.entries(options).filter(([, value]) => value !== null), [
    ["option", ([name]) => `--${name.replaceAll("_", "-")}`],
    ["value", ([, value]) => String(value)]]));

function showReport(data) {
  const { summary } = data;
  const groups = data.picture && groupsOf(data);
  const { title, ...page } = PAGES[summary.command](data, groups);
  const sections = SECTIONS.map((section) => section(data, groups)).filter(Boolean);
  const figures = Object.assign({ Nodes: summary.nodes, Edges: summary.edges }, page.figures,
    ...sections.map((section) => section.figures));
  const path = summary.options.graph ?? summary.options.plan ?? "-";
  document.title = `${title} ${path === "-" ? "the graph" : path.split("/").pop()}`;
  const main = html("main", { class: "cards" }, [...sections, page].map(({ cards }) => cards),
    groups && nodesCard(data, groups), card("The run", "", html("pre", {}, data.text)));
  // The run's text fills the gap that an odd number of charts leaves.
  const halves = main.querySelectorAll(":scope > .half").length;
  main.lastChild.classList.toggle("wide", halves % 2 === 0);
  filled(document.body, {}, [reportHeader(summary), figureList(figures),
    groups && searchBox(data, groups), main, optionList(summary), methodCard(data, groups),
    html("footer", {}, `Made by Spinodal ${summary.version}, with D3.`)]);
  document.addEventListener("pointermove", followPointer);
  document.addEventListener("pointerdown", followPointer);
}

showReport(DATA);
