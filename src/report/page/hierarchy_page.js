// The levels of a hierarchy, as rows of bars that open on a click.

const BAR_HEIGHT = 34;
const NARROWEST_BAR = 1.5;

// The rows come level by level, so each one's parent is known before it.
function treeOf(rows, nodes) {
  const root = { name: "the whole graph", level: 0, size: nodes, children: [] };
  const byPlace = new Map();
  for (const { level, community, parent, size } of rows) {
    const above = level === 1 ? root : byPlace.get(`${level - 1} ${parent}`);
    const item = {
      name: `level ${level}, community ${community}`, level, community, size, above, children: [],
      top: level === 1 ? community : above.top,
    };
    byPlace.set(`${level} ${community}`, item);
    above.children.push(item);
  }
  return root;
}

function treeBar(item, left, width, groups, open) {
  const top = item.level * BAR_HEIGHT;
  const bar = withTip(svg("rect", {
    x: left, y: top, width, height: BAR_HEIGHT - 2, stroke: "#fff",
    "stroke-width": Math.min(1, width / 4), fill: item.above ? groups.colourOf(item.top) : FAINT,
  }), item.name, { nodes: item.size, "communities inside": item.children.length || null });
  if (item.children.length > 0) {
    filled(bar, { tabindex: 0, role: "button", "aria-label": item.name, cursor: "pointer" }, []);
    bar.addEventListener("click", () => open(item));
    bar.addEventListener("keydown", ({ key }) => key === "Enter" && open(item));
  }
  const text = [`${item.community ?? "All"}: ${counted(item.size, "node")}`, String(item.community)]
    .find((each) => textWidth(each) + 6 < width);
  return [bar, text && haloLabel(left + width / 2, top + BAR_HEIGHT / 2 - 1, text)];
}

// The open community and those that hold it span the width. Its descendants share that by size.
function treeBars(focus, groups, open) {
  const bars = [];
  for (let item = focus; item; item = item.above) bars.push(treeBar(item, 0, FULL_WIDTH, groups, open));
  const addChildren = (item, left) => {
    for (const child of item.children) {
      const width = (FULL_WIDTH * child.size) / focus.size;
      if (width < NARROWEST_BAR) break;
      bars.push(treeBar(child, left, width, groups, open));
      addChildren(child, left);
      left += width;
    }
  };
  addChildren(focus, 0);
  return bars;
}

function treeCard(data, groups) {
  const layer = svg("g");
  const open = (item) => layer.replaceChildren(svg("g", {}, treeBars(item, groups, open)));
  open(treeOf(data.rows, data.summary.nodes));
  const drawing = canvas(FULL_WIDTH, (data.summary.levels.length + 1) * BAR_HEIGHT, layer);
  drawing.setAttribute("role", "group");
  return card("Levels", "Each row is a level, and each bar a community as wide as its share of " +
    `the nodes. Click a bar to open it, and one above it to go back.${cutShort(data)}`, drawing);
}

function hierarchyPage(data, groups) {
  const { levels } = data.summary;
  return {
    title: "Hierarchy of",
    figures: {
      Levels: levels.length, "Communities at the top": levels[0].communities,
      Leaves: levels.at(-1).communities,
    },
    cards: [treeCard(data, groups),
      card("Each level", "", table(levels, [["level", "level"], ["communities", "communities"],
        ["nodes in the largest", "largest"], ["modularity", "modularity", 6],
        ["AMI with the truth", (level) => level.agreement?.ami]])),
      exploringCards(data, groups, "The first level")],
  };
}

PAGES.hierarchy = hierarchyPage;
