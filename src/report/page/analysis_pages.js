// The pages of sample, scan and significance.

function confidenceCards({ confidence: { histogram, least_sure: leastSure } }, groups) {
  return [
    card("Confidence", "The share of samples that put a node in its community.", chart({
      x: { title: "Confidence", tight: true, include: [0, 1] },
      y: { title: "Nodes", zero: true, whole: true },
      series: [{ kind: "bins", points: binPoints(histogram, 0, 1, "nodes") }],
    })),
    card("The least sure nodes", "Coloured by their likeliest community.", chart({
      x: { title: "Confidence", zero: true, include: [1] },
      y: { title: "Node", names: leastSure.map(({ name }) => shortened(name, 20)) },
      series: [{
        kind: "dots", radius: 5.5,
        points: leastSure.map(({ name, group, confidence }, y) => ({
          x: confidence, y, name, style: { colour: groups.colourOf(group) },
          facts: { community: groups.nameOf(group), confidence },
        })),
      }],
    })),
  ];
}

const cutShort = ({ rows, row_count: all }) =>
  (rows.length < all ? ` The first ${rows.length} of ${all}.` : "");

const optimaCard = (data) => card("Distinct optima",
  `Each partition that a search ended in; lower energy is better.${cutShort(data)}`, chart({
    x: { title: ENERGY }, y: { title: "Runs that ended there", zero: true, whole: true },
    series: [{
      kind: "dots",
      points: data.rows.map((row) => ({
        x: row.energy, y: row.runs, name: `optimum ${row.optimum}`,
        facts: { runs: row.runs, ...methodFacts(row) },
      })),
    }],
  }));

function samplePage(data, groups) {
  const { summary, confidence } = data;
  return {
    title: summary.optima ? "The optima of" : "Confidence in the communities of",
    figures: {
      ...scoreFigures(summary), "Mean confidence": summary.mean_confidence,
      "Chains agree": summary.chains?.agree, Structured: summary.structured,
      "Distinct optima": summary.optima,
    },
    cards: [graphCard(data, groups, summary.optima ? "The best optimum" : "The consensus"),
      confidence ? confidenceCards(data, groups) : [], summary.optima ? optimaCard(data) : [],
      communityTable(data, groups), partitionCards(data, groups)],
  };
}

function scanPage(data, groups) {
  const { rows, summary: { plateaus, widest_plateau: widest } } = data;
  const bands = (name, colour, isWidest) => ({
    kind: "bands", name, style: { colour },
    points: plateaus.map(({ from, to, communities, modularity }, index) => ({
      x: from, to, name: `plateau ${index}`, facts: { from, to, communities, modularity },
    })).filter((_, index) => (index === widest) === isWidest),
  });
  const against = (key, y) => chart({
    x: { title: "Resolution", log: rows[0].from > 0, tight: true }, y,
    series: [bands("plateau", "#dceef8", false), bands("widest plateau", "#f3ebc4", true), {
      kind: "levels",
      points: rows.map(({ from, to, range, communities, modularity, plateau, ...row }) => ({
        x: from, to, y: { communities, modularity, ...row }[key], name: `range ${range}`,
        facts: { from, to, communities, modularity, plateau, bits: row.description_length },
      })),
    }],
  });
  const log = spansDecades(rows.map(({ communities }) => communities));
  return {
    title: "Resolution scan of",
    figures: {
      Ranges: data.row_count, Plateaus: plateaus.length,
      "Advised resolution": data.summary.resolution,
      "Communities there": rows[data.summary.advised_range]?.communities,
      "A clear scale": data.summary.scale.clear,
    },
    cards: [
      card("Resolution plateaus",
        `Across a plateau the best partition hardly changes.${cutShort(data)}`,
        against("communities", { title: "Communities", whole: true, log })),
      card("Description length", "The shortest description is advised.",
        against("description_length", { title: "Bits" })),
      card("Modularity", "Of the best partition at each resolution, scored at resolution 1.",
        against("modularity", { title: "Modularity Q" })),
      card("Plateaus", "", table(plateaus, [
        ["plateau", (_, index) => (index === widest ? `${index} (widest)` : String(index))],
        ["from", "from"], ["to", "to"], ["factor spanned", "width"], ["communities", "communities"],
        ["modularity", "modularity", 6], ["bits", "description_length", 6],
        ["share nested in the one before", "nested"]])),
      exploringCards(data, groups, "The advised partition")],
  };
}

function nullCard({ verdict, tested_energy: energy, null: { energies } }) {
  const [low, high] = [lowest(energies), highest(energies)];
  const span = high - low || 0.01 * Math.abs(low) || 1;
  const counts = new Array(Math.ceil(Math.sqrt(energies.length))).fill(0);
  for (const each of energies) {
    ++counts[Math.min(counts.length - 1, Math.floor(((each - low) / span) * counts.length))];
  }
  return card("Against chance", verdict,
    chart({
      x: { title: ENERGY }, y: { title: "Random graphs", zero: true, whole: true },
      series: [
        { kind: "bins", name: "random graphs", style: { colour: GREY },
          points: binPoints(counts, low, low + span, "random graphs") },
        { kind: "rules", name: "this graph", points: [{ x: energy, facts: { energy } }] }],
    }));
}

function significancePage(data, groups) {
  const { summary } = data;
  // Both lists run from the largest community down.
  data.rows.forEach(({ p_value: pValue, significant }, rank) =>
    Object.assign(groups.list[rank], { pValue, significant }));
  return {
    title: "Significance of the communities of",
    figures: {
      ...scoreFigures(summary), z: summary.z, p: summary.p_value, Significant: summary.significant,
    },
    cards: [nullCard(summary),
      card("Each community alone", `Significant at ${summary.options.alpha} or below.`,
        communityChart(groups, ({ pValue }) => pValue, { title: "p-value" })),
      exploringCards(data, groups, "The graph by community",
        [["p-value", "pValue"], ["significant", "significant"]])],
  };
}

Object.assign(PAGES, { sample: samplePage, scan: scanPage, significance: significancePage });
