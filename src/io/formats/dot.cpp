// Graphviz's DOT language. docs/input.md says why Boost Graph's reader does not serve.
#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "io/formats/dot_tokens.hpp"
#include "io/readers.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

class DotReader {
 public:
  DotReader(TextStream& stream, const InputOptions& options)
      : tokens_(stream),
        graph_(options),
        weight_key_(options.weight.empty() ? "weight" : options.weight) {}

  DeclaredGraph read() && {
    strict_ = tokens_.take_keyword("strict");
    directed_ = tokens_.take_keyword("digraph");
    if (!directed_ && !tokens_.take_keyword("graph")) tokens_.reject("'graph' or 'digraph'");
    if (tokens_.at_id()) tokens_.take_id();
    read_block(subgraphs_.emplace_back());
    tokens_.take(';');
    if (tokens_.kind() != DotTokens::end) tokens_.reject("the end of the file after one graph");
    for (const Edge& edge : edges_) graph_.add_edge(edge.from, edge.to, edge.is_arc, edge.weight);
    return std::move(graph_);
  }

 private:
  using Index = DeclaredGraph::Index;
  using Settings = std::map<std::string, std::string>;

  /// One that is opened again by name keeps its members and its defaults.
  struct Subgraph {
    Settings node_defaults;
    Settings edge_defaults;
    std::set<Index> members;
    std::map<std::string, Subgraph*> children;
  };
  /// One end of an edge statement.
  struct Ends {
    std::vector<Index> nodes{};
    const Subgraph* subgraph = nullptr;

    [[nodiscard]] std::size_t size() const {
      return subgraph ? subgraph->members.size() : nodes.size();
    }
    [[nodiscard]] std::vector<Index> all() const {
      return subgraph ? std::ranges::to<std::vector>(subgraph->members) : nodes;
    }
  };
  struct Edge {
    Index from, to;
    bool is_arc;
    double weight = 1;
  };

  Settings read_settings() {
    Settings settings;
    while (tokens_.take('[')) {
      while (!tokens_.take(']')) {
        std::string key = tokens_.take_id();
        if (tokens_.take('=')) settings[std::move(key)] = tokens_.take_id();
        if (!tokens_.take(',')) tokens_.take(';');
      }
    }
    return settings;
  }

  void set_graph_attribute(const std::string& key, const std::string& value) {
    if (key == "charset" && is_among(lower_case(value), "latin1 latin-1 l1 iso-8859-1 iso8859-1"))
      tokens_.read_as_latin1();
  }

  void read_block(Subgraph& subgraph) {
    refuse_deep_nesting(open_.size(), tokens_.line());
    open_.push_back(&subgraph);
    tokens_.expect('{');
    while (!tokens_.take('}')) {
      if (tokens_.take_keyword("edge")) {
        for (const auto& [key, value] : read_settings()) {
          if (key == "dir" || graph_.uses_edge_key(key)) subgraph.edge_defaults[key] = value;
        }
      } else if (tokens_.take_keyword("node")) {
        for (const auto& [key, value] : read_settings()) {
          if (graph_.uses_node_key(key)) subgraph.node_defaults[key] = value;
        }
      } else if (tokens_.take_keyword("graph")) {
        for (const auto& [key, value] : read_settings()) set_graph_attribute(key, value);
      } else if (!tokens_.take(';')) {
        read_statement();
      }
    }
    open_.pop_back();
  }

  const Subgraph& read_subgraph() {
    Subgraph* unnamed = nullptr;
    Subgraph*& subgraph = tokens_.at_id() ? open_.back()->children[tokens_.take_id()] : unnamed;
    const bool known = subgraph != nullptr;
    if (!known) subgraph = &subgraphs_.emplace_back();
    if (!known || tokens_.kind() == '{') read_block(*subgraph);
    return *subgraph;
  }

  /// Defaults apply when a node is first mentioned, and inner ones replace outer ones.
  Index mention_node(const std::string& id, std::size_t line) {
    ++mentions_;
    const std::size_t known = graph_.node_count();
    const Index node = graph_.declare_if_new(id, line);
    for (Subgraph* subgraph : open_) {
      if (subgraph != open_.front()) subgraph->members.insert(node);
      if (node == known) set_node(node, subgraph->node_defaults);
    }
    return node;
  }

