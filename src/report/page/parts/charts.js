// chart({x, y, series}) draws axes and layers. A series has `points` ({x, y, name, facts}), a
// `kind` from LAYERS, and perhaps a `name` for the legend, a `style`, and a `shift` to the right in
// pixels. A point may have an interval, as `xRange` or `yRange`, and an action to `open` on a click.

const HALF_WIDTH = 520;
const FULL_WIDTH = 1080;
const RIGHT_MARGIN = 18;

// Outlines of radius about 1. Shapes tell series apart where colour does not.
const SHAPES = [
  "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0-1 0",
  "M-.9-.9H.9V.9H-.9Z",
  "M0-1.2L1.15 .9H-1.15Z",
  "M0-1.3L1.2 0L0 1.3L-1.2 0Z",
  "M0 1.2L1.15-.9H-1.15Z",
];

const styleOf = (index) =>
  ({ colour: PALETTE[index % PALETTE.length], shape: SHAPES[index % SHAPES.length] });

const marker = (x, y, radius, { colour, shape = SHAPES[0] }) => svg("path", {
  d: shape, transform: `translate(${x} ${y}) scale(${radius})`, fill: colour, stroke: "#fff",
  "stroke-width": radius > 3 ? 0.6 / radius : 0,
});

const stroked = (d, colour, attributes = {}) =>
  svg("path", { d, fill: "none", stroke: colour, "stroke-width": 1.8, ...attributes });

const tipped = (mark, point, series) =>
  withTip(point.open ? onClick(mark, point.open) : mark, point.name ?? series.name, point.facts);

function errorBars(point, { colour }, x, y) {
  const bar = (d) => stroked(d, colour, { class: "interval", "stroke-width": 1.2 });
  const [across, down] = [x(point.x), y(point.y)];
  const [left, right] = point.xRange?.map(x) ?? [];
  const [low, high] = point.yRange?.map(y) ?? [];
  return [point.xRange && bar(`M${left} ${down - 3}v6m0-3H${right}m0-3v6`),
    point.yRange && bar(`M${across - 3} ${low}h6m-3 0V${high}m-3 0h6`)];
}

function dotLayer(series, x, y) {
  const radius = series.radius ?? (series.points.length > 60 ? 2.6 : 4.5);
  return series.points.map((point) => {
    const style = point.style ?? series.style;
    return [errorBars(point, style, x, y),
      tipped(marker(x(point.x), y(point.y), radius, style), point, series)];
  });
}

const joinedLayer = (segment) => (series, x, y) => [
  stroked(series.points.map((point, index) =>
    (index === 0 ? `M${x(point.x)} ${y(point.y)}` : segment(x(point.x), y(point.y)))).join(""),
  series.style.colour),
  dotLayer(series, x, y),
];

const boxLayer = (corners) => (series, x, y, frame) => series.points.map((point) => {
  const [x1, x2, y1, y2] = corners(point, x, y, frame);
  return tipped(svg("rect", {
    x: Math.min(x1, x2), y: Math.min(y1, y2), width: Math.max(1, Math.abs(x2 - x1)),
    height: Math.max(1, Math.abs(y2 - y1)), fill: (point.style ?? series.style).colour,
  }), point, series);
});

// Points of bins, levels and bands reach from `x` to `to`. Those of bands and rules have no `y`.
const LAYERS = {
  dots: dotLayer,
  line: joinedLayer((x, y) => `L${x} ${y}`),
  steps: joinedLayer((x, y) => `H${x}V${y}`),
  bars: boxLayer((point, x, y) => {
    const half = Math.min(30, 0.4 * (x(1) - x(0)));
    return [x(point.x) - half, x(point.x) + half, y(0), y(point.y)];
  }),
  bins: boxLayer((point, x, y) => [x(point.x) + 0.5, x(point.to) - 0.5, y(0), y(point.y)]),
  levels: boxLayer((point, x, y) => [x(point.x), x(point.to), y(point.y) - 2, y(point.y) + 2]),
  bands: boxLayer((point, x, y, frame) =>
    [x(point.x) + 0.5, x(point.to) - 0.5, frame.top, frame.bottom]),
  rules: (series, x, y, frame) => series.points.map((point) => tipped(
    stroked(`M${x(point.x)} ${frame.top}V${frame.bottom}`, series.style.colour,
      { "stroke-width": 2.5 }), point, series)),
};

