// What the writers of tables and graphs share.
#pragma once

#include <functional>
#include <string>

#include "spinodal/output.hpp"

namespace spinodal::io {

/// Appends a cell as it is, without quotes. Returns false, appending nothing, if it is undefined.
bool append_cell(std::string& out, const Table::Cells& cells, std::size_t row);

inline bool holds_text(const Table::Cells& cells) {
  return std::holds_alternative<Table::Texts>(cells) || std::holds_alternative<NodeNames>(cells);
}

/// Calls append(out, index) on all threads, and writes the text in order of index. An item makes
/// about `lines_each` lines.
void write_in_order(OutputFile& file, std::size_t count, std::size_t lines_each,
                    const std::function<void(std::string&, std::size_t)>& append);

/// Likewise with append(out, from, to, weight), for the edges in the order of for_each_edge.
template <class Append>
void write_each_edge(OutputFile& file, const Graph& graph, Append append) {
  const std::size_t lines_each = graph.edge_count() / (graph.node_count() + 1);
  write_in_order(file, graph.node_count(), lines_each, [&](std::string& out, std::size_t node) {
    graph.for_each_edge_from(static_cast<NodeId>(node), [&](NodeId from, NodeId to, double weight) {
      append(out, from, to, weight);
    });
  });
}

/// Whether any edge or loop weighs other than 1.
bool has_weights(const Graph& graph);

}  // namespace spinodal::io
