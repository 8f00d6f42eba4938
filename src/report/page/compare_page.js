// The page of compare.

const methodFacts = (row) => ({
  graph: row.graph, modularity: row.modularity, energy: row.energy, seconds: row.seconds,
  communities: row.communities, "AMI with the truth": row.ami,
});

// `key` names the measure of quality.
const qualityAndTime = (methods, key, title) => chart({
  x: { title: "Seconds", log: true }, y: { title },
  series: methods.map((row, index) => ({
    kind: "dots", name: row.method, style: styleOf(index), radius: 6,
    points: [{ x: row.seconds, y: row[key], facts: methodFacts(row) }],
  })),
});

function comparePage(data, groups) {
  const { methods, best, options } = data.summary;
  // In any other model, modularity is not what the methods were asked to raise.
  const [key, title, corner] = options.resolution === 1 && options.null === "configuration"
    ? ["modularity", "Modularity Q", "upper"] : ["energy", ENERGY, "lower"];
  const traces = methods.map(({ method }, index) => ({
    name: method, style: styleOf(index), rows: data.trace.filter((row) => row.method === method),
  }));
  return {
    title: "Methods compared on",
    figures: { "Lowest energy": best, ...scoreFigures(data.summary) },
    cards: [
      card("Quality and time", `Best run and median time; ${corner} left is best.`,
        qualityAndTime(methods, key, title)),
      card("Energy against time", "Each method's best run; lower is better.",
        traceChart(traces, ENERGY)),
      card("Methods", "", table(methods, [
        ["method", ({ method }, index) => [swatch(styleOf(index).colour), method]],
        ["status", "status"], ["communities", "communities"], ["modularity", "modularity", 6],
        ["energy", "energy", 7], ["seconds", "seconds", 3], ["NMI with the best", "nmi_with_best"],
        ["NMI with the truth", "nmi"], ["note", "note"]])),
      groups && exploringCards(data, groups, `The partition of ${best}`)],
  };
}

PAGES.compare = comparePage;
