// The flow of nodes between communities from slice to slice, as an alluvial diagram.

const FLOW_HEIGHT = 380;
const FLOW_MARGIN = { top: 10, bottom: 26, side: 40 };
// The gaps between the communities of the fullest slice take this share of the height.
const FLOW_GAP_SHARE = 0.2;

// Each community stands at the mean height of those that its nodes come from, so that few bands cross.
function flowOrder(column, before) {
  const height = ({ group }) => {
    const bands = column.bands.filter(({ to }) => to === group);
    const nodes = bands.reduce((sum, { size }) => sum + size, 0);
    if (group < 0 || nodes === 0) return group < 0 ? 2 * FLOW_HEIGHT : FLOW_HEIGHT;
    return bands.reduce((sum, { from, size }) => sum + size * before.get(from).middle, 0) / nodes;
  };
  return column.bars.map((bar) => [height(bar), bar]).sort(([a], [b]) => a - b).map(([, bar]) => bar);
}

// For each slice, a map from group to its bar.
function flowLayout(columns) {
  const room = FLOW_HEIGHT - FLOW_MARGIN.top - FLOW_MARGIN.bottom;
  const nodesIn = ({ bars }) => bars.reduce((sum, { size }) => sum + size, 0);
  const scale = (room * (1 - FLOW_GAP_SHARE)) / Math.max(...columns.map(nodesIn));
  const gap = Math.min(12, (room * FLOW_GAP_SHARE) / Math.max(...columns.map(({ bars }) => bars.length)));
  const places = [];
  for (const column of columns) {
    let top = FLOW_MARGIN.top + (room - scale * nodesIn(column) - gap * (column.bars.length - 1)) / 2;
    const bars = new Map();
    for (const { group, size } of flowOrder(column, places.at(-1))) {
      bars.set(group, { size, top, middle: top + (scale * size) / 2, entered: top, left: top });
      top += scale * size + gap;
    }
    places.push(bars);
  }
  return { places, scale };
}

function flowBands(bands, before, after, [left, right], scale, looks) {
  const rank = ({ from, to }) => before.get(from).top * FLOW_HEIGHT + after.get(to).top;
  const centre = (left + right) / 2;
  return [...bands].sort((a, b) => rank(a) - rank(b)).map(({ from, to, size }) => {
    const [start, end, height] = [before.get(from).left, after.get(to).entered, scale * size];
    before.get(from).left += height;
    after.get(to).entered += height;
    const d = `M${left},${start}C${centre},${start} ${centre},${end} ${right},${end}v${height}` +
      `C${centre},${end + height} ${centre},${start + height} ${left},${start + height}z`;
    const name = from === to ? looks.title(from) : `${looks.title(from)} to ${looks.title(to)}`;
    return withTip(svg("path", { d, fill: looks.colour(from), "fill-opacity": 0.45 }), name, { nodes: size });
  });
}

function flowCard({ flow, summary }, groups) {
  const looks = {
    colour: (group) => (group < 0 ? GREY : groups.colourOf(group)),
    title: (group) => (group < 0 ? "Smaller communities" : groups.titleOf(group)),
  };
  const { places, scale } = flowLayout(flow);
  const step = (FULL_WIDTH - 2 * FLOW_MARGIN.side) / Math.max(1, flow.length - 1);
  const half = Math.min(7, step / 7);
  const names = flow.map(({ name }) => shortened(name, 19));
  const every = Math.ceil((Math.max(...names.map(textWidth)) + 12) / step);
  const marks = flow.map(({ name, bands }, index) => {
    const x = FLOW_MARGIN.side + index * step;
    const reach = textWidth(names[index]) / 2;
    const bars = [...places[index]].map(([group, { size, top }]) => withTip(
      svg("rect", { x: x - half, y: top, width: 2 * half, height: scale * size, fill: looks.colour(group) }),
      looks.title(group), { slice: name, nodes: size }));
    return [
      index > 0 && flowBands(bands, places[index - 1], places[index], [x - step + half, x - half], scale, looks),
      bars,
      index % every === 0 &&
        label(Math.max(reach, Math.min(x, FULL_WIDTH - reach)), FLOW_HEIGHT - 10, names[index]),
    ];
  });
  const some = flow.length < summary.layers ? ` It shows ${flow.length} of the ${formatted(summary.layers)} slices, evenly spaced.` : "";
  return card("Flow between slices", "Each column is a slice and each bar a community, as tall as " +
    `its number of nodes. A band carries the nodes that two bars share.${some}`,
  canvas(FULL_WIDTH, FLOW_HEIGHT, marks));
}

SECTIONS.push((data, groups) => data.summary.layers && {
  figures: {
    [data.summary.ordered ? "Slices" : "Layers"]: data.summary.layers,
    Coupling: data.summary.coupling,
    "Mean flexibility": data.summary.flexibility,
  },
  cards: [data.flow && flowCard(data, groups)],
});

METHOD_NOTES.push(({ summary }) => summary.layers && {
  text: "A node had a copy in each layer that it took part in, each layer had its own null model, " +
    `and each copy was coupled with ${summary.ordered ? "the node's next" : "all others of the node"} ` +
    `at strength ${formatted(summary.coupling)} (Mucha et al. 2010). Sizes of communities count copies.`,
  papers: ["P. J. Mucha, T. Richardson, K. Macon, M. A. Porter and J.-P. Onnela (2010). Community " +
    "structure in time-dependent, multiscale, and multiplex networks. Science 328, 876."],
});
