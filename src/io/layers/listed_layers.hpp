#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "io/name_table.hpp"

namespace spinodal::io {

/// The place of a layer's name, or of a time, among those that a file has.
using CellIndex = std::uint32_t;
inline constexpr CellIndex no_cell = no_node;

/// A stretch of time in which a node or an edge exists, or in which an edge has a weight.
struct Spell {
  std::uint64_t item = 0;
  CellIndex start = no_cell;  ///< no_cell for no bound.
  CellIndex end = no_cell;
  bool excludes_start = false;
  bool excludes_end = false;
  std::optional<double> weight{};
};

/// What a reader found out about layers. Nodes are items of ListedGraph::add_node.
class ListedLayers {
 public:
  /// Throws BadLine for an empty text.
  CellIndex cell(std::string_view text, std::size_t line);
  /// For the next edge.
  void add_edge(std::string_view text, std::size_t line) {
    const bool as_before = !of_edges.empty() && texts()[of_edges.back()] == text;
    of_edges.push_back(as_before ? of_edges.back() : cell(text, line));
  }
  /// Adds the edges of a later part of the file.
  void append(const ListedLayers& later);

  [[nodiscard]] const TextList& texts() const { return cells_.texts(); }
  /// Where the cell first stood.
  [[nodiscard]] std::size_t line(CellIndex index) const { return lines_[index]; }

  /// For each listed edge, its cell; or, if there are spells, its item among them.
  Buffer<CellIndex> of_edges;
  /// Copies that need no edge. With no_cell, the node is in every layer.
  std::vector<std::pair<std::uint64_t, CellIndex>> copies;
  bool in_order = false;  ///< Whether the cells came in the order of their layers.
  bool has_spells = false;
  std::vector<Spell> node_spells;
  std::vector<Spell> edge_spells;

 private:
  TextTable cells_;
  std::vector<std::size_t> lines_;
};

}  // namespace spinodal::io
