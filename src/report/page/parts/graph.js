// Pictures of a graph. A disc has a place, a `radius` and a `colour`, a point's `name`, `facts` and
// `open`, a `text` for its label, and perhaps a shorter `badge` to go inside it.

const NEGATIVE_LINK = "#cc3311";
const MOST_LEGEND_ENTRIES = 12;
const PICKED_GAP = 5;
const MOST_ZOOM = 24;
const LABEL_SIDES = [
  [1, 0], [-1, 0], [0, -1], [0, 1], [0.9, -0.8], [-0.9, -0.8], [0.9, 0.8], [-0.9, 0.8],
];

const linksOf = (list) => integersFrom(0, list.length / 3 - 1)
  .map((link) => ({ from: list[3 * link], to: list[3 * link + 1], weight: list[3 * link + 2] }));

// Scales the discs to the width of the page, below a legend.
function fitted(discs, top, tallest) {
  const extent = (key) => [lowest(discs.map((disc) => disc[key] - disc.radius)),
    highest(discs.map((disc) => disc[key] + disc.radius))];
  const [[x1, x2], [y1, y2]] = [extent("x"), extent("y")];
  const zoom = Math.min(2.2, (FULL_WIDTH - 120) / (x2 - x1), tallest / (y2 - y1));
  const placed = discs.map((disc) => ({
    ...disc,
    x: FULL_WIDTH / 2 + zoom * (disc.x - (x1 + x2) / 2),
    y: top + 22 + zoom * (disc.y - y1),
    radius: Math.max(2, disc.radius * (zoom > 1 ? zoom ** 0.75 : Math.sqrt(zoom))),
  }));
  return { placed, height: top + 44 + zoom * (y2 - y1) };
}

// Links that look alike share a path, which keeps the page and the saved file light.
function linkPaths(links, discs, linkColour) {
  const weights = links.map(({ weight }) => Math.abs(weight));
  const [lightest, heaviest] = [lowest(weights), highest(weights)];
  const opacity = Math.min(0.6, Math.max(0.14, 16 / Math.sqrt(links.length)));
  const paths = new Map();
  links.forEach(({ from, to, weight }) => {
    const [a, b] = [discs[from], discs[to]];
    const heft = heaviest > lightest ? (Math.abs(weight) - lightest) / heaviest : 0;
    const look = JSON.stringify({
      stroke: weight < 0 ? NEGATIVE_LINK : linkColour(a, b),
      "stroke-width": (links.length > 1000 ? 0.6 : 1) + Math.floor(8 * heft) / 2,
      "stroke-dasharray": weight < 0 ? "4 3" : "none",
      "stroke-opacity": opacity,
    });
    const ends = [a, b].map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
    paths.set(look, `${paths.get(look) ?? ""}M${ends.join("L")}`);
  });
  return [...paths].map(([look, d]) => svg("path", { d, fill: "none", ...JSON.parse(look) }));
}

// A colour fades to white as the confidence falls.
const fadedBy = (confidence, colour) => shadeOf(colour, Math.max(0.1, confidence ** 2));

// Labels for the largest discs: inside where one fits, or else beside, if that covers nothing.
function discLabels(discs, height) {
  const boxAt = ([x, y], width, tall) =>
    ({ x1: x - width / 2, x2: x + width / 2, y1: y - tall / 2, y2: y + tall / 2 });
  const priority = ({ isPicked, radius }) => (isPicked ? Number.MAX_VALUE : radius);
  // The labels of communities are the longer, so fewer of them can be read.
  const most = discs[0]?.badge ? 30 : 120;
  const largest = [...discs].sort((a, b) => priority(b) - priority(a))
    .slice(0, discs.length > 120 ? most / 2.5 : most);
  const taken = largest.map(({ x, y, radius }) => boxAt([x, y], 1.7 * radius, 1.7 * radius));
  const isFree = (box) => box.x1 > 0 && box.x2 < FULL_WIDTH && box.y1 > 0 && box.y2 < height &&
    taken.every((other) =>
      box.x2 < other.x1 || other.x2 < box.x1 || box.y2 < other.y1 || other.y2 < box.y1);
  return largest.map(({ x, y, radius, badge, text, colour, confidence, isPicked }) => {
    const inside = (line, down = 0) => label(x, y + down, line, "middle",
      { fill: inkOn(fadedBy(confidence, colour)), "pointer-events": "none" });
    const fits = (line) => radius > 7 && textWidth(line) < 2 * radius - 4;
    const hasBadge = badge && fits(badge);
    const line = shortened(badge && !hasBadge ? `${badge}: ${text}` : text, 28);
    if (!badge && fits(line)) return inside(line);
    const lines = [badge, ...line.split(/ (.*)/s, 2)];
    if (hasBadge && radius > 30 && lines.every(fits)) {
      return lines.map((each, index) => inside(each, 14 * (index - 1)));
    }
    const width = textWidth(line);
    const reach = radius + (isPicked ? PICKED_GAP + 2 : 0);
    const [across, down] = [reach + width / 2 + 3, reach + 8];
    const places = LABEL_SIDES.map(([u, v]) => [x + u * across, y + v * down]);
    const place = places.find((centre) => isFree(boxAt(centre, width, 12))) ??
      (isPicked && [x, y - down]);
    if (place) taken.push(boxAt(place, width + 8, 12));
    return [hasBadge && inside(badge), place && haloLabel(...place, line)];
  });
}

