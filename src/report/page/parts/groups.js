// The communities and their members, as the cards see them. A community's `rank` is its place by
// size, and its `group` is its label. A member is a row of data.members, which runs community by
// community, the best linked first.

const HUBS_NAMED = 3;
const NAMING_SHARE = 0.5;

function membersOf({ members, categories }, communities) {
  const owners = new Uint32Array(members.name.length);
  for (const { rank, first, listed } of communities) owners.fill(rank, first, first + listed);
  const fraction = (key) => (member) => {
    const value = members.hundredths[key]?.[member] ?? null;
    return value === null ? null : value / 100;
  };
  return {
    count: owners.length,
    names: members.name,
    communityOf: (member) => communities[owners[member]],
    sideOf: (member) => members.side?.[member],
    layerOf: (member) => members.layer_names?.[members.layer[member]],
    degreeOf: (member) => members.degree[member],
    roleOf: (member) => members.role_names[members.role[member]],
    insideShareOf: fraction("inside_share"), participationOf: fraction("participation"),
    withinZOf: fraction("within_z"), confidenceOf: fraction("confidence"),
    attributes: categories.map(({ name, texts, values }) =>
      ({ name, valueOf: (member) => texts[values[member]] })),
  };
}

// For each attribute that its members have, the commonest value.
const dominantValues = (categories, rank) => categories.map(({ name, texts, dominant }) =>
  (dominant.value[rank] === null ? null : {
    name, text: texts[dominant.value[rank]], share: dominant.share[rank], p: dominant.p[rank],
    enrichment: dominant.enrichment[rank], isEnriched: dominant.is_enriched[rank],
  }));

// A word may stand alone, but a number or a truth value needs the name of its attribute.
const valueText = ({ name, text }) =>
  (/^(true|false|yes|no|.|[^\p{L}]*)$/iu.test(text) ? `${name} ${text}` : text);

// The value that most members share, if that is more than chance; otherwise the best linked.
function description(values, hubs) {
  const telling = values.find((value) => value?.isEnriched && value.share >= NAMING_SHARE);
  return telling ? `${percent(telling.share)} ${valueText(telling)}`
    : `around ${hubs.slice(0, 2).join(", ")}`;
}

// With layers, a name recurs for each copy of its node.
function firstNames(names, { first, listed }) {
  const found = new Set();
  for (let member = first; member < first + listed && found.size < HUBS_NAMED; ++member) {
    found.add(names[member]);
  }
  return [...found];
}

// The communities, or the two sides of a cut.
function groupsOf(data) {
  const isCut = data.summary.command === "cheeger";
  const noun = isCut ? "side" : "community";
  const list = rowsOf(data.community_columns);
  let first = 0;
  list.forEach((community, rank) => {
    Object.assign(community, { rank, first, colour: PALETTE[rank] ?? GREY });
    first += community.listed;
  });
  const byGroup = new Map(list.map((community) => [community.group, community]));
  const nameOf = (group) => byGroup.get(group)?.name ?? String(group);
  const hubsOf = (community) => firstNames(data.members.name, community);
  const valuesOf = ({ rank }) => dominantValues(data.categories, rank);
  const groups = {
    isCut, noun, list, nameOf, hubsOf, valuesOf,
    count: data.sizes.reduce((sum, { count }) => sum + count, 0),
    members: membersOf(data, list),
    find: (group) => byGroup.get(group),
    titleOf: (group) => `${noun} ${nameOf(group)}`,
    colourOf: (group) => byGroup.get(group)?.colour ?? GREY,
    describe: (community) => description(valuesOf(community), hubsOf(community)),
    open: (community, member) => openCommunity(data, groups, community, member),
  };
  return groups;
}

const fullTitle = (community, groups) =>
  `${groups.titleOf(community.group)}: ${groups.describe(community)}`;

// What any mark that stands for a community shows and does.
const communityPoint = (community, groups) => ({
  name: fullTitle(community, groups),
  style: { colour: community.colour },
  open: () => groups.open(community),
  facts: {
    nodes: community.size, conductance: community.conductance,
    "best linked": groups.hubsOf(community).join(", "),
  },
});

// The same for a member.
function memberPoint(member, groups) {
  const { members } = groups;
  const community = members.communityOf(member);
  return {
    name: members.names[member],
    style: { colour: community.colour },
    open: () => groups.open(community, member),
    facts: {
      layer: members.layerOf(member), [groups.noun]: community.name,
      neighbours: members.degreeOf(member), role: members.roleOf(member),
      confidence: members.confidenceOf(member),
      // The blank keeps an attribute from taking the place of a fact of the same name.
      ...Object.fromEntries(members.attributes.map(({ name, valueOf }) =>
        [`${name} `, valueOf(member)])),
    },
  };
}