// Entries are {name, style}. They flow in rows from the top left corner.
function legend(entries, left, right) {
  let [x, y] = [left, 10];
  const marks = entries.map(({ name, style }) => {
    const text = shortened(name, 48);
    const width = textWidth(text) + 28;
    if (x > left && x + width > right) [x, y] = [left, y + 19];
    x += width;
    return [withTip(marker(x - width + 6, y, 5, style), name),
      label(x - width + 16, y, text, "start")];
  });
  return { marks, height: entries.length === 0 ? 0 : y + 8 };
}

function axes(xAxis, yAxis, x, y, { left, right, top, bottom }) {
  const line = (d, colour) => stroked(d, colour, { "stroke-width": 1 });
  const title = (axis) => axis.title + (axis.log ? " (log scale)" : "");
  const slot = (right - left) / Math.max(1, x.ticks.length);
  const length = xAxis.names ? Math.max(3, Math.floor(slot / 7)) : 20;
  const widest = highest(x.ticks.map(({ text }) => textWidth(shortened(text, length))));
  const stride = Math.ceil((widest + 4) / slot);
  // A long label near the end of the axis is moved left, to stay in the picture.
  const tickLabel = (across, text) => label(
    Math.min(across, right + RIGHT_MARGIN - textWidth(text) / 2), bottom + 14, text, "middle",
    { fill: MUTED });
  return [
    x.ticks.filter((_, index) => index % stride === 0).map(({ value, text }) => [
      !xAxis.names && line(`M${x(value)} ${top}V${bottom}`, FAINT),
      tickLabel(x(value), shortened(text, length))]),
    y.ticks.map(({ value, text }) => [line(`M${left} ${y(value)}H${right}`, FAINT),
      label(left - 7, y(value), shortened(text, 32), "end", { fill: MUTED })]),
    line(`M${left} ${top}V${bottom}H${right}`, GREY),
    label((left + right) / 2, bottom + 36, title(xAxis), "middle", { class: "axis" }),
    label(0, 0, title(yAxis), "middle", { class: "axis", ...turned(9, (top + bottom) / 2) }),
  ];
}

// Points that an axis cannot show are left out, and there is no chart without points.
function chart({ x: xAxis, y: yAxis, series, width = HALF_WIDTH, height = 250 }) {
  const fits = (value, axis) => Number.isFinite(value) && (!axis.log || value > 0);
  const layers = series.map((each) => ({
    style: styleOf(0),
    ...each,
    points: each.points.filter((point) =>
      fits(point.x, xAxis) && (!("y" in point) || fits(point.y, yAxis))),
  })).filter(({ points }) => points.length > 0);
  const valuesOf = (axis, ...keys) => layers.flatMap(({ points }) => points)
    .flatMap((point) => keys.flatMap((key) => point[key])).filter((value) => fits(value, axis));
  if (valuesOf(yAxis, "y").length === 0) return null;

  const key = legend(layers.filter(({ name }) => name), 24, width);
  const top = key.height + 10;
  const bottom = top + height;
  const y = scale(yAxis, valuesOf(yAxis, "y", "yRange"),
    ...(yAxis.names ? [top, bottom] : [bottom, top]));
  const left = 34 + highest([14, ...y.ticks.map(({ text }) => textWidth(shortened(text, 32)))]);
  const frame = { left, right: width - RIGHT_MARGIN, top, bottom };
  const x = scale(xAxis, valuesOf(xAxis, "x", "to", "xRange"), left, frame.right);
  const draw = (isBehind) => layers.filter(({ kind }) => (kind === "bands") === isBehind)
    .map((each) => LAYERS[each.kind](each, (value) => x(value) + (each.shift ?? 0), y, frame));
  return canvas(width, bottom + 46,
    draw(true), axes(xAxis, yAxis, x, y, frame), draw(false), key.marks);
}

// Counts of equal bins from `low` to `high`, as the points of a "bins" series.
const binPoints = (counts, low, high, noun) => counts.map((count, index) => {
  const [x, to] = [index, index + 1].map((edge) => low + ((high - low) * edge) / counts.length);
  return { x, to, y: count, name: `${formatted(x)} to ${formatted(to)}`, facts: { [noun]: count } };
}).filter(({ y }) => y > 0);