function discMark({ x, y, radius, colour, confidence, side, ...point }) {
  const [fill, stroke] = [fadedBy(confidence, colour), confidence < 0.9 ? colour : "#fff"];
  const paint = { fill, stroke, "stroke-width": radius > 4 ? 1 : 0.5 };
  const half = 0.85 * radius;
  return tipped(side === 1
    ? svg("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, ...paint })
    : svg("circle", { cx: x, cy: y, r: radius, ...paint }), point);
}

const pickedRing = ({ x, y, radius }) => svg("circle", {
  class: "picked", cx: x, cy: y, r: radius + PICKED_GAP, fill: "none", stroke: "#ee7733",
  "stroke-width": 3,
});

// During a gesture the picture is only stretched. It is drawn afresh at the end, so that marks move
// apart and more of them get a label. The wheel alone is left to scroll the page.
function zoomTools(drawing, layer, draw) {
  let drawn = d3.zoomIdentity;
  const { width, height } = drawing.viewBox.baseVal;
  const frame = [[0, 0], [width, height]];
  const zoom = d3.zoom().scaleExtent([1, MOST_ZOOM]).extent(frame).translateExtent(frame)
    .touchable(false).duration(0)
    .filter(() => !d3.event.button && (d3.event.type !== "wheel" || d3.event.ctrlKey))
    .on("zoom", () => layer.setAttribute("transform",
      d3.zoomTransform(drawing).scale(1 / drawn.k).translate(-drawn.x, -drawn.y)))
    .on("end", () => {
      const view = d3.zoomTransform(drawing);
      layer.removeAttribute("transform");
      if (String(view) !== String(drawn)) draw(drawn = view);
    });
  const target = d3.select(drawing).call(zoom);
  const step = (sign, name, factor) =>
    button(sign, () => zoom.scaleBy(target, factor), { "aria-label": name, title: name });
  return [step("+", "Zoom in", 2), step("−", "Zoom out", 0.5)];
}

// `entries` are those of the legend, and linkColour takes the two discs of a link.
function networkCard(title, caption, { discs, links, entries, linkColour, tallest }) {
  const key = legend(entries, 0, FULL_WIDTH);
  const { placed, height } = fitted(discs, key.height, tallest);
  const layer = svg("g");
  const draw = (view) => {
    const moved = placed.map((disc) => ({
      ...disc, x: view.applyX(disc.x), y: view.applyY(disc.y), radius: disc.radius * view.k ** 0.35,
    }));
    const seen = moved.filter(({ x, y }) => x > 0 && x < FULL_WIDTH && y > key.height && y < height);
    refill(layer, linkPaths(links, moved, linkColour), seen.map(discMark),
      seen.filter(({ isPicked }) => isPicked).map(pickedRing), discLabels(seen, height));
  };
  draw(d3.zoomIdentity);
  const drawing = canvas(FULL_WIDTH, height, layer,
    svg("rect", { width: FULL_WIDTH, height: key.height, fill: "#fff" }), key.marks);
  return card(title, caption, drawing, { tools: zoomTools(drawing, layer, draw) });
}

function memberDisc(member, groups) {
  const { members } = groups;
  const { group, colour } = members.communityOf(member);
  return {
    ...memberPoint(member, groups), group, colour, text: members.names[member],
    side: members.sideOf(member), confidence: members.confidenceOf(member) ?? 1,
  };
}

// The blocks of a large cut are parts of its sides; any other block is a community.
function blockDisc({ group, size, hubs }, groups) {
  const community = groups.find(group);
  const disc = { ...communityPoint(community, groups), colour: community.colour, confidence: 1 };
  return groups.isCut
    ? { ...disc, text: hubs[0], facts: { nodes: size, "best linked": hubs.join(", ") } }
    : { ...disc, badge: shortened(community.name, 12), text: groups.describe(community) };
}

const linkNotes = (links, linkCount, discs, { summary }) => [
  linkCount > links.length &&
    `Each keeps its heaviest links: ${formatted(links.length)} of ${formatted(linkCount)}.`,
  discs.some(({ confidence }) => confidence < 1) && "Paler nodes are less sure of their community.",
  discs.some(({ side }) => side === 1) && "Squares are the second side.",
  links.some(({ weight }) => weight < 0) && "Dashed links are negative.",
  summary.input.kind === "directed" && "Directions are not drawn.",
];

function graphCard(data, groups, title) {
  const { link_count: linkCount, block_count: blockCount } = data.picture;
  const links = linksOf(data.picture.links);
  const discs = data.picture.discs.map((disc) =>
    ({ ...disc, ...(blockCount ? blockDisc(disc, groups) : memberDisc(disc.member, groups)) }));
  const caption = sentences(
    blockCount ? "Each disc is a community; its area follows its size."
      : `Each mark is a node${data.summary.layers ? " in one layer" : ""}; larger ones have more ` +
        "neighbours.",
    blockCount && !groups.isCut ? "Click one to open it." : `Click one to open its ${groups.noun}.`,
    blockCount && groups.isCut && "The communities come from a quick search, split along the cut.",
    blockCount > discs.length &&
      `The ${discs.length} largest of ${formatted(blockCount)} are drawn.`,
    groups.isCut && "Dark links cross the cut.", linkNotes(links, linkCount, discs, data));
  const hasLegend = groups.count <= MOST_LEGEND_ENTRIES && (groups.isCut || !blockCount);
  const entries = (hasLegend ? groups.list : []).map((community) => ({
    name: `${community.name}: ${groups.describe(community)}`, style: { colour: community.colour },
  }));
  const linkColour = (a, b) => (a.group === b.group ? a.colour : groups.isCut ? INK : GREY);
  return networkCard(title, caption,
    { discs, links, entries, linkColour, tallest: discs.length > 60 ? 680 : blockCount ? 560 : 480 });
}
