// Graphviz's DOT language. docs/input.md says why Boost Graph's reader does not serve.
#include <algorithm>
#include <unordered_map>

#include "io/formats/dot_tokens.hpp"
#include "io/readers.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

class DotReader {
 public:
  explicit DotReader(TextStream& stream) : tokens_(stream) {}

  DeclaredGraph read() && {
    strict_ = tokens_.take_keyword("strict");
    directed_ = tokens_.take_keyword("digraph");
    if (!directed_ && !tokens_.take_keyword("graph")) tokens_.reject("'graph' or 'digraph'");
    if (tokens_.at_id()) tokens_.take_id();
    read_block(0, {});
    tokens_.take(';');
    if (tokens_.kind() != DotTokens::end) tokens_.reject("the end of the file after one graph");
    for (const Edge& edge : edges_) graph_.add_edge(edge.from, edge.to, edge.directed, edge.weight);
    return std::move(graph_);
  }

 private:
  using Index = DeclaredGraph::Index;
  using Nodes = std::vector<Index>;

  struct Style {
    std::optional<double> weight;
    std::optional<bool> has_arrow;
  };
  struct Edge {
    Index from, to;
    bool directed;
    double weight;
  };

  /// Calls visit(key, value) for each attribute of the lists that follow.
  template <class Visit>
  void read_attributes(Visit visit) {
    while (tokens_.take('[')) {
      while (!tokens_.take(']')) {
        const std::string key = tokens_.take_id();
        if (tokens_.take('=')) visit(key, tokens_.take_id());
        if (!tokens_.take(',')) tokens_.take(';');
      }
    }
  }

  Style read_style(Style style) {
    const std::size_t line = tokens_.line();
    read_attributes([&](const std::string& key, const std::string& value) {
      if (key == "dir") style.has_arrow = value != "none" && value != "both";
      if (key != "weight") return;
      style.weight = weight_on_line(value, line);
      graph_.report.weight = key;
    });
    return style;
  }

  /// Returns the nodes that the block mentions, since it may be the end of an edge.
  Nodes read_block(std::size_t depth, Style defaults) {
    refuse_deep_nesting(depth, tokens_.line());
    tokens_.expect('{');
    Nodes members;
    while (!tokens_.take('}')) {
      if (tokens_.take_keyword("edge")) {
        defaults = read_style(defaults);
      } else if (tokens_.take_keyword("node") || tokens_.take_keyword("graph")) {
        read_attributes([](auto&&...) {});
      } else if (!tokens_.take(';')) {
        for (const Nodes& ends : read_statement(depth, defaults)) {
          if (depth > 0) members.insert(members.end(), ends.begin(), ends.end());
        }
      }
    }
    std::ranges::sort(members);
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return members;
  }

  /// A block, or nodes between commas; none for a setting such as rankdir=LR.
  Nodes read_ends(std::size_t depth, const Style& defaults) {
    if (tokens_.take_keyword("subgraph") && tokens_.at_id()) tokens_.take_id();
    if (tokens_.kind() == '{') return read_block(depth + 1, defaults);
    Nodes nodes;
    do {
      const std::size_t line = tokens_.line();
      const std::string id = tokens_.take_id();
      if (tokens_.take('=')) {
        tokens_.take_id();
        break;
      }
      while (tokens_.take(':')) tokens_.take_id();
      nodes.push_back(graph_.declare_if_new(id, line));
    } while (tokens_.take(','));
    return nodes;
  }

  std::vector<Nodes> read_statement(std::size_t depth, const Style& defaults) {
    std::vector<Nodes> chain{read_ends(depth, defaults)};
    while (tokens_.kind() == DotTokens::link) {
      if ((tokens_.text() == "->") != directed_) tokens_.reject(directed_ ? "'->'" : "'--'");
      tokens_.advance();
      chain.push_back(read_ends(depth, defaults));
    }
    if (chain.size() == 1) {
      read_attributes([&](const std::string& key, const std::string& value) {
        if (chain[0].size() == 1) graph_.set_node_attribute(chain[0][0], key, value);
      });
      return chain;
    }
    const Style style = read_style(defaults);
    for (std::size_t step = 1; step < chain.size(); ++step) {
      count_expansion(chain[step - 1].size(), chain[step].size());
      for (const Index from : chain[step - 1]) {
        for (const Index to : chain[step]) add_edge(from, to, style);
      }
    }
    return chain;
  }

  /// "{a b} -- {c d}" lets a small file stand for a huge graph.
  void count_expansion(std::size_t first, std::size_t second) {
    expanded_ += first * second - std::min(first * second, first + second);
    if (expanded_ > most_implied_edges) {
      fail(tokens_.line(), "groups of nodes expand to more than {} edges", most_implied_edges);
    }
  }

  /// In a strict graph a repeated edge is the same edge, and takes the later weight.
  void add_edge(Index from, Index to, const Style& style) {
    if (strict_) {
      if (!directed_ && from > to) std::swap(from, to);
      const auto [place, is_new] = places_.emplace(std::uint64_t{from} << 32 | to, edges_.size());
      if (!is_new) {
        edges_[place->second].weight = style.weight.value_or(edges_[place->second].weight);
        return;
      }
    }
    edges_.push_back(
        {from, to, directed_ && style.has_arrow.value_or(true), style.weight.value_or(1)});
  }

  DotTokens tokens_;
  DeclaredGraph graph_;
  bool strict_ = false;
  bool directed_ = false;
  std::vector<Edge> edges_;
  std::unordered_map<std::uint64_t, std::size_t> places_;
  std::size_t expanded_ = 0;
};

}  // namespace

DeclaredGraph read_dot(TextStream& stream) {
  return DotReader(stream).read();
}

}  // namespace spinodal::io
