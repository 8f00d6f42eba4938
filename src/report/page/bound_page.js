// The page of bound.

// In modularity where the model has one, and otherwise in energy.
function boundGapCard({ trace, summary }) {
  const inModularity = summary.upper_bound !== null;
  const scaled = (energy) => (inModularity ? -energy / summary.total_weight : energy);
  const start = { ...trace[0], energy_bound: summary.trivial_energy_bound, seconds: 0, work: 0 };
  const rows = [start, ...trace,
    { ...trace.at(-1), seconds: summary.seconds.solve, work: summary.work }];
  const line = (name, key, index, some) => ({
    name, style: styleOf(index), rows: some.map((row) => ({ ...row, energy: scaled(row[key]) })),
  });
  return card("The gap", "The best possible partition lies between the two lines.", traceChart(
    [line("best partition", "energy", 0, rows.slice(1)), line("bound", "energy_bound", 1, rows)],
    inModularity ? "Modularity Q" : ENERGY));
}

PAGES.bound = (data, groups) => {
  const { summary } = data;
  const limit = summary.upper_bound === null
    ? { "Lower bound on H": summary.energy_bound, Gap: summary.energy_gap }
    : { "Upper bound on Q": summary.upper_bound, Gap: summary.gap };
  const atResolution = summary.upper_bound !== null && summary.options.resolution !== 1
    && { "Q at this resolution": summary.modularity_at_resolution };
  return {
    title: "The bound for",
    figures: {
      ...scoreFigures(summary), ...atResolution, ...limit, "Proved optimal": summary.optimal,
      "Q of the given partition": summary.given?.modularity ?? undefined,
    },
    cards: [boundGapCard(data), exploringCards(data, groups, "The graph by community")],
  };
};

METHOD_NOTES.push(({ summary }) => summary.command === "bound" && {
  text: "The bound was summed from the multipliers of cycle packing, cutting planes and column "
    + "generation (Aloise et al. 2010), with rounding allowed for. "
    + (summary.optimal ? "It proves the partition optimal." : "It leaves a gap."),
  papers: ["D. Aloise, S. Cafieri, G. Caporossi, P. Hansen, S. Perron and L. Liberti (2010). Column "
    + "generation algorithms for exact modularity maximization in networks. Physical Review E 82, "
    + "046112."],
});
