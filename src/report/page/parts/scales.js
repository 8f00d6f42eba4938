// A scale maps values to pixels, and chooses its ticks.

const lowest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const highest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const distinct = (values) => [...new Set(values)];
const integersFrom = (first, last) =>
  new Array(Math.max(0, last - first + 1)).fill(first).map((start, index) => start + index);

function linearTicks(low, high, isWhole) {
  const rough = (high - low) / 6;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(isWhole ? 1 : 0, unit * [1, 2, 5, 10].find((n) => n * unit >= rough));
  return integersFrom(Math.ceil(low / step), Math.floor(high / step)).map((n) => n * step);
}

function logTicks(low, high, isWhole) {
  if (high / low < 8) return linearTicks(low, high, isWhole).filter((tick) => tick > 0);
  const powers = integersFrom(Math.floor(Math.log10(low)), Math.ceil(Math.log10(high)));
  const stride = Math.ceil(powers.length / 9);
  return powers.filter((power) => power % stride === 0)
    .flatMap((power) => (high / low < 300 ? [1, 2, 5] : [1]).map((n) => n * 10 ** power))
    .filter((tick) => tick >= low && tick <= high && (!isWhole || tick >= 1));
}

// The axis may ask for: log, whole (no fractional ticks), zero (starts there), tight (no margins),
// and values to include. One with `names` has a place for each name, at 0, 1, 2 and so on.
function scale(axis, values, start, end) {
  const [forward, back] = axis.log ? [Math.log, Math.exp] : [Number, Number];
  const all = [...values, ...(axis.include ?? []), ...(axis.zero ? [0] : [])].map(forward);
  let [low, high] = axis.names ? [-0.6, axis.names.length - 0.4] : [lowest(all), highest(all)];
  const isFlat = high - low <= 1e-9 * Math.abs(high);
  let margin = axis.tight || axis.names ? 0 : 0.05 * (high - low);
  if (isFlat) margin = axis.log ? 1 : 0.05 * Math.abs(high) || 1;
  if (!axis.zero || low < 0) low -= margin;
  high += margin;
  // An interval may reach below zero, which on a logarithmic axis is off its end.
  const place = (value) => (axis.log && value <= 0 ? start
    : start + ((forward(value) - low) / (high - low)) * (end - start));
  const ticks = axis.names
    ? axis.names.map((name, value) => ({ value, text: name }))
    : (axis.log ? logTicks : linearTicks)(back(low), back(high), axis.whole)
      .map((value) => ({ value, text: formatted(Number(value.toPrecision(12)), 12) }));
  return Object.assign(place, { ticks });
}

// Whether values are positive and span enough for a logarithmic axis.
const spansDecades = (values) => lowest(values) > 0 && highest(values) > 20 * lowest(values);
