// GraphML, GML and DOT. Nodes have their numbers as ids and their names as labels, because the two
// sides of a bipartite graph may share a name.

#include <algorithm>
#include <format>
#include <ranges>

#include "io/stream/text.hpp"
#include "io/stream/unicode.hpp"
#include "io/write/graph_fields.hpp"
#include "io/write/writing.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

using ValueType = Attributes::Type;

/// How one attribute is spelled: its value goes between `opening` and the format's closing.
struct Field {
  std::string key;
  ValueType type;
  std::string id{};  ///< GraphML refers to a key by this.
  std::string opening{};
};

/// The text around a node's id and its list of values.
struct NodeSyntax {
  std::string_view before, after, closing;
};

/// Likewise for an edge. One without values ends with `bare_closing` in place of the last two.
struct EdgeSyntax {
  std::string_view before, between, after, closing, bare_closing;
};

struct GraphmlSyntax {
  static constexpr bool plain_keys = false;
  static constexpr NodeSyntax node{"    <node id=\"n", "\">", "</node>\n"};
  static constexpr std::string_view separator{};
  static constexpr std::string_view closing = "</data>";
  static constexpr std::string_view tail = "  </graph>\n</graphml>\n";

  static std::string escaped(std::string_view text) {
    std::string out;
    append_text(out, text);
    return out;
  }
  static std::string head(std::span<const Field> nodes, std::span<const Field> edges,
                          bool directed) {
    std::string text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    constexpr std::array types{"string", "long", "double", "boolean"};
    for (const auto& [owner, fields] : {std::pair("node", nodes), std::pair("edge", edges)}) {
      for (const Field& field : fields) {
        if (field.key.empty()) continue;
        // Our own counts fit in 32 bits, but those of the input need not.
        const bool small = field.type == ValueType::integer && field.id == field.key;
        text += std::format("  <key id=\"{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\"/>\n",
                            escaped(field.id), owner, escaped(field.key),
                            small ? "int" : types.at(std::to_underlying(field.type)));
      }
    }
    return text +
           std::format("  <graph edgedefault=\"{}\">\n", directed ? "directed" : "undirected");
  }
  static std::string opening(const Field& field) {
    return std::format("<data key=\"{}\">", escaped(field.id));
  }
  static EdgeSyntax edge(bool /*directed*/) {
    return {"    <edge source=\"n", "\" target=\"n", "\">", "</edge>\n", "\"/>\n"};
  }
  static void append_text(std::string& out, std::string_view text) {
    io::append_with_entities(out, text, true);
  }
  static void append_number(std::string& out, double number) { append_real(out, number); }
  static std::string_view boolean(bool value) { return value ? "true" : "false"; }
};

struct GmlSyntax {
  static constexpr bool plain_keys = true;
  static constexpr NodeSyntax node{"  node [ id ", "", " ]\n"};
  static constexpr std::string_view separator{};
  static constexpr std::string_view closing{};
  static constexpr std::string_view tail = "]\n";

  static std::string head(std::span<const Field>, std::span<const Field>, bool directed) {
    return std::format("graph [\n  directed {:d}\n", directed);
  }
  static std::string opening(const Field& field) { return std::format(" {} ", field.key); }
  static EdgeSyntax edge(bool /*directed*/) {
    return {"  edge [ source ", " target ", "", " ]\n", " ]\n"};
  }
  static void append_text(std::string& out, std::string_view text) {
    out += '"';
    io::append_with_entities(out, text, false);
    out += '"';
  }
  /// GML wants a decimal point before an exponent, and in any number past 32 bits.
  static void append_number(std::string& out, double number) {
    const std::size_t start = out.size();
    append_real(out, number);
    if (out.find('.', start) == std::string::npos)
      out.insert(std::min(out.find('e', start), out.size()), ".0");
  }
  static std::string_view boolean(bool value) { return value ? "1" : "0"; }
};

