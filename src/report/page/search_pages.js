// The pages of detect, score and cheeger. A page has a title, headline figures and cards.

const ENERGY = "Energy H";

function traceChart(series, title) {
  const times = series.flatMap(({ rows }) => rows.map(({ seconds }) => seconds));
  const log = spansDecades(times);
  return chart({
    x: { title: "Seconds", log, zero: !log },
    y: { title },
    series: series.map(({ rows, ...rest }) => ({
      kind: "steps", radius: rows.length > 60 ? 2 : 4, ...rest,
      points: rows.map(({ seconds, energy, work }) => ({
        x: seconds, y: energy, name: rest.name ?? "best so far",
        facts: { [title]: formatted(energy, 9), seconds, work },
      })),
    })),
  });
}

// The line runs on to the end of the search, which shows how long nothing better was found.
function traceCard({ trace, summary }, heading, title) {
  const ending = { ...trace.at(-1), seconds: summary.seconds.solve, work: summary.work };
  const rows = ending.seconds > trace.at(-1)?.seconds ? [...trace, ending] : trace;
  return card(heading, "The best found so far; lower is better.", traceChart([{ rows }], title));
}

function ladderCards(ladder) {
  if (!ladder) return [];
  const against = (key, y) => chart({
    x: { title: "Temperature", log: true }, y,
    series: [{
      kind: "line",
      points: ladder.rungs.map((rung, index) => ({
        x: rung.temperature, y: rung[key], name: `rung ${index}`,
        facts: { temperature: rung.temperature, [y.title]: rung[key] },
      })),
    }],
  });
  const warning = ladder.mixed ? "" : " The ladder did not mix, so this is not equilibrium.";
  return [
    card("Specific heat", `It peaks where communities melt.${warning}`,
      against("specific_heat", { title: "Specific heat", zero: true })),
    card("Mean energy", `At each rung of the ladder.${warning}`,
      against("mean_energy", { title: ENERGY })),
    card("Swap rate", "The share of exchanges with the next hotter rung that were accepted.",
      against("swap_rate", { title: "Swap rate", zero: true, include: [1] })),
  ];
}

const learningCard = ({ trace }) => card("Learning",
  "The entropy of the sampler falls as it settles, and jumps when it restarts.", chart({
    x: { title: "Work", whole: true }, y: { title: "Entropy", zero: true },
    series: [{
      kind: "line",
      points: trace.map(({ work, entropy }) =>
        ({ x: work, y: entropy, name: `work ${formatted(work)}`, facts: { entropy } })),
    }],
  }));

const scoreFigures = (summary) => ({
  Communities: summary.communities, "Modularity Q": summary.modularity, [ENERGY]: summary.energy,
  "AMI with the truth": summary.agreement?.ami,
});

const exploringCards = (data, groups, title, moreColumns = []) => [graphCard(data, groups, title),
  communityTable(data, groups, moreColumns), partitionCards(data, groups)];

const detectPage = (data, groups) => ({
  title: "Communities of",
  figures: scoreFigures(data.summary),
  cards: [exploringCards(data, groups, "The graph by community"),
    traceCard(data, "Energy against time", ENERGY), ladderCards(data.summary.ladder),
    learningCard(data)],
});

function cheegerPage(data, groups) {
  const { cheeger, lower_bound: bound, optimal, cut, options } = data.summary;
  const title = `Cheeger value by ${options.by}`;
  const bounds = [["lower bound", bound, GREY], ["best cut found", cheeger, PALETTE[0]]];
  return {
    title: "The bottleneck of",
    figures: {
      [title]: cheeger, "Lower bound": bound, "Proved optimal": optimal, "Cut weight": cut,
    },
    cards: [graphCard(data, groups, "The graph by side"),
      traceCard(data, "Cut value against time", title),
      card("The cut and its bound", "The true minimum lies between the two.", chart({
        x: { title: "Estimate", names: bounds.map(([name]) => name) }, y: { title, zero: true },
        series: [{
          kind: "bars",
          points: bounds.map(([name, y, colour], x) =>
            ({ x, y, name, style: { colour }, facts: { value: y } })),
        }],
      })),
      communityTable(data, groups), partitionCards(data, groups)],
  };
}

const scorePage = (data, groups) => ({
  title: "Communities of",
  figures: scoreFigures(data.summary),
  cards: exploringCards(data, groups, "The graph by community"),
});

Object.assign(PAGES, { detect: detectPage, score: scorePage, cheeger: cheegerPage });
