// The picture of the graph: a disc for each node, or on a large graph for each community.

const NEGATIVE_LINK = "#cc3311";
const LABEL_SIDES = [
  [1, 0], [-1, 0], [0, -1], [0, 1], [0.9, -0.8], [-0.9, -0.8], [0.9, 0.8], [-0.9, 0.8],
];

// A colour for each group that is drawn. Once the palette runs out, a group takes the colour that
// is farthest from it in the picture.
function groupColours(discs) {
  const centres = new Map();
  for (const { group, x, y } of discs) {
    const sum = centres.get(group) ?? { x: 0, y: 0, count: 0 };
    centres.set(group, { x: sum.x + x, y: sum.y + y, count: sum.count + 1 });
  }
  const users = PALETTE.map(() => []);
  const colours = new Map();
  for (const [group, sum] of [...centres].sort(([a], [b]) => a - b)) {
    const [x, y] = [sum.x / sum.count, sum.y / sum.count];
    const gaps = users.map((places) => lowest(places.map(([u, v]) => Math.hypot(u - x, v - y))));
    const index = gaps.indexOf(highest(gaps));
    users[index].push([x, y]);
    colours.set(group, PALETTE[index]);
  }
  return colours;
}

// Scales the discs to the width of the page, below a legend.
function fitted(discs, top) {
  const extent = (key) => [lowest(discs.map((disc) => disc[key] - disc.radius)),
    highest(discs.map((disc) => disc[key] + disc.radius))];
  const [[x1, x2], [y1, y2]] = [extent("x"), extent("y")];
  const tallest = discs.length > 60 ? 680 : 480;
  const zoom = Math.min(2.2, (FULL_WIDTH - 120) / (x2 - x1), tallest / (y2 - y1));
  const placed = discs.map((disc) => ({
    ...disc,
    x: FULL_WIDTH / 2 + zoom * (disc.x - (x1 + x2) / 2),
    y: top + 22 + zoom * (disc.y - y1),
    radius: Math.max(2, disc.radius * Math.max(zoom, Math.sqrt(zoom))),
  }));
  return { placed, height: top + 44 + zoom * (y2 - y1) };
}

// Links that look alike share a path, which keeps the page and the saved file light.
function linkPaths(links, discs, colourOf, isCut) {
  const weights = links.map(([, , weight]) => Math.abs(weight));
  const [lightest, heaviest] = [lowest(weights), highest(weights)];
  const opacity = Math.min(0.6, Math.max(0.14, 16 / Math.sqrt(links.length)));
  const paths = new Map();
  links.forEach(([from, to, weight]) => {
    const [a, b] = [discs[from], discs[to]];
    const heft = heaviest > lightest ? (Math.abs(weight) - lightest) / heaviest : 0;
    const between = isCut ? INK : GREY;
    const look = JSON.stringify({
      stroke: weight < 0 ? NEGATIVE_LINK : a.group === b.group ? colourOf(a.group) : between,
      "stroke-width": (links.length > 1000 ? 0.6 : 1) + Math.floor(8 * heft) / 2,
      "stroke-dasharray": weight < 0 ? "4 3" : "none",
      "stroke-opacity": opacity,
    });
    const ends = [a, b].map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
    paths.set(look, `${paths.get(look) ?? ""}M${ends.join("L")}`);
  });
  return [...paths].map(([look, d]) => svg("path", { d, fill: "none", ...JSON.parse(look) }));
}