struct DotSyntax {
  static constexpr bool plain_keys = false;
  static constexpr NodeSyntax node{"  ", " [", "];\n"};
  static constexpr std::string_view separator = ", ";
  static constexpr std::string_view closing = "\"";
  static constexpr std::string_view tail = "}\n";

  static std::string head(std::span<const Field>, std::span<const Field>, bool directed) {
    return directed ? "digraph {\n" : "graph {\n";
  }
  /// A key of the input may be any text, even a keyword.
  static std::string opening(const Field& field) {
    if (field.id == field.key) return field.key + "=\"";
    std::string text = "\"";
    append_text(text, field.key);
    return text + "\"=\"";
  }
  static EdgeSyntax edge(bool directed) {
    return {"  ", directed ? " -> " : " -- ", " [", "];\n", ";\n"};
  }
  /// Graphviz gives backslashes and entities a meaning inside labels.
  static void append_text(std::string& out, std::string_view text) {
    for (const char byte : text) {
      if (byte == '"' || byte == '\\') out += '\\';
      out += byte;
      if (byte == '&') out += "amp;";
    }
  }
  static void append_number(std::string& out, double number) { append_real(out, number); }
  static std::string_view boolean(bool value) { return value ? "true" : "false"; }
};

ValueType type_of_cells(const Table::Cells& cells) {
  if (std::holds_alternative<Table::Integers>(cells)) return ValueType::integer;
  if (std::holds_alternative<Table::Reals>(cells)) return ValueType::real;
  return io::holds_text(cells) ? ValueType::text : ValueType::boolean;
}

template <class Syntax>
class GraphWriter {
 public:
  GraphWriter(const Network& network, const Table& columns)
      : network_(network), fields_(io::graph_fields(network, columns, Syntax::plain_keys)) {
    add_carried(node_fields_, fields_.node_keys, network.node_attributes, "input_node_");
    add_carried(edge_fields_, fields_.edge_keys, network.edge_attributes, "input_edge_");
    for (const auto& [name, cells] : fields_.own.columns())
      add(node_fields_, {name, type_of_cells(cells), name});
    if (fields_.weighted) add(edge_fields_, {"weight", ValueType::real, "weight"});
  }

  void write(OutputFile& file) const {
    const Graph& graph = network_.graph;
    const bool directed = graph.kind() == GraphKind::directed;
    file.write(Syntax::head(node_fields_, edge_fields_, directed));
    io::write_in_order(file, graph.node_count(), 2,
                       [&](std::string& out, std::size_t node) { append_node(out, node); });
    const auto [before, between, after, closing, bare_closing] = Syntax::edge(directed);
    io::write_each_edge(file, graph, [&](std::string& out, NodeId from, NodeId to, double weight) {
      append_integer(out += before, from);
      append_integer(out += between, to);
      const auto entries = entries_of(network_.edge_attributes, Attributes::edge_item(from, to));
      if (!fields_.weighted && entries.empty()) return void(out += bare_closing);
      const std::size_t start = (out += after).size();
      if (fields_.weighted) {
        Syntax::append_number(out += edge_fields_.back().opening, weight);
        out += Syntax::closing;
      }
      for (const std::size_t entry : entries)
        append_entry(out, start, edge_fields_, network_.edge_attributes, entry);
      out += closing;
    });
    file.write(Syntax::tail);
  }

 private:
  static void add(std::vector<Field>& fields, Field field) {
    field.opening = Syntax::opening(field);
    fields.push_back(std::move(field));
  }

  static void add_carried(std::vector<Field>& fields, const std::vector<std::string>& keys,
                          const Attributes& attributes, std::string_view id_prefix) {
    for (std::size_t key = 0; key < keys.size(); ++key)
      add(fields, {keys[key], attributes.keys[key].type, std::format("{}{}", id_prefix, key)});
  }

