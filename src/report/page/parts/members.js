// The nodes: their table, the search, and the dialog that shows one community.

const LAYOUT_TICKS = 90;
const MOST_COLOURED_VALUES = 9;

function memberTable(rows, groups) {
  const { members } = groups;
  const nameOf = (member) => members.names[member];
  const opener = (member) =>
    button(nameOf(member), () => groups.open(members.communityOf(member), member));
  return table(rows, [
    ["node", opener, null, nameOf], ["side", members.sideOf], ["layer", members.layerOf],
    communityColumn(groups, members.communityOf),
    ...members.attributes.map(({ name, valueOf }) => [name, valueOf]),
    ["confidence", members.confidenceOf], ["neighbours", members.degreeOf],
    ["share inside", members.insideShareOf], ["participation", members.participationOf],
    ["z inside", members.withinZOf], ["role", members.roleOf],
  ]);
}

function unlistedNote({ summary }, { members }) {
  const all = summary.copies ?? summary.nodes;
  return members.count < all &&
    `This page holds only ${formatted(members.count)} of all ${formatted(all)}: the best linked ` +
    "members of the larger communities.";
}

const nodesCard = (data, groups) => card("Nodes",
  sentences("Participation is high where a node's links spread over many communities, and z where",
    "it has more weight inside its own than the other members do.", unlistedNote(data, groups)),
  memberTable(integersFrom(0, groups.members.count - 1), groups));

const searchable = (text) => printable(text).normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// Whole names come first, then those that start with the text, then those that hold it.
function matchesOf(text, names) {
  const [whole, starting, holding] = [[], [], []];
  names.forEach((name, member) => {
    const at = name.indexOf(text);
    if (at >= 0) (name === text ? whole : at === 0 ? starting : holding).push(member);
  });
  return whole.concat(starting, holding);
}

function searchBox(data, groups) {
  const { members } = groups;
  const input = html("input",
    { type: "search", placeholder: "Find a node by its name", "aria-label": "Find a node" });
  const results = html("div", { role: "status" });
  let [names, matches] = [null, []];
  input.addEventListener("input", () => {
    const text = searchable(input.value.trim());
    names ??= members.names.map(searchable);
    matches = text ? matchesOf(text, names) : [];
    refill(results, text && [
      html("p", {}, sentences(`${counted(matches.length, "node matches", "nodes match")}.`,
        unlistedNote(data, groups))),
      memberTable(matches, groups)]);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || matches.length === 0) return;
    // Otherwise the same press would reach the dialog's first button, and close it.
    event.preventDefault();
    groups.open(members.communityOf(matches[0]), matches[0]);
  });
  return html("div", { role: "search" }, input, results);
}

// D3 starts from a fixed spiral, so a community looks the same each time that it is opened.
function placedByForce(discs, links) {
  const springs = links.filter(({ weight }) => weight > 0)
    .map(({ from, to }) => ({ source: from, target: to }));
  d3.forceSimulation(discs).stop()
    .alphaDecay(1 - 0.01 ** (1 / LAYOUT_TICKS))
    .force("springs", d3.forceLink(springs).distance(36))
    .force("charge", d3.forceManyBody().strength(-90).theta(1.3))
    .force("contact", d3.forceCollide(({ radius }) => radius + 1.5))
    .force("across", d3.forceX().strength(0.05))
    .force("down", d3.forceY().strength(0.14))
    .tick(LAYOUT_TICKS);
  return discs;
}

// Inside one community, colour is free to show the commonest values of the first attribute.
function attributeColours(rows, { attributes: [attribute] }) {
  if (!attribute) return { entries: [], colourOf: () => undefined };
  const counts = new Map();
  for (const text of rows.map(attribute.valueOf).filter((each) => each !== undefined)) {
    counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  const texts = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a))
    .slice(0, MOST_COLOURED_VALUES);
  return {
    entries: texts.map((text, index) =>
      ({ name: valueText({ name: attribute.name, text }), style: { colour: PALETTE[index] } })),
    colourOf: (member) => PALETTE[texts.indexOf(attribute.valueOf(member))] ?? GREY,
  };
}

