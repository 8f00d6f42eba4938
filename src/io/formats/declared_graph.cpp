#include "io/formats/declared_graph.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <format>
#include <numeric>
#include <ranges>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

std::int8_t side_number(std::string_view value) {
  const std::string word = lower_case(trimmed(value));
  if (is_among(word, "0 0.0 false")) return 0;
  return is_among(word, "1 1.0 true") ? 1 : -1;
}

/// Line ends in names are line feeds, however a file spells them.
std::string with_line_feeds(std::string_view text) {
  std::string out = boost::replace_all_copy(std::string(text), "\r\n", "\n");
  std::ranges::replace(out, '\r', '\n');
  return out;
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
  if (node.declared) {
    fail(line, "the node {} was declared {}already", shown(id),
         node.line == 0 ? "" : std::format("on line {} ", node.line));
  }
  node.declared = true;
  node.line = line;
  return index;
}

DeclaredGraph::Index DeclaredGraph::declare_if_new(std::string_view id, std::size_t line) {
  const Index index = mention(id, line);
  nodes_[index].declared = true;
  return index;
}

bool DeclaredGraph::uses_node_key(std::string_view key) const {
  return options_->attributes != KeptAttributes::none ||
         is_among(lower_case(key), "name label bipartite type");
}

void DeclaredGraph::carry_node_attribute(Index index, std::string_view key, AttributeValue value) {
  if (options_->attributes != KeptAttributes::none)
    listed_.node_attributes.set(index, key, value.text, value.is_text);
}

void DeclaredGraph::set_node_attribute(Index index, std::string_view key, AttributeValue value) {
  carry_node_attribute(index, key, value);
  if (value.text.empty()) return;
  Node& node = nodes_[index];
  const std::string word = lower_case(key);
  if (word == "name" || (word == "label" && !node.label_is_name)) {
    node.label = static_cast<Index>(labels_.size());
    node.label_is_name = word == "name";
    value.text.contains('\r') ? labels_.push_back(with_line_feeds(value.text))
                              : labels_.push_back(value.text);
  }
  if (word == "bipartite") node.side = side_number(value.text);
  if (word == "type") node.type = side_number(value.text);
}

void DeclaredGraph::add_edge(Index from, Index to, std::optional<bool> is_arc, double weight) {
  listed_.edges.add(from, to, weight);
  listed_.is_arc.push_back(is_arc.value_or(false));
  follows_default_.push_back(!is_arc);
}

int DeclaredGraph::rank_as_weight(std::string_view key) const {
  const std::string& wanted = options_->weight;
  if (wanted.empty()) return weight_rank(key);
  return lower_case(key) != lower_case(wanted) ? 0
                                               : weight_rank("weight") + (key == wanted ? 1 : 0);
}

bool DeclaredGraph::uses_edge_key(std::string_view key) const {
  return options_->attributes == KeptAttributes::all || rank_as_weight(key) > 0 ||
         names_layers(key);
}

ListedLayers& DeclaredGraph::use_own_layers() {
  has_own_layers_ = true;
  return listed_.layers ? *listed_.layers : listed_.layers.emplace();
}

bool DeclaredGraph::names_layers(std::string_view key) const {
  if (!listed_.layers || has_own_layers_) return false;
  const std::string& wanted = options_->layer_column();
  return wanted.empty() ? names_a_time(key) : lower_case(key) == lower_case(wanted);
}

void DeclaredGraph::set_layer(std::string_view name, std::size_t line) {
  if (!listed_.layers || name.empty()) return;
  listed_.layers->of_edges.resize(edge_count(), no_cell);
  listed_.layers->of_edges.back() = listed_.layers->cell(name, line);
}

void DeclaredGraph::add_copy(Index index, std::string_view layer, std::size_t line) {
  ListedLayers& layers = use_own_layers();
  layers.copies.emplace_back(index, layers.cell(layer, line));
}