  void set_node(Index node, const Settings& settings) {
    for (const auto& [key, value] : settings) {
      if (!value.empty()) graph_.set_node_attribute(node, key, {value});
    }
  }

  /// A subgraph, or nodes between commas; none for a setting such as rankdir=LR.
  Ends read_ends() {
    if (tokens_.take_keyword("subgraph") || tokens_.kind() == '{')
      return {.subgraph = &read_subgraph()};
    Ends ends;
    do {
      const std::size_t line = tokens_.line();
      const std::string id = tokens_.take_id();
      if (tokens_.take('=')) {
        set_graph_attribute(id, tokens_.take_id());
        break;
      }
      while (tokens_.take(':')) tokens_.take_id();
      ends.nodes.push_back(mention_node(id, line));
    } while (tokens_.take(','));
    return ends;
  }

  void read_statement() {
    std::vector<Ends> chain;
    chain.push_back(read_ends());
    while (tokens_.kind() == DotTokens::link) {
      if ((tokens_.text() == "->") != directed_) tokens_.reject(directed_ ? "'->'" : "'--'");
      tokens_.advance();
      chain.push_back(read_ends());
    }
    const std::size_t line = tokens_.line();
    const Settings settings = read_settings();
    if (chain.size() == 1) {
      for (const Index node : chain[0].nodes) set_node(node, settings);
    }
    for (std::size_t step = 1; step < chain.size(); ++step)
      add_edges(chain[step - 1], chain[step], settings, line);
  }

  /// "{a b} -- {c d}" lets a small file stand for a huge graph.
  void add_edges(const Ends& sources, const Ends& targets, const Settings& settings,
                 std::size_t line) {
    const std::size_t count = sources.size() * targets.size();
    pairs_ += count;
    if (pairs_ > mentions_ + most_implied_edges)
      fail(line, "groups of nodes expand to more than {} edges", most_implied_edges);
    if (count == 1 && !sources.subgraph && !targets.subgraph)
      return add_edge(sources.nodes[0], targets.nodes[0], settings, line);
    if (count == 0) return;
    const std::vector<Index> all_targets = targets.all();
    for (const Index from : sources.all()) {
      for (const Index to : all_targets) add_edge(from, to, settings, line);
    }
  }

  /// A repeat is the same edge in a strict graph, or under the same `key`. It takes the new
  /// settings, but not the defaults.
  void add_edge(Index from, Index to, const Settings& settings, std::size_t line) {
    std::size_t place = edges_.size();
    if (const auto key = settings.find("key"); strict_ || key != settings.end()) {
      const bool turn = !directed_ && from > to;
      const std::uint32_t name = strict_ ? 0 : edge_names_.add(key->second);
      place = places_.try_emplace({turn ? to : from, turn ? from : to, name}, place).first->second;
    }
    if (place == edges_.size()) {
      edges_.push_back({from, to, directed_});
      for (const Subgraph* subgraph : open_) set_edge(place, subgraph->edge_defaults, line);
    }
    set_edge(place, settings, line);
  }

  /// An empty value is an unset one.
  void set_edge(std::size_t place, const Settings& settings, std::size_t line) {
    for (const auto& [key, value] : settings) {
      if (key == "dir") {
        edges_[place].is_arc = directed_ && value != "none" && value != "both";
        continue;
      }
      if (key == weight_key_) {
        edges_[place].weight = value.empty() ? 1 : weight_on_line(value, line);
        graph_.report().weight = key;
      }
      if (!value.empty()) graph_.carry_edge_attribute(place, key, {value});
    }
  }

  DotTokens tokens_;
  DeclaredGraph graph_;
  std::string weight_key_;
  bool strict_ = false;
  bool directed_ = false;
  std::deque<Subgraph> subgraphs_;
  std::vector<Subgraph*> open_;  ///< From the graph itself inwards.
  std::vector<Edge> edges_;
  TextTable edge_names_;
  std::map<std::tuple<Index, Index, std::uint32_t>, std::size_t> places_;
  std::size_t mentions_ = 0;
  std::size_t pairs_ = 0;
};

}  // namespace

DeclaredGraph read_dot(TextStream& stream, const InputOptions& options) {
  return DotReader(stream, options).read();
}

}  // namespace spinodal::io
