// The page of bench. A row of its data pools the runs of one method on one setting of a graph.

// By column, the title of the score, and what else its axis asks for.
const BENCH_SCORES = {
  ami: { title: "AMI with the truth" }, nmi: { title: "NMI with the truth" },
  ari: { title: "ARI with the truth" }, vi: { title: "Variation of information" },
  modularity: { title: "Modularity Q" },
  modularity_at_resolution: { title: "Modularity at the resolution" },
  energy: { title: "Energy H" }, description_length: { title: "Description length in bits" },
  communities: { title: "Communities" }, resolution: { title: "Resolution" },
  conductance_mean: { title: "Mean conductance" }, conductance_max: { title: "Highest conductance" },
  normalized_cut: { title: "Normalised cut" }, disconnected: { title: "Disconnected communities" },
  seconds: { title: "Seconds", log: true }, peak_memory_mb: { title: "Peak memory in MB" },
};

const meanOf = (row, score) => row[`${score}_mean`];
const rangeOf = (low, high) => (Number.isFinite(low) && Number.isFinite(high) ? [low, high] : null);
const rangeText = (range) => range && `${formatted(range[0])} to ${formatted(range[1])}`;

// Leaves out the scores that are missing or never change, and one that only repeats modularity.
const scoresOf = (rows) => Object.keys(BENCH_SCORES).filter((score) => {
  const means = rows.map((row) => meanOf(row, score)).filter(Number.isFinite);
  if (score === "modularity_at_resolution") {
    return rows.some((row) => meanOf(row, score) !== meanOf(row, "modularity"));
  }
  return distinct(means).length > (["ami", "modularity", "seconds"].includes(score) ? 0 : 1);
});

function pooledPoint(row, score) {
  const range = rangeOf(row[`${score}_low`], row[`${score}_high`]);
  return {
    name: row.method, value: meanOf(row, score), range,
    facts: {
      graph: row.graph, mean: meanOf(row, score), deviation: row[`${score}_sd`],
      "95% interval": rangeText(range), [row.spread_over]: row.samples,
    },
  };
}

function spreadCaption(rows) {
  const kinds = distinct(rows.filter(({ samples }) => samples > 1).map((row) => row.spread_over));
  if (kinds.length === 0) return "One run each, so there are no intervals.";
  if (!kinds.includes("seeds")) return "Means over replicate graphs, with 95% intervals.";
  return kinds.length > 1
    ? "Means with 95% intervals, over replicate graphs where there are any, and otherwise over seeds."
    : "Means over seeds on one graph, so the 95% intervals show only the solver's noise.";
}

// Points have a `lane`, a `series`, a `value` and a `range`. Each series has a track of its own
// within a lane, so that ties stay visible.
function laneChart(points, x, laneTitle, styleFor, behind = []) {
  const [lanes, names] = ["lane", "series"].map((key) => distinct(points.map((point) => point[key])));
  const track = (index) => (0.7 * (index + 0.5)) / names.length - 0.35;
  return chart({
    x, y: { title: laneTitle, names: lanes },
    height: Math.max(150, lanes.length * Math.min(110, 16 + 8 * names.length)),
    series: [...behind, ...names.map((name, index) => ({
      kind: "dots", name, style: styleFor(name), radius: 4,
      points: points.filter(({ series }) => series === name).map((point) =>
        ({ ...point, x: point.value, xRange: point.range, y: lanes.indexOf(point.lane) + track(index) })),
    }))],
  });
}

// Points have a `series`, a setting `x`, a `value` and a `range`. The series are set a little apart,
// so that none hides the error bars of another.
const sweepChart = (points, key, y, styleFor) => chart({
  x: { title: key.replaceAll("_", " "), log: spansDecades(points.map(({ x }) => x)) }, y,
  series: distinct(points.map(({ series }) => series)).map((name, index, { length }) => ({
    kind: "line", name, style: styleFor(name), radius: 3.6,
    shift: Math.min(3.5, 14 / length) * (index - (length - 1) / 2),
    points: points.filter(({ series }) => series === name)
      .map((point) => ({ ...point, y: point.value, yRange: point.range })).sort((a, b) => a.x - b.x),
  })),
});