void DeclaredGraph::settle_layers() {
  if (!listed_.layers) return;
  Buffer<CellIndex>& cells = listed_.layers->of_edges;
  cells.resize(edge_count(), no_cell);
  if (listed_.layers->has_spells) std::ranges::iota(cells, 0U);
  const auto edge = static_cast<std::size_t>(std::ranges::find(cells, no_cell) - cells.begin());
  if (edge == cells.size()) return;
  const std::string& wanted = options_->layer_column();
  fail(0, "the edge from {} to {} has no {}", shown(ids_.texts()[listed_.edges.from[edge]]),
       shown(ids_.texts()[listed_.edges.to[edge]]),
       wanted.empty() ? "time or layer; name its attribute with --slices"
                      : "attribute " + shown(wanted));
}

void DeclaredGraph::carry_edge_attribute(std::size_t edge, std::string_view key,
                                         AttributeValue value) {
  if (options_->attributes != KeptAttributes::all) return;
  if (is_repeated_by_output(key, *options_) && rank_as_weight(key) > 0) return;
  listed_.edge_attributes.set(edge, key, value.text, value.is_text);
}

void DeclaredGraph::set_edge_attribute(std::string_view key, AttributeValue value,
                                       std::size_t line) {
  if (names_layers(key)) {
    report().layer = key;
    return set_layer(trimmed(value.text), line);
  }
  carry_edge_attribute(edge_count() - 1, key, value);
  const std::string_view text = trimmed(value.text);
  if (text.empty()) return;
  const Index index = edge_key_names_.add(key);
  if (index == edge_keys_.size()) edge_keys_.push_back({rank_as_weight(key)});
  EdgeKey& known = edge_keys_[index];
  if (known.rank == 0 && known.has_numbers) return;
  const std::optional<double> number = to_real(text);
  known.has_numbers |= number || looks_numeric(text);
  if (!number && known.bad_value.empty()) {
    known.bad_value = text;
    known.bad_line = line;
  }
  if (!number) return;
  Buffer<double>& weights = listed_.edges.weights;
  if (known.rank > (weight_key_ == no_node ? 0 : edge_keys_[weight_key_].rank)) {
    weight_key_ = index;
    weights.clear();
  }
  if (index != weight_key_) return;
  weights.resize(edge_count(), 1.0);
  weights.back() = *number;
}

void DeclaredGraph::settle_weight() {
  // The reader has given the weights with the edges.
  if (!report().weight.empty()) return;
  Cells names;
  for (Index key = 0; key < edge_keys_.size(); ++key) {
    if (edge_keys_[key].has_numbers || edge_keys_[key].rank >= weight_rank("weight"))
      names.emplace_back(edge_key_names_.texts()[key]);
  }
  const std::optional<std::size_t> chosen = choose_weight_among(names, *options_, 0);
  const Index key = chosen ? edge_key_names_.find(names[*chosen]) : no_node;
  if (key != weight_key_) listed_.edges.weights.clear();
  if (chosen) {
    const EdgeKey& weight = edge_keys_[key];
    if (!weight.bad_value.empty() && !options_->unweighted) {
      fail(weight.bad_line,
           "the weight {} is not a finite number; if {} holds no weights, pass --unweighted",
           shown(weight.bad_value), shown(names[*chosen]));
    }
    if (timed_keys_.find(names[*chosen]) != no_node && !options_->unweighted) {
      fail(0,
           "the values of {0} have times; take it as the weight with --weight {0}, or pass "
           "--unweighted",
           shown(names[*chosen]));
    }
    report().weight = names[*chosen];
    std::erase(names, report().weight);
  }
  for (Index each = 0; !listed_.layers && each < edge_keys_.size(); ++each) {
    if (const auto note = note_on_unused_layers(edge_key_names_.texts()[each]))
      report().notes.push_back(*note);
  }
  if (!names.empty()) report().notes.push_back("numbers on edges not used: " + shown(names));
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
      for (const Index node : listed_.edges.to) sides[node] = 1;
    }
  }
  for (std::size_t edge = 0; edge < edge_count(); ++edge) {
    const Index from = listed_.edges.from[edge];
    if (sides[from] != sides[listed_.edges.to[edge]]) continue;
    if (!demanded) return {};
    fail(nodes_[from].line, "the graph is not bipartite: {} and {} are linked, but on one side",
         shown(ids_.texts()[from]), shown(ids_.texts()[listed_.edges.to[edge]]));
  }
  return sides;
}

