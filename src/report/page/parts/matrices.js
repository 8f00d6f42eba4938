// The adjacency matrix in order of community, and the confusion matrix against the truth.

const MATRIX_SHADES = 8;
const MOST_NAMED_NODES = 40;

// Shades are equal steps in the logarithm, from the faintest cells to the strongest.
function cellShades(cells) {
  const sizes = Float64Array.from(cells.filter(Boolean), Math.abs).sort();
  const [low, high] = [sizes[Math.floor(0.02 * sizes.length)], sizes.at(-1)];
  const span = Math.log(high / low);
  const step = (size) => (span > 0 ? Math.max(0, Math.log(size / low) / span) : 1);
  const colourOf = (weight) => shadeOf(weight < 0 ? NEGATIVE_LINK : INK,
    0.2 + (0.8 * Math.round(MATRIX_SHADES * step(Math.abs(weight)))) / MATRIX_SHADES);
  const colours = new Map(distinct(cells).filter(Boolean).map((each) => [each, colourOf(each)]));
  return { low, high, colours };
}

// One path for each shade. `x` and `y` take a number of nodes.
function cellPaths({ cells, rows, columns }, colours, x, y) {
  const edges = (axis, place) => integersFrom(0, axis.cells)
    .map((cell) => place(Math.min(axis.nodes, cell * axis.nodes_per_cell)).toFixed(1));
  const [xs, ys] = [edges(columns, x), edges(rows, y)];
  const paths = new Map();
  cells.forEach((weight, index) => {
    if (weight === 0) return;
    const [row, column] = [Math.floor(index / columns.cells), index % columns.cells];
    const colour = colours.get(weight);
    paths.set(colour, `${paths.get(colour) ?? ""}M${xs[column]} ${ys[row]}H${xs[column + 1]}` +
      `V${ys[row + 1]}H${xs[column]}z`);
  });
  return [...paths].map(([fill, d]) => svg("path", { d, fill, "shape-rendering": "crispEdges" }));
}

// Where each of the first communities lies along an axis.
const spansOf = ({ block_ends: ends }, place) => ends.map((end, rank) => {
  const start = place(ends[rank - 1] ?? 0);
  return { rank, start, length: place(end) - start };
}).filter(({ length }) => length >= 1);

// Clear boxes over each pair of communities, which tell of the weight between them.
function blockBoxes({ blocks, rows }, groups, rowSpans, columnSpans) {
  return rowSpans.map((row) => columnSpans.map((column) => {
    const [first, second] = [groups.list[row.rank], groups.list[column.rank]];
    const box = svg("rect", {
      x: column.start, y: row.start, width: column.length, height: row.length, fill: "#fff",
      "fill-opacity": 0, stroke: first === second ? first.colour : "none", "stroke-width": 1.2,
    });
    return tipped(box, first === second ? communityPoint(first, groups) : {
      name: `${groups.titleOf(first.group)} to ${groups.titleOf(second.group)}`,
      facts: { weight: blocks[row.rank * rows.block_ends.length + column.rank] },
    });
  }));
}

function matrixCard({ matrix, summary }, groups) {
  const { rows, columns } = matrix;
  if (!matrix.cells.some(Boolean)) return null;
  const { members } = groups;
  const namesAlong = (axis, side) => (axis.nodes > MOST_NAMED_NODES ? [] : members.names
    .filter((_, member) => (members.sideOf(member) ?? side) === side)
    .map((name) => shortened(name, 14)));
  const [rowNames, columnNames] = [namesAlong(rows, 0), namesAlong(columns, 1)];
  const [names, below] = [rowNames, columnNames].map((each) => highest([0, ...each.map(textWidth)]));
  const [left, top] = [Math.max(40, names + 14), 28];
  const side = Math.min(440, HALF_WIDTH - left - 4);
  const x = (nodes) => left + (side * nodes) / columns.nodes;
  const y = (nodes) => top + (side * nodes) / rows.nodes;
  const [rowSpans, columnSpans] = [spansOf(rows, y), spansOf(columns, x)];
  const strip = (rank, box) => svg("rect", { ...box, fill: groups.list[rank].colour });
  const nameOf = (rank) => shortened(groups.list[rank].name, 5);
  const { low, high, colours } = cellShades(matrix.cells);
  const drawing = canvas(HALF_WIDTH, top + side + below + 6, cellPaths(matrix, colours, x, y),
    svg("rect", { x: left, y: top, width: side, height: side, fill: "none", stroke: FAINT }),
    columnSpans.map(({ rank, start, length }) => [
      strip(rank, { x: start, y: top - 8, width: length, height: 6 }),
      length > textWidth(nameOf(rank)) + 2 && label(start + length / 2, top - 17, nameOf(rank))]),
    rowSpans.map(({ rank, start, length }) => [
      strip(rank, { x: left - 8, y: start, width: 6, height: length }),
      !names && length > 12 && label(left - 11, start + length / 2, shortened(nameOf(rank), 3), "end")]),
    rowNames.map((name, row) => label(left - 11, y(row + 0.5), name, "end", { "font-size": 10 })),
    columnNames.map((name, column) => label(0, 0, name, "end",
      { "font-size": 10, ...turned(x(column + 0.5), top + side + 4) })),
    blockBoxes(matrix, groups, rowSpans, columnSpans));
  const isPooled = rows.nodes_per_cell * columns.nodes_per_cell > 1;
  return card(`The matrix by ${groups.noun}`, sentences(
    isPooled ? `A cell pools ${formatted(rows.nodes_per_cell)} by ` +
      `${formatted(columns.nodes_per_cell)} nodes.` : "A cell is a pair of nodes.",
    high > low && `Darker cells have more ${isPooled ? "mean " : ""}weight, from ${formatted(low)} ` +
      `to ${formatted(high)} on a log scale.`,
    matrix.cells.some((weight) => weight < 0) && "Red is negative.",
    summary.input.kind === "directed" && "Arcs run from rows to columns.",
    summary.input.kind === "bipartite" && "Rows are the first side."), drawing, { shape: "tall" });
}