// For each number that the plan varies, and each graph that it leaves, the rows with their `x`. Those
// with the most values come first.
function sweepsOf(rows, varied) {
  const valueCount = ({ entries }) => distinct(entries.map(({ x }) => x)).length;
  return varied.flatMap(({ key, column, of }) => {
    const swept = rows.filter((row) => !isBlank(row[column]) && Number.isFinite(Number(row[column])))
      .map((row) => {
        const rest = (name) => `${name} `.replace(` ${key}=${row[column]} `, " ").trim();
        const [panel, series] = of === "graph" ? [rest(row.graph), row.method]
          : [row.graph, rest(row.method)];
        return { row, panel, series, x: Number(row[column]) };
      });
    return distinct(swept.map(({ panel }) => panel))
      .map((panel) => ({ key, of, panel, entries: swept.filter((each) => each.panel === panel) }))
      .filter((sweep) => valueCount(sweep) > 1);
  }).sort((a, b) => valueCount(b) - valueCount(a));
}

function scoreCharts(rows, sweeps, styleFor) {
  const cardsOf = (shown, draw) => scoresOf(shown).map((score) =>
    card(BENCH_SCORES[score].title, spreadCaption(shown), draw(score, BENCH_SCORES[score])));
  return chooser("Each score against", [
    ...sweeps.map(({ key, panel, entries }) => ({
      name: `${key}, on ${panel}`,
      cards: () => cardsOf(entries.map(({ row }) => row), (score, axis) => sweepChart(
        entries.map((entry) => ({ ...entry, ...pooledPoint(entry.row, score) })), key, axis, styleFor)),
    })),
    {
      name: "the graphs",
      cards: () => cardsOf(rows, (score, axis) => laneChart(
        rows.map((row) => ({ lane: row.graph, series: row.method, ...pooledPoint(row, score) })),
        axis, "Graph", styleFor)),
    }]);
}

function pairPoint(pair) {
  const range = rangeOf(pair.low, pair.high);
  const { graph, difference, wins, ties, losses } = pair;
  return {
    name: `${pair.method} against ${pair.against}`, value: difference, range,
    facts: { graph, difference, "95% interval": rangeText(range), wins, ties, losses },
  };
}

// Each method against one of them, along a parameter of the graph.
function pairedSweepCard(pairs, against, { key, panel, entries }, axis, styleFor) {
  const settings = new Map(entries.map(({ row, x }) => [row.graph, x]));
  const points = pairs.filter((pair) => pair.against === against && settings.has(pair.graph))
    .map((pair) => ({ series: pair.method, x: settings.get(pair.graph), ...pairPoint(pair) }));
  return card(`Differences by ${key}`, `Each method less ${against}, on the same graphs of ${panel}.`,
    sweepChart(points, key, axis, styleFor));
}