bool DeclaredGraph::labels_name_the_nodes(const std::vector<std::uint8_t>& sides) const {
  std::array<TextTable, 2> seen;
  for (Index index = 0; index < nodes_.size(); ++index) {
    if (nodes_[index].label == no_node) return false;
    TextTable& labels = seen[sides.empty() ? 0 : sides[index]];
    const std::size_t count = labels.texts().size();
    if (labels.add(labels_[nodes_[index].label]) != count) return false;
  }
  return true;
}

/// Ids that only count the nodes, as in n0 and n1, are not worth carrying.
void DeclaredGraph::carry_ids() {
  constexpr std::string_view key = "input_id";
  if (options_->attributes == KeptAttributes::none || listed_.node_attributes.has_key(key)) return;
  const auto says_more = [&](Index index) {
    const std::string_view id = ids_.texts()[index];
    return id != labels_[nodes_[index].label] &&
           !(to_count(id.substr(id.starts_with('n') ? 1 : 0)).value_or(no_node) <= nodes_.size());
  };
  const auto indices = std::views::iota(Index{0}, static_cast<Index>(nodes_.size()));
  if (std::ranges::none_of(indices, says_more)) return;
  for (const Index index : indices) carry_node_attribute(index, key, {ids_.texts()[index], true});
}

void DeclaredGraph::name_nodes(const std::vector<std::uint8_t>& sides) {
  const bool labelled = labels_name_the_nodes(sides);
  if (labelled) {
    carry_ids();
  } else if (labels_.size() > 0) {
    report().notes.emplace_back("nodes are named by id, since some labels are missing or repeated");
  }
  std::vector<NameCode> codes(nodes_.size());
  std::vector<std::uint64_t> items(nodes_.size());
  for (Index index = 0; index < nodes_.size(); ++index) {
    codes[index] =
        listed_.names.code(labelled ? labels_[nodes_[index].label] : ids_.texts()[index]);
    items[index] = listed_.add_node(codes[index], sides.empty() ? 0 : sides[index]);
  }
  listed_.node_attributes.move_items([&](std::uint64_t index) { return items[index]; });
  if (listed_.layers) {
    for (auto& copy : listed_.layers->copies) copy.first = items[copy.first];
    for (Spell& spell : listed_.layers->node_spells) spell.item = items[spell.item];
  }
  for (auto [from, to] : std::views::zip(listed_.edges.from, listed_.edges.to)) {
    if (!sides.empty() && sides[from] == 1) std::swap(from, to);
    from = codes[from];
    to = codes[to];
  }
}

ListedGraph DeclaredGraph::into_listed() && {
  const InputOptions& options = *options_;
  if (const auto node = std::ranges::find(nodes_, false, &Node::declared); node != nodes_.end()) {
    fail(node->line, "an edge names the node {}, which is not declared",
         shown(ids_.texts()[static_cast<std::size_t>(node - nodes_.begin())]));
  }
  settle_weight();
  settle_layers();
  // Unless two modes are all that tells the nodes' names apart, --undirected means one mode.
  std::vector<std::uint8_t> sides = sides_of_nodes(options.bipartite);
  if (options.directed && !options.bipartite &&
      labels_name_the_nodes({}) == labels_name_the_nodes(sides)) {
    sides.clear();
  }
  for (std::size_t edge = 0; edge < edge_count() && arcs_by_default_; ++edge) {
    if (follows_default_[edge]) listed_.is_arc[edge] = true;
  }
  std::optional<GraphKind> kind = GraphKind::undirected;
  if (!sides.empty() && !options.bipartite) {
    kind = GraphKind::bipartite;
  } else if (edge_count() == 0 ? arcs_by_default_ : std::ranges::contains(listed_.is_arc, true)) {
    kind = GraphKind::directed;
  } else if (may_omit_direction_ && !std::ranges::contains(follows_default_, false)) {
    kind.reset();
  }
  listed_.settle_kind(kind, options);
  if (kind == GraphKind::directed) listed_.add_opposite_arcs();
  name_nodes(sides);
  return std::move(listed_);
}

}  // namespace spinodal::io
