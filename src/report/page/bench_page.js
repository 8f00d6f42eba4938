// The page of bench.

// Results go against a setting if it alone tells the graphs apart, as in a sweep of mixing.
function sweptSetting(rows, graphs) {
  const isSwept = (key) => rows.every((row) => typeof row[key] === "string" && row[key] !== "" &&
    Number.isFinite(Number(row[key]))) &&
    distinct(rows.map((row) => row[key])).length === graphs.length &&
    distinct(rows.map((row) => `${row.graph}\n${row[key]}`)).length === graphs.length;
  return graphs.length > 2 ? Object.keys(rows[0]).find(isSwept) : undefined;
}

function byGraph(results, methods, key, measure) {
  const rows = results.filter((row) => Number.isFinite(row[key]));
  const graphs = distinct(rows.map(({ graph }) => graph));
  const setting = sweptSetting(rows, graphs);
  const series = (kind, place) => methods.map(({ method }, index) => ({
    kind, name: method, style: styleOf(index),
    points: rows.filter((row) => row.method === method)
      .map((row) => ({ ...place(row, index), facts: methodFacts(row) })).sort((a, b) => a.x - b.x),
  }));
  if (setting) {
    const log = spansDecades(rows.map((row) => Number(row[setting])));
    return chart({
      x: { title: setting.replaceAll("_", " "), log }, y: measure,
      series: series("line", (row) => ({ x: Number(row[setting]), y: row[key] })),
    });
  }
  // Each method has a lane within a graph's row, so that ties stay visible.
  const lane = (index) => (0.7 * (index + 0.5)) / methods.length - 0.35;
  return chart({
    x: measure, y: { title: "Graph", names: graphs.map((graph) => shortened(graph, 24)) },
    height: Math.max(250, graphs.length * Math.min(80, 16 + 6 * methods.length)),
    series: series("dots", (row, index) =>
      ({ x: row[key], y: graphs.indexOf(row.graph) + lane(index) })),
  });
}

// Means over the graphs that every method finished, so that none gains by failing on a hard one.
function meansOverSharedGraphs(methods, rows) {
  const finished = rows.filter(({ runs, modularity }) => runs > 0 && modularity !== null);
  const methodCount = distinct(finished.map(({ method }) => method)).length;
  const counts = new Map();
  for (const { graph } of finished) counts.set(graph, (counts.get(graph) ?? 0) + 1);
  const isShared = (graph) => counts.get(graph) === methodCount;
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const means = methods.map(({ method }) => {
    const own = finished.filter((row) => row.method === method && isShared(row.graph));
    return {
      method, modularity: mean(own.map(({ modularity }) => modularity)),
      seconds: Math.exp(mean(own.map(({ seconds }) => Math.log(seconds)))),
    };
  });
  return { means, graphCount: [...counts.keys()].filter(isShared).length };
}

function benchPage({ summary: { methods, runs, baseline }, rows, row_count: rowCount }) {
  const medians = "The median over seeds." +
    (rows.length < rowCount ? ` The first ${rows.length} of ${rowCount} results.` : "");
  const { means, graphCount } = meansOverSharedGraphs(methods, rows);
  return {
    title: "Experiment",
    figures: {
      Graphs: distinct(rows.map(({ graph }) => graph)).length, Methods: methods.length,
      "Runs done": `${formatted(runs.done)} of ${formatted(runs.planned)}`, Baseline: baseline,
    },
    cards: [
      card("Quality and time",
        `Means over ${counted(graphCount, "graph")} that all methods finished; geometric for time.`,
        qualityAndTime(means, "modularity", "Modularity Q")),
      card("Modularity", medians, byGraph(rows, methods, "modularity", { title: "Modularity Q" })),
      card("Accuracy", medians, byGraph(rows, methods, "ami", { title: "AMI with the truth" })),
      card("Time", medians, byGraph(rows, methods, "seconds", { title: "Seconds", log: true })),
      card("Methods", "Means, geometric for time; ratios are to the baseline.", table(methods, [
        ["method", ({ method }, index) => [swatch(styleOf(index).colour), method]],
        ["graphs", "graphs"], ["seconds", "seconds", 3],
        ["reached the best known", "reached_best_known"], ["above the baseline", "above_baseline"],
        ["modularity ratio", "modularity_ratio", 5], ["time ratio", "seconds_ratio", 3]])),
      card("Results", medians, table(rows, [
        ["graph", "graph"], ["method", "method"], ["status", "status"], ["runs", "runs"],
        ["communities", "communities"], ["modularity", "modularity", 6], ["AMI", "ami"],
        ["seconds", "seconds", 3]]))],
  };
}

PAGES.bench = benchPage;