function innerGraphCard(data, groups, community, picked) {
  const inner = data.inner_links[community.rank];
  if (!inner) return null;
  const { members } = groups;
  const rows = integersFrom(community.first, community.first + inner.drawn - 1);
  const { entries, colourOf } = attributeColours(rows, members);
  const most = Math.max(1, highest(rows.map(members.degreeOf)));
  const links = linksOf(inner.links);
  const discs = placedByForce(rows.map((member) => ({
    ...memberDisc(member, groups), colour: colourOf(member) ?? community.colour,
    radius: Math.max(4, 13 * Math.sqrt(members.degreeOf(member) / most)),
    isPicked: member === picked,
  })), links);
  const caption = sentences(
    inner.drawn < community.size && `The ${inner.drawn} best linked members are drawn.`,
    picked > rows.at(-1) && `${members.names[picked]} is not among them.`,
    linkNotes(links, inner.link_count, discs, data));
  return networkCard("Inside", caption,
    { discs, links, entries, linkColour: () => GREY, tallest: 520 });
}

function rolesCard(rows, groups) {
  const { members } = groups;
  const points = rows.slice(0, MOST_DOTS).map((member) => ({
    ...memberPoint(member, groups), x: members.participationOf(member), y: members.withinZOf(member),
  }));
  return card("Roles", sentences("Hubs lie high, and nodes that link other communities lie right.",
    rows.length > MOST_DOTS && `These are the ${formatted(MOST_DOTS)} best linked.`), chart({
    x: { title: "Participation", include: [0, 1] }, y: { title: "z inside" },
    series: [{ kind: "dots", points }],
  }));
}

const closestCard = ({ closest }, groups, community) => card("Closest communities",
  "Those to which it has the most weight.",
  table((closest[community.rank] ?? []).map(({ rank, weight }) => ({ ...groups.list[rank], weight })),
    [communityColumn(groups), ["what it is", groups.describe], ["nodes", "size"],
      ["weight", "weight"]]), { shape: "half" });

const dominantSentence = ({ name, text, share, enrichment, p }) =>
  `The commonest ${name} is ${text}: ${percent(share)} of the members, ${formatted(enrichment, 2)} ` +
  `times its share of the graph (adjusted p ${p > 0 ? `= ${formatted(p, 2)}` : "≈ 0"}).`;

function communityDialog() {
  const dialog = html("dialog", { "aria-labelledby": "opened" });
  // The dialog has no padding, so only its backdrop is the target.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => { document.getElementById("tip").hidden = true; });
  return document.body.appendChild(dialog);
}

// `picked` is a member to point out, if any.
function openCommunity(data, groups, community, picked) {
  const dialog = document.querySelector("dialog") ?? communityDialog();
  const rows = integersFrom(community.first, community.first + community.listed - 1);
  document.body.append(filled(document.getElementById("tip"), { hidden: "" }, []));
  refill(dialog, html("article", {},
    html("header", {}, button("Close", () => dialog.close()),
      html("h1", { id: "opened" }, swatch(community.colour), fullTitle(community, groups)),
      groups.valuesOf(community).map((value) => value && html("p", {}, dominantSentence(value)))),
    figureList({
      Nodes: community.size, "Weight inside": community.inner, "Weight cut": community.cut,
      Conductance: community.conductance, "p-value": community.pValue,
      "Mean confidence": community.confidence,
    }),
    html("div", { class: "cards" },
      picked !== undefined && card("The node", "", memberTable([picked], groups)),
      innerGraphCard(data, groups, community, picked), rolesCard(rows, groups),
      closestCard(data, groups, community),
      card("Members", rows.length < community.size
        ? `These are the ${formatted(rows.length)} best linked.` : "The best linked come first.",
      memberTable(rows, groups)))));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
