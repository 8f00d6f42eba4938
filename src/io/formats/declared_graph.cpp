#include "io/formats/declared_graph.hpp"

#include <algorithm>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

std::int8_t side_number(std::string_view value) {
  const std::string word = lower_case(value);
  if (is_among(word, "0 false")) return 0;
  return is_among(word, "1 true") ? 1 : -1;
}

}  // namespace

DeclaredGraph::Index DeclaredGraph::mention(std::string_view id, std::size_t line) {
  if (id.empty()) fail(line, "a node's id is missing");
  const Index index = ids_.add(id);
  if (index == nodes_.size()) nodes_.push_back({.line = line});
  return index;
}

DeclaredGraph::Index DeclaredGraph::declare(std::string_view id, std::size_t line) {
  const Index index = mention(id, line);
  Node& node = nodes_[index];
  if (node.declared)
    fail(line, "the node {} was declared on line {} already", shown(id), node.line);
  node.declared = true;
  node.line = line;
  return index;
}

DeclaredGraph::Index DeclaredGraph::declare_if_new(std::string_view id, std::size_t line) {
  const Index index = mention(id, line);
  nodes_[index].declared = true;
  return index;
}

void DeclaredGraph::set_node_attribute(Index index, std::string_view key, std::string_view value) {
  if (value.empty()) return;
  Node& node = nodes_[index];
  const std::string word = lower_case(key);
  const auto stored = [&] {
    texts_.push_back(value);
    return static_cast<Index>(texts_.size() - 1);
  };
  if (word == "name" || (word == "label" && !node.label_is_name)) {
    node.label = stored();
    node.label_is_name = word == "name";
  }
  if (word == "community") node.community = stored();
  if (word == "bipartite") node.side = side_number(value);
  if (word == "type") node.type = side_number(value);
}

void DeclaredGraph::add_edge(Index from, Index to, bool directed, double weight) {
  edges_.add(from, to, weight);
  directed_.push_back(directed);
}

void DeclaredGraph::set_edge_attribute(std::size_t first_edge, std::string_view key,
                                       std::string_view value, std::size_t line) {
  if (key != report.weight) {
    const int rank = weight_rank(key);
    const bool plainly_a_weight = rank == weight_rank("weight");
    if (!plainly_a_weight && !to_number(value)) {
      if (rank > weight_rank_) first_non_numbers_.try_emplace(std::string(key), value, line);
      return;
    }
    numeric_keys_.emplace(key);
    if (rank <= weight_rank_) return;
    if (const auto bad = first_non_numbers_.find(key); bad != first_non_numbers_.end()) {
      weight_on_line(bad->second.first, bad->second.second);
    }
    weight_rank_ = rank;
    report.weight = key;
    edges_.weights.clear();
  }
  const double weight = weight_on_line(value, line);
  edges_.weights.resize(edge_count(), 1.0);
  std::fill(edges_.weights.data() + first_edge, edges_.weights.data() + edge_count(), weight);
}

/// Empty unless every node has a side and every edge crosses. With --bipartite, igraph's `type`
/// serves too, and failing that the end of the edges that a node is at.
std::vector<std::uint8_t> DeclaredGraph::sides_of_nodes(bool demanded) const {
  std::vector<std::uint8_t> sides(nodes_.size());
  const auto take = [&](std::int8_t Node::* attribute) {
    std::ranges::transform(nodes_, sides.begin(),
                           [&](const Node& node) { return node.*attribute == 1; });
    return std::ranges::none_of(nodes_, [&](const Node& node) { return node.*attribute < 0; });
  };
  if (!take(&Node::side)) {
    if (!demanded) return {};
    if (!take(&Node::type)) {
      std::ranges::fill(sides, 0);
      for (const Index node : edges_.to) sides[node] = 1;
    }
  }
  for (std::size_t edge = 0; edge < edge_count(); ++edge) {
    const Index from = edges_.from[edge];
    if (sides[from] != sides[edges_.to[edge]]) continue;
    if (!demanded) return {};
    fail(nodes_[from].line, "the graph is not bipartite: {} and {} are linked, but on one side",
         shown(ids_.texts()[from]), shown(ids_.texts()[edges_.to[edge]]));
  }
  return sides;
}

bool DeclaredGraph::labels_name_the_nodes(const std::vector<std::uint8_t>& sides) const {
  std::array<TextTable, 2> seen;
  for (Index index = 0; index < nodes_.size(); ++index) {
    if (nodes_[index].label == no_node) return false;
    TextTable& labels = seen[sides.empty() ? 0 : sides[index]];
    const std::size_t count = labels.texts().size();
    if (labels.add(texts_[nodes_[index].label]) != count) return false;
  }
  return true;
}

/// Among arcs, an edge runs both ways.
void DeclaredGraph::add_opposite_arcs() {
  for (std::size_t edge = 0; edge < directed_.size(); ++edge) {
    if (directed_[edge] || edges_.from[edge] == edges_.to[edge]) continue;
    edges_.add(edges_.to[edge], edges_.from[edge],
               edges_.weights.empty() ? 1 : edges_.weights[edge]);
  }
}

Draft DeclaredGraph::into_draft(const InputOptions& options) && {
  if (const auto node = std::ranges::find(nodes_, false, &Node::declared); node != nodes_.end()) {
    fail(node->line, "an edge names the node {}, which is not declared",
         shown(ids_.texts()[static_cast<std::size_t>(node - nodes_.begin())]));
  }
  // Unless two modes are all that tells the nodes' names apart, --undirected means one mode.
  std::vector<std::uint8_t> sides = sides_of_nodes(options.bipartite);
  if (options.directed && !options.bipartite &&
      labels_name_the_nodes({}) == labels_name_the_nodes(sides)) {
    sides.clear();
  }
  const bool directed = all_directed_ || std::ranges::count(directed_, true) > 0;
  const GraphKind one_mode = directed ? GraphKind::directed : GraphKind::undirected;
  numeric_keys_.erase(report.weight);
  if (!numeric_keys_.empty()) {
    report.notes.push_back("numbers on edges not used: " +
                           shown(std::vector(numeric_keys_.begin(), numeric_keys_.end())));
  }
  Draft draft;
  draft.report = std::move(report);
  draft.settle_kind(sides.empty() || options.bipartite ? one_mode : GraphKind::bipartite, options);
  if (draft.edges.kind == GraphKind::directed && !all_directed_) add_opposite_arcs();

  const bool labelled = labels_name_the_nodes(sides);
  if (!labelled &&
      std::ranges::any_of(nodes_, [](const Node& node) { return node.label != no_node; })) {
    draft.report.notes.emplace_back(
        "nodes are named by id, since some labels are missing or repeated");
  }
  std::vector<NameCode> codes(nodes_.size());
  for (Index index = 0; index < nodes_.size(); ++index) {
    codes[index] = draft.names.code(labelled ? texts_[nodes_[index].label] : ids_.texts()[index]);
    draft.nodes[sides.empty() ? 0 : sides[index]].push_back(codes[index]);
  }
  for (std::size_t edge = 0; edge < edge_count(); ++edge) {
    if (!sides.empty() && sides[edges_.from[edge]] == 1)
      std::swap(edges_.from[edge], edges_.to[edge]);
    edges_.from[edge] = codes[edges_.from[edge]];
    edges_.to[edge] = codes[edges_.to[edge]];
  }
  edges_.kind = draft.edges.kind;
  draft.edges = std::move(edges_);
  return draft;
}

}  // namespace spinodal::io