  static auto entries_of(const Attributes& attributes, std::uint64_t item) {
    const auto found =
        std::ranges::equal_range(attributes.entries, item, {}, &Attributes::Entry::item);
    const auto first = static_cast<std::size_t>(found.begin() - attributes.entries.begin());
    return std::views::iota(first, first + found.size());
  }

  /// The list of this item's values began at `start`.
  static void append_value(std::string& out, std::size_t start, const Field& field,
                           std::string_view value) {
    if (field.key.empty() || (field.type != ValueType::text && io::is_missing_number(value)))
      return;
    if (out.size() > start) out += Syntax::separator;
    out += field.opening;
    switch (field.type) {
      case ValueType::text:
        Syntax::append_text(out, value);
        break;
      case ValueType::integer:
        out += value;
        break;
      case ValueType::real:
        Syntax::append_number(out, io::to_real(value).value_or(0));
        break;
      case ValueType::boolean:
        out += Syntax::boolean(io::lower_letter(value[0]) == 't');
    }
    out += Syntax::closing;
  }

  static void append_entry(std::string& out, std::size_t start, const std::vector<Field>& fields,
                           const Attributes& attributes, std::size_t entry) {
    append_value(out, start, fields[attributes.entries[entry].key], attributes.values[entry]);
  }

  void append_node(std::string& out, std::size_t node) const {
    append_integer(out += Syntax::node.before, static_cast<std::int64_t>(node));
    const std::size_t start = (out += Syntax::node.after).size();
    std::string value;
    const auto own_fields = std::span(node_fields_).subspan(fields_.node_keys.size());
    for (const auto& [field, column] : std::views::zip(own_fields, fields_.own.columns())) {
      value.clear();
      if (io::append_cell(value, column.cells, node)) append_value(out, start, field, value);
    }
    for (const std::size_t entry : entries_of(network_.node_attributes, node))
      append_entry(out, start, node_fields_, network_.node_attributes, entry);
    out += Syntax::node.closing;
  }

  const Network& network_;
  io::GraphFields fields_;
  /// First those of the input, by key, and then our own.
  std::vector<Field> node_fields_;
  std::vector<Field> edge_fields_;
};

/// Why a file with that extension would not give the name back; empty if it would.
std::string_view obstacle_to_name(std::string_view name, std::string_view extension) {
  if (name.empty()) return "it is empty";
  if (name.contains('\r') || name.contains('\0'))
    return "it holds a carriage return or a zero byte";
  if (extension != ".graphml" && extension != ".gml") return {};
  if (!io::is_utf8(name)) return "it is not UTF-8; convert the input to UTF-8, or write a table";
  if (extension == ".graphml" && (!io::is_xml_text(name) || name.starts_with('\n')))
    return "it holds a character that GraphML cannot; write .gml or a table";
  return {};
}

}  // namespace

bool is_graph_file(const OutputFile& file) {
  return io::is_among(file.extension(), ".graphml .gml .dot .gv");
}

void check_names_survive(const NodeNames& names, const OutputFile& file) {
  const std::string extension = file.extension();
  for (NodeId node = 0; node < names.size(); ++node) {
    const std::string_view obstacle = obstacle_to_name(names[node], extension);
    if (obstacle.empty()) continue;
    throw OutputError(std::format("the name {} cannot be written {}: {}", io::shown(names[node]),
                                  is_graph_file(file) ? "as " + extension : "to a table",
                                  obstacle));
  }
}

void write_graph(const Network& network, const Table& attributes, OutputFile& file) {
  if (!is_graph_file(file)) throw UsageError("a graph is written as .graphml, .gml or .dot");
  if (network.graph.layers() != nullptr) throw UsageError("a graph file cannot hold layers");
  check_names_survive(network.names, file);
  if (file.extension() == ".graphml")
    return GraphWriter<GraphmlSyntax>(network, attributes).write(file);
  if (file.extension() == ".gml") return GraphWriter<GmlSyntax>(network, attributes).write(file);
  GraphWriter<DotSyntax>(network, attributes).write(file);
}

}  // namespace spinodal
