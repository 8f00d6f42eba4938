// GraphML, GML and DOT. Nodes have their numbers as ids and their names as labels, because the two
// sides of a bipartite graph may share a name.

#include <algorithm>
#include <format>
#include <iterator>

#include "io/stream/text.hpp"
#include "io/stream/unicode.hpp"
#include "io/write/writing.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

/// The label, the side if the graph has two, and the caller's columns.
Table node_attributes(const Network& network, const Table& given) {
  const Graph& graph = network.graph;
  const bool bipartite = graph.kind() == GraphKind::bipartite;
  Table attributes;
  attributes.add("label", network.names);
  if (bipartite) {
    Table::Integers sides(graph.node_count());
    for (NodeId node = 0; node < sides.size(); ++node) sides[node] = graph.side(node);
    attributes.add("bipartite", std::move(sides));
  }
  for (const auto& [name, cells] : given.columns()) {
    if (!std::holds_alternative<NodeNames>(cells)) attributes.add(name, cells);
  }
  return attributes;
}

/// Writes a line a node: the opening, append(out, column, value) for each defined value, the
/// closing.
template <class Append>
void write_nodes(OutputFile& file, const Table& attributes, std::string_view before_id,
                 std::string_view after_id, std::string_view closing, Append append) {
  io::write_in_order(file, attributes.row_count(), 2, [&](std::string& out, std::size_t node) {
    out += before_id;
    append_integer(out, static_cast<std::int64_t>(node));
    out += after_id;
    for (const Table::Column& column : attributes.columns()) {
      std::string value;
      if (io::append_cell(value, column.cells, node)) append(out, column, value);
    }
    out += closing;
  });
}

std::string_view graphml_type(const Table::Cells& cells) {
  if (std::holds_alternative<Table::Integers>(cells)) return "int";
  if (std::holds_alternative<Table::Reals>(cells)) return "double";
  return io::holds_text(cells) ? "string" : "boolean";
}

void write_graphml(const Graph& graph, const Table& attributes, OutputFile& file) {
  const bool weighted = io::has_weights(graph);
  std::string head =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  const auto add_key = [&](std::string_view owner, std::string_view name, std::string_view type) {
    head += std::format("  <key id=\"{1}\" for=\"{0}\" attr.name=\"{1}\" attr.type=\"{2}\"/>\n",
                        owner, io::with_entities(name), type);
  };
  for (const auto& [name, cells] : attributes.columns()) add_key("node", name, graphml_type(cells));
  if (weighted) add_key("edge", "weight", "double");
  file.write(head + std::format("  <graph edgedefault=\"{}\">\n",
                                graph.kind() == GraphKind::directed ? "directed" : "undirected"));
  write_nodes(file, attributes, "    <node id=\"n", "\">", "</node>\n",
              [](std::string& out, const Table::Column& column, const std::string& value) {
                out += std::format("<data key=\"{}\">{}</data>", io::with_entities(column.name),
                                   io::with_entities(value));
              });
  io::write_each_edge(file, graph, [&](std::string& out, NodeId from, NodeId to, double weight) {
    std::format_to(std::back_inserter(out), R"(    <edge source="n{}" target="n{}")", from, to);
    out += weighted ? std::format("><data key=\"weight\">{}</data></edge>\n", real_text(weight))
                    : "/>\n";
  });
  file.write("  </graph>\n</graphml>\n");
}

/// GML wants a decimal point before an exponent, and in any number past 32 bits.
std::string gml_real(std::string digits) {
  if (digits.find('.') == std::string::npos) {
    digits.insert(std::min(digits.find('e'), digits.size()), ".0");
  }
  return digits;
}

std::string gml_value(const Table::Cells& cells, const std::string& value) {
  if (io::holds_text(cells)) return '"' + io::with_entities(value) + '"';
  if (std::holds_alternative<Table::Booleans>(cells)) return value == "true" ? "1" : "0";
  return std::holds_alternative<Table::Reals>(cells) ? gml_real(value) : value;
}

void write_gml(const Graph& graph, const Table& attributes, OutputFile& file) {
  const bool weighted = io::has_weights(graph);
  file.write(std::format("graph [\n  directed {:d}\n", graph.kind() == GraphKind::directed));
  write_nodes(file, attributes, "  node [ id ", "", " ]\n",
              [](std::string& out, const Table::Column& column, const std::string& value) {
                out += std::format(" {} {}", column.name, gml_value(column.cells, value));
              });
  io::write_each_edge(file, graph, [&](std::string& out, NodeId from, NodeId to, double weight) {
    std::format_to(std::back_inserter(out), "  edge [ source {} target {}", from, to);
    if (weighted) out += " weight " + gml_real(real_text(weight));
    out += " ]\n";
  });
  file.write("]\n");
}

/// Graphviz gives backslashes and entities a meaning inside labels.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte;
    if (byte == '&') quoted += "amp;";
  }
  return quoted + '"';
}

void write_dot(const Graph& graph, const Table& attributes, OutputFile& file) {
  const bool weighted = io::has_weights(graph);
  const bool directed = graph.kind() == GraphKind::directed;
  file.write(directed ? "digraph {\n" : "graph {\n");
  write_nodes(file, attributes, "  ", " [", "];\n",
              [](std::string& out, const Table::Column& column, const std::string& value) {
                out += std::format("{}{}={}", out.back() == '[' ? "" : ", ", column.name,
                                   dot_string(value));
              });
  io::write_each_edge(file, graph, [&](std::string& out, NodeId from, NodeId to, double weight) {
    std::format_to(std::back_inserter(out), "  {} {} {}", from, directed ? "->" : "--", to);
    out += weighted ? std::format(" [weight=\"{}\"];\n", real_text(weight)) : ";\n";
  });
  file.write("}\n");
}

}  // namespace

bool is_graph_file(const OutputFile& file) {
  return io::is_among(file.extension(), ".graphml .gml .dot .gv");
}

void write_graph(const Network& network, const Table& attributes, OutputFile& file) {
  if (!is_graph_file(file)) throw UsageError("a graph is written as .graphml, .gml or .dot");
  const Table all = node_attributes(network, attributes);
  if (file.extension() == ".graphml") return write_graphml(network.graph, all, file);
  if (file.extension() == ".gml") return write_gml(network.graph, all, file);
  write_dot(network.graph, all, file);
}

}  // namespace spinodal