// Names for the largest discs: inside where one fits, or else beside, if that covers nothing.
function discLabels(discs, nameOf) {
  const boxAt = ([x, y], width, height) =>
    ({ x1: x - width / 2, x2: x + width / 2, y1: y - height / 2, y2: y + height / 2 });
  const largest = [...discs].sort((a, b) => (b.size ?? b.degree) - (a.size ?? a.degree))
    .slice(0, discs.length > 120 ? 40 : 120);
  const taken = largest.map(({ x, y, radius }) => boxAt([x, y], 1.7 * radius, 1.7 * radius));
  const isFree = (box) => box.x1 > 0 && box.x2 < FULL_WIDTH && taken.every((other) =>
    box.x2 < other.x1 || other.x2 < box.x1 || box.y2 < other.y1 || other.y2 < box.y1);
  return largest.map((disc) => {
    const { x, y, radius } = disc;
    const text = shortened(nameOf(disc), 20);
    const width = textWidth(text);
    if (width < 2 * radius - 2 && radius > 7) {
      return label(x, y, text, "middle", { fill: disc.ink, "pointer-events": "none" });
    }
    const [across, down] = [radius + width / 2 + 3, radius + 8];
    const place = LABEL_SIDES.map(([u, v]) => [x + u * across, y + v * down])
      .find((centre) => isFree(boxAt(centre, width, 12)));
    if (!place) return null;
    taken.push(boxAt(place, width + 8, 12));
    return haloLabel(...place, text);
  });
}

// A colour that fades to white with the confidence, and the ink that reads best on it.
function paintOf(colour, confidence = 1) {
  const strength = Math.max(0.1, confidence ** 2);
  const [red, green, blue] = [1, 3, 5].map((at) =>
    Math.round(255 - strength * (255 - parseInt(colour.slice(at, at + 2), 16))));
  return {
    fill: `rgb(${red},${green},${blue})`, stroke: confidence < 0.9 ? colour : "#fff",
    ink: 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? "#000" : "#fff",
  };
}

function discMark(disc, groups) {
  const { x, y, radius, fill, stroke } = disc;
  const paint = { fill, stroke, "stroke-width": radius > 4 ? 1 : 0.5 };
  const half = 0.85 * radius;
  const mark = disc.side === 1
    ? svg("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, ...paint })
    : svg("circle", { cx: x, cy: y, r: radius, ...paint });
  return disc.hubs
    ? withTip(mark, groups.titleOf(disc.group),
      { nodes: disc.size, "best linked": disc.hubs.join(", ") })
    : withTip(mark, disc.name, {
      [groups.noun]: groups.nameOf(disc.group), neighbours: disc.degree,
      confidence: disc.confidence,
    });
}

function pictureCaption({ picture, summary, confidence }, groups) {
  const { discs, links, link_count: linkCount, block_count: blockCount } = picture;
  return [
    blockCount ? "Each disc is a community; its area follows its size."
      : "Each mark is a node; larger ones have more neighbours.",
    blockCount && groups.isCut && "The communities come from a quick search, split along the cut.",
    blockCount > discs.length &&
      `The ${discs.length} largest of ${formatted(blockCount)} are drawn.`,
    linkCount > links.length &&
      `Each keeps its heaviest links: ${formatted(links.length)} of ${formatted(linkCount)}.`,
    groups.isCut && "Dark links cross the cut.",
    !blockCount && confidence && "Paler nodes are less sure of their community.",
    discs.some(({ side }) => side === 1) && "Squares are the second side.",
    links.some(([, , weight]) => weight < 0) && "Dashed links are negative.",
    summary.input.kind === "directed" && "Directions are not drawn.",
    groups.count > PALETTE.length && "Colours repeat; point at a mark for its name.",
  ].filter(Boolean).join(" ");
}

function graphCard(data, groups, title) {
  const { picture, communities } = data;
  const key = legend(groups.count > PALETTE.length ? [] : communities.map(({ group, size }) => ({
    name: `${groups.titleOf(group)} (${counted(size, "node")})`,
    style: { colour: groups.colourOf(group) },
  })), 0, FULL_WIDTH);
  const { placed, height } = fitted(picture.discs.map((disc) =>
    ({ ...disc, ...paintOf(groups.colourOf(disc.group), disc.confidence) })), key.height);
  const nameOf = (disc) => disc.name ?? (groups.isCut ? "" : groups.nameOf(disc.group));
  return card(title, pictureCaption(data, groups), canvas(FULL_WIDTH, height,
    linkPaths(picture.links, placed, groups.colourOf, groups.isCut),
    placed.map((disc) => discMark(disc, groups)), discLabels(placed, nameOf), key.marks));
}
