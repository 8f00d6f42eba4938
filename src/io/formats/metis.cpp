// METIS: "nodes edges [format [weights a node]]", then a line a node that lists its neighbours. The
// format's three digits say whether there are node sizes, node weights and edge weights.
#include <format>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/symmetry.hpp"
#include "io/tables/weights.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

struct MetisHeader {
  std::uint32_t nodes = 0;
  std::uint64_t edges = 0;
  std::uint64_t node_fields = 0;
  bool weighted = false;
  std::size_t line = 0;
};

MetisHeader metis_header(std::string_view text, std::size_t line) {
  const std::uint32_t nodes = node_count_on_line(take_word(text), line);
  const auto edges = to_count(take_word(text));
  const auto count_or = [&](std::uint64_t fallback) {
    const std::string_view word = take_word(text);
    return word.empty() ? fallback : to_count(word);
  };
  const auto format = count_or(0);
  const auto node_weights = count_or(1);
  if (!edges || !format || !node_weights ||
      !is_among(std::to_string(*format), "0 1 10 11 100 101 110 111")) {
    fail(line, "expected a METIS header: nodes, edges, and perhaps a format such as 001");
  }
  // METIS takes a count of 0 weights a node for 1.
  const std::uint64_t weights_each = std::max<std::uint64_t>(*node_weights, 1);
  return {nodes, *edges, *format / 100 + *format / 10 % 10 * weights_each, *format % 10 == 1, line};
}

void read_neighbours(std::string_view text, std::size_t line, NameCode node,
                     const MetisHeader& header, EdgeList& edges) {
  for (std::uint64_t field = 0; field < header.node_fields; ++field) {
    if (take_word(text).empty()) fail(line, "the node's size or weight is missing");
  }
  for (std::string_view word; !(word = take_word(text)).empty();) {
    const NameCode other = node_number_on_line(word, header.nodes, line);
    edges.add(node, other, header.weighted ? weight_on_line(take_word(text), line) : 1);
  }
}

void check_metis_counts(const MetisHeader& header, std::size_t nodes, const EdgeList& edges) {
  const std::size_t entries = edges.from.size();
  std::size_t loops = 0;
  for (std::size_t edge = 0; edge < entries; ++edge) {
    loops += edges.from[edge] == edges.to[edge] ? 1U : 0U;
  }
  // Writers differ on whether a loop counts once or twice. Editors drop empty lines at the end.
  const bool edges_agree = header.edges == entries / 2 || header.edges == (entries + loops) / 2;
  if (!edges_agree || (nodes < header.nodes && header.node_fields > 0)) {
    fail(header.line, "the header promises {} nodes and {} edges, but the file has {} and {}",
         header.nodes, header.edges, nodes, (entries + loops) / 2);
  }
}

/// Each edge stands on the lines of both its ends, and a loop may stand twice on its line.
void drop_second_mentions(EdgeList& edges) {
  NodeId open_loop = no_node;
  keep_edges(edges, [&](NodeId from, NodeId to) {
    if (from == to) open_loop = open_loop == from ? no_node : from;
    return from < to || (from == to && open_loop != no_node);
  });
}

}  // namespace

ListedGraph read_metis(TextStream& stream, const InputOptions& options) {
  if (options.bipartite) throw UsageError("--bipartite does not apply to a METIS file");
  ListedGraph listed;
  listed.report.format = Format::metis;
  listed.settle_kind(GraphKind::undirected, options);
  std::optional<MetisHeader> header;
  std::vector<std::size_t> node_lines;
  for (LineReader lines(stream); lines.next();) {
    const auto node = static_cast<NameCode>(node_lines.size());
    const std::string_view text = trimmed(lines.line());
    // Between the header and the last node, an empty line is a node without neighbours.
    if (text.starts_with('%') || (text.empty() && (!header || node == header->nodes))) {
      ++listed.report.skipped_rows;
    } else if (!header) {
      header = metis_header(text, lines.number());
    } else {
      if (node == header->nodes) fail(lines.number(), "the header promises only {} nodes", node);
      node_lines.push_back(lines.number());
      read_neighbours(text, lines.number(), node + 1, *header, listed.edges);
    }
  }
  if (!header) return listed;

  check_metis_counts(*header, node_lines.size(), listed.edges);
  if (!equals_its_transpose(listed.edges)) {
    const auto [from, to, weight] = first_unmirrored(listed.edges);
    fail(node_lines[from - 1], "node {0} lists {1}{2}, but node {1} does not list {0}{2}", from, to,
         header->weighted ? std::format(" with weight {}", real_text(weight)) : "");
  }
  drop_second_mentions(listed.edges);
  if (header->weighted) listed.report.weight = "edge weights";
  listed.add_numbered_nodes(header->nodes, 0, header->line);
  return listed;
}

}  // namespace spinodal::io
