// The charts and the table of the communities, whichever command found them.

const MOST_BARS = 30;
const MOST_DOTS = 1500;

// `valueOf` takes a community.
const communityBars = (groups, valueOf, y) => chart({
  x: { title: groups.isCut ? "Side" : "Community", names: groups.list.map(({ name }) => name) },
  y: { zero: true, ...y },
  series: [{
    kind: "bars",
    points: groups.list.map((each, x) => ({ x, y: valueOf(each), ...communityPoint(each, groups) })),
  }],
});

function sizeCard({ sizes }, groups) {
  if (groups.count <= MOST_BARS) {
    return card("Sizes", `The number of nodes in each ${groups.noun}.`,
      communityBars(groups, ({ size }) => size, { title: "Nodes", whole: true }));
  }
  let rank = 0;
  const points = sizes.map(({ size, count }) => ({
    x: size, y: (rank += count), name: counted(size, "node"),
    facts: { "communities of this size": count, "at least as large": rank },
  }));
  return card("Sizes", "How many communities reach each size.", chart({
    x: { title: "Size in nodes", whole: true, log: spansDecades(sizes.map(({ size }) => size)) },
    y: { title: "Communities that reach it", whole: true, log: true },
    series: [{ kind: "steps", points }],
  }));
}

// A value for each community: as bars, or against size when there are many.
function communityChart(groups, valueOf, y) {
  if (groups.count <= MOST_BARS) return communityBars(groups, valueOf, y);
  const shown = groups.list.slice(0, MOST_DOTS);
  return chart({
    x: { title: "Nodes", whole: true, log: spansDecades(shown.map(({ size }) => size)) },
    y: { zero: true, ...y },
    series: [{
      kind: "dots",
      points: shown.map((each) =>
        ({ x: each.size, y: valueOf(each), ...communityPoint(each, groups) })),
    }],
  });
}

const largestOnly = (shown, groups) => shown < groups.count &&
  `These are the ${formatted(shown)} largest of ${formatted(groups.count)}.`;

const conductanceCard = (groups) => card("Conductance",
  sentences("The share of the weight that leaves; lower is better separated.",
    largestOnly(MOST_DOTS, groups)),
  communityChart(groups, ({ conductance }) => conductance, { title: "Conductance" }));

const partitionCards = (data, groups) => [matrixCard(data, groups), confusionCard(data, groups),
  sizeCard(data, groups), conductanceCard(groups)];

// A column that names the community of each row, and opens it on a click.
const communityColumn = (groups, communityOf = (row) => row) => [groups.noun, (row) => {
  const community = communityOf(row);
  return button([swatch(community.colour), community.name], () => groups.open(community));
}, null, (row) => communityOf(row).name];

const dominantColumns = ({ categories }, groups) => categories.flatMap(({ name }, index) => [
  [`commonest ${name}`, (community) => groups.valuesOf(community)[index]?.text],
  ["its share", (community) => groups.valuesOf(community)[index]?.share, 2]]);

const communityTable = (data, groups, moreColumns = []) => card(
  groups.isCut ? "The two sides" : "Communities",
  sentences(`Click a ${groups.noun} to open it, or a heading to sort.`,
    largestOnly(groups.list.length, groups)),
  table(groups.list, [
    communityColumn(groups), ["nodes", "size"],
    ["best-linked members", (community) => groups.hubsOf(community).join(", ")],
    ...dominantColumns(data, groups), ["weight inside", "inner"], ["weight cut", "cut"],
    ["conductance", "conductance", 3], ["mean confidence", "confidence", 3], ...moreColumns,
  ]));
