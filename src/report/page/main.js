// Builds the page from the data that it holds.

function showReport(data) {
  const { summary } = data;
  const groups = data.picture && groupsOf(data);
  const { title, ...page } = PAGES[summary.command](data, groups);
  const sections = SECTIONS.map((section) => section(data, groups)).filter(Boolean);
  const figures = Object.assign({}, page.figures, ...sections.map((section) => section.figures));
  const cards = [...sections, page].map((section) => section.cards);
  const path = summary.options.graph ?? summary.options.plan ?? "-";
  document.title = `${title} ${path === "-" ? "the graph" : path.split("/").pop()}`;
  const shown = Object.entries({ Nodes: summary.nodes, Edges: summary.edges, ...figures })
    .filter(([, value]) => value !== null && value !== undefined);
  const options = Object.entries(summary.options).filter(([, value]) => value !== null);
  const wasInterrupted = summary.stopped_by === "interrupt";
  const main = html("main", {}, cards, card("The run", "", html("pre", {}, data.text)));
  // The run's text fills the gap that an odd number of charts leaves.
  const halves = main.querySelectorAll("figure:not(.wide)").length;
  main.lastChild.classList.toggle("wide", halves % 2 === 0);
  document.body.append(
    html("header", {}, html("p", {}, `spinodal ${summary.command}`), html("h1", {}, document.title),
      wasInterrupted && html("p", {}, "The run was interrupted; this is what it had found."),
      summary.warnings.map((warning) => html("p", { class: "warning" }, `Warning: ${warning}.`))),
    html("dl", {}, shown.map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, formatted(value, 6))))),
    main,
    html("details", {}, html("summary", {}, "Options"), table(options, [
      ["option", ([name]) => `--${name.replaceAll("_", "-")}`],
      ["value", ([, value]) => String(value)]])),
    html("footer", {}, `Made by Spinodal ${summary.version}.`));
  document.addEventListener("pointermove", followPointer);
  document.addEventListener("pointerdown", followPointer);
}

showReport(JSON.parse(document.getElementById("data").textContent));
