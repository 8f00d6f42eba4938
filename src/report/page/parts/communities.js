// The cards that describe a partition, whichever command found it.

const MOST_BARS = 30;

// The names and colours of the communities, or of the two sides of a cut.
function groupsOf({ summary, picture, communities, sizes }) {
  const isCut = summary.command === "cheeger";
  const noun = isCut ? "side" : "community";
  const names = new Map(communities.map(({ group, name }) => [group, name]));
  const colours = groupColours(picture.discs);
  const nameOf = (group) => names.get(group) ?? String(group);
  return {
    isCut, noun, nameOf,
    count: sizes.reduce((sum, { count }) => sum + count, 0),
    titleOf: (group) => `${noun} ${nameOf(group)}`,
    colourOf: (group) => colours.get(group) ?? GREY,
  };
}

const communityPoint = (community, groups) => ({
  name: groups.titleOf(community.group),
  style: { colour: groups.colourOf(community.group) },
  facts: {
    nodes: community.size, conductance: community.conductance,
    "best linked": community.hubs.join(", "),
  },
});

const communityBars = (communities, groups, key, y) => chart({
  x: { title: groups.isCut ? "Side" : "Community", names: communities.map(({ name }) => name) },
  y: { zero: true, ...y },
  series: [{
    kind: "bars",
    points: communities.map((each, x) => ({ x, y: each[key], ...communityPoint(each, groups) })),
  }],
});

function sizeCard({ communities, sizes }, groups) {
  if (groups.count <= MOST_BARS) {
    return card("Sizes", `The number of nodes in each ${groups.noun}.`,
      communityBars(communities, groups, "size", { title: "Nodes", whole: true }));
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
function communityChart({ communities }, groups, key, y) {
  if (groups.count <= MOST_BARS) return communityBars(communities, groups, key, y);
  return chart({
    x: { title: "Nodes", whole: true, log: spansDecades(communities.map(({ size }) => size)) },
    y: { zero: true, ...y },
    series: [{
      kind: "dots",
      points: communities.map((each) =>
        ({ x: each.size, y: each[key], ...communityPoint(each, groups) })),
    }],
  });
}

const largestOnly = ({ communities }, groups) => (communities.length < groups.count
  ? ` The ${formatted(communities.length)} largest of ${formatted(groups.count)}.` : "");

const conductanceCard = (data, groups) => card("Conductance",
  `Cut weight over the smaller volume; lower is better separated.${largestOnly(data, groups)}`,
  communityChart(data, groups, "conductance", { title: "Conductance" }));

const groupCell = (groups) => ({ group }) => [swatch(groups.colourOf(group)), groups.nameOf(group)];

const communityTable = (data, groups, moreColumns = []) => card(
  groups.isCut ? "The two sides" : "Communities", largestOnly(data, groups),
  table(data.communities, [
    [groups.noun, groupCell(groups)], ["nodes", "size"], ["weight inside", "inner"],
    ["weight cut", "cut"], ["conductance", "conductance"], ...moreColumns,
    ["best-linked members", ({ hubs }) => hubs.join(", ")],
  ]));