// Each known group goes beside the community that holds most of it, so agreement is a diagonal.
function confusionLines({ groups: names, counts }, groups) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const rows = counts.map((cells, rank) => {
    const community = rank < counts.length - 1 ? groups.list[rank] : null;
    return { cells, community, name: community?.name ?? "others", total: sum(cells) };
  }).filter(({ total }) => total > 0);
  const columns = [...names, "others"].map((name, index) => {
    const cells = rows.map((row) => row.cells[index]);
    const place = index < names.length ? cells.indexOf(highest(cells)) : rows.length;
    return { name, index, place, total: sum(cells) };
  }).filter(({ total }) => total > 0).sort((a, b) => a.place - b.place);
  return { rows, columns };
}

function confusionCard({ confusion }, groups) {
  if (!confusion) return null;
  const { rows, columns } = confusionLines(confusion, groups);
  const widest = (lines) => highest(lines.map(({ name }) => textWidth(shortened(name, 14))));
  const left = 28 + widest(rows);
  const width = Math.min(90, (HALF_WIDTH - left - 4) / columns.length);
  const isUpright = widest(columns) + 4 < width;
  const top = 26 + (isUpright ? 14 : widest(columns));
  const height = Math.max(13, Math.min(60, (468 - top) / rows.length));
  const cell = (row, down, column, across) => {
    const count = row.cells[column.index];
    if (count === 0) return null;
    const [x, y] = [left + across * width, top + down * height];
    const fill = shadeOf(PALETTE[0], 0.08 + (0.92 * count) / row.total);
    const text = String(count);
    return [tipped(svg("rect", { x, y, width, height, fill, stroke: "#fff" }), {
      name: `${groups.noun} ${row.name}, known group ${column.name}`,
      open: row.community && (() => groups.open(row.community)),
      facts: {
        nodes: count, [`of the ${groups.noun}`]: percent(count / row.total),
        "of the known group": percent(count / column.total),
      },
    }), textWidth(text) * (10 / 12) < width - 2 && label(x + width / 2, y + height / 2, text,
      "middle", { fill: inkOn(fill), "font-size": 10, "pointer-events": "none" })];
  };
  const drawing = canvas(HALF_WIDTH, top + rows.length * height + 4,
    label(left + (columns.length * width) / 2, 8, "Known group", "middle", { class: "axis" }),
    label(0, 0, groups.isCut ? "Side" : "Community", "middle",
      { class: "axis", ...turned(8, Math.max(36, top + (rows.length * height) / 2)) }),
    columns.map(({ name }, across) => {
      const [x, text] = [left + (across + 0.5) * width, shortened(name, 14)];
      return isUpright ? label(x, top - 10, text) : label(0, 0, text, "start", turned(x, top - 4));
    }),
    rows.map((row, down) => [
      label(left - 5, top + (down + 0.5) * height, shortened(row.name, 14), "end"),
      columns.map((column, across) => cell(row, down, column, across))]));
  return card("Against the truth",
    `The nodes that each pair shares. Darker cells hold more of their ${groups.noun}.`, drawing,
    { shape: "tall" });
}