function pairedCards({ paired, summary }, sweeps, styleFor) {
  const cardsOf = (score) => {
    const [overall, all] = [summary.paired, paired].map((pairs) =>
      pairs.filter((pair) => pair.score === score));
    const axis = { title: `Difference in ${BENCH_SCORES[score].title}`, include: [0] };
    const zero = { kind: "rules", style: { colour: GREY }, points: [{ x: 0, name: "no difference" }] };
    const points = overall.map((pair) =>
      ({ lane: pair.method, series: `against ${pair.against}`, ...pairPoint(pair) }));
    const bySetting = all.filter(({ graph }) => graph !== overall[0].graph);
    return [
      card("Paired differences", "Each method less another, over all the graphs that both finished. " +
        "A 95% interval that leaves out 0 shows a difference.",
      laneChart(points, axis, "Method", (name) => styleFor(name.slice("against ".length)), [zero])),
      sweeps.filter(({ of }) => of === "graph").slice(0, 3).map((sweep) =>
        pairedSweepCard(bySetting, summary.baseline ?? overall[0].against, sweep, axis, styleFor)),
      card("Wins, ties and losses", "Of the method, graph by graph. The better value wins, which " +
        "for time, energy and description length is the lower.", table([...overall, ...bySetting], [
        ["graph", "graph"], ["method", "method"], ["against", "against"], ["wins", "wins"],
        ["ties", "ties"], ["losses", "losses"], ["mean difference", "difference", 3],
        ["95% from", "low", 3], ["to", "high", 3]]))];
  };
  return chooser("Methods compared in pairs by", Object.keys(BENCH_SCORES)
    .filter((score) => summary.paired.some((pair) => pair.score === score))
    .map((score) => ({ name: BENCH_SCORES[score].title, cards: () => cardsOf(score) })));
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

function benchPage(data) {
  const { summary: { methods, runs, baseline, varied, replicates, seeds }, rows } = data;
  const sweeps = sweepsOf(rows, varied);
  const names = distinct([...methods.map(({ method }) => method),
    ...sweeps.flatMap(({ entries }) => entries.map(({ series }) => series))]);
  const styleFor = (name) => styleOf(names.indexOf(name));
  const { means, graphCount } = meansOverSharedGraphs(methods, rows);
  const spread = (score, digits) => [
    [BENCH_SCORES[score].title, `${score}_mean`, digits], ["±", `${score}_sd`, 2]];
  return {
    title: "Experiment",
    figures: {
      [replicates > 1 ? "Settings" : "Graphs"]: distinct(rows.map(({ graph }) => graph)).length,
      Replicates: replicates > 1 ? replicates : null, Seeds: seeds,
      Methods: methods.length, "Runs done": `${formatted(runs.done)} of ${formatted(runs.planned)}`,
      Baseline: baseline,
    },
    cards: [scoreCharts(rows, sweeps, styleFor), pairedCards(data, sweeps, styleFor),
      card("Methods", "Means, geometric for time; ratios are to the baseline.", table(methods, [
        ["method", ({ method }) => [swatch(styleFor(method).colour), method]],
        ["graphs", "graphs"], ["seconds", "seconds", 3],
        ["reached the best known", "reached_best_known"], ["above the baseline", "above_baseline"],
        ["modularity ratio", "modularity_ratio", 5], ["time ratio", "seconds_ratio", 3]])),
      card("Results", `Means and standard deviations.${cutShort(data)}`, table(rows, [
        ["graph", "graph"], ["method", "method"], ["status", "status"], ["runs", "runs"],
        ...spread("communities", 3), ...spread("modularity", 5), ...spread("ami", 3),
        ...spread("seconds", 3)])),
      card("Quality and time",
        `Means over the ${counted(graphCount, replicates > 1 ? "setting" : "graph")} that all ` +
        "methods finished; geometric for time.",
        qualityAndTime(means, "modularity", "Modularity Q"))],
  };
}

function benchNote({ summary: { command, version, methods, replicates, seeds }, rows }) {
  if (command !== "bench") return null;
  const names = methods.map(({ method }) => method);
  const graphs = distinct(rows.map(({ graph }) => graph));
  const hasAmi = rows.some((row) => Number.isFinite(meanOf(row, "ami")));
  return {
    text: sentences(`With Spinodal ${version}, which minimises the Potts Hamiltonian (Reichardt and`,
      `Bornholdt 2006), the ${names.length > 1 ? "methods" : "method"} ${inWords(names)} ran on`,
      `${counted(graphs.length, ...(replicates > 1 ? ["kind of graph", "kinds of graph"] : ["graph"]))},`,
      `with ${counted(seeds, "seed")} for each graph.`,
      names.some((name) => name.startsWith("igraph")) &&
        "The methods whose names start with igraph are from that library (Csárdi and Nepusz 2006).",
      graphs.some((graph) => /^lfr\b/.test(graph)) && "LFR graphs follow Lancichinetti et al. (2008).",
      replicates > 1 && `Up to ${replicates} graphs were drawn of each kind, and each graph's ` +
        "scores were first averaged over the seeds.",
      hasAmi && "Accuracy is the adjusted mutual information with the truth (Vinh et al. 2010).",
      rows.some(({ samples }) => samples > 1) && "Error bars are Student's 95% intervals of the mean.",
      names.length > 1 && "Methods were compared in pairs on the same graphs."),
  };
}

PAGES.bench = benchPage;
METHOD_NOTES.push(benchNote);
