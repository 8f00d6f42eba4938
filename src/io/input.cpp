#include "spinodal/input.hpp"

#include <algorithm>
#include <format>

#include "io/layers/slicing.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/head.hpp"
#include "io/tables/weights.hpp"

namespace spinodal {
namespace {

void check_options_fit(Format format, const InputOptions& options) {
  const bool has_columns = format == Format::edges || format == Format::ncol;
  const auto refuse = [&](std::string_view option) {
    throw UsageError(
        std::format("{} does not apply to the format {}", option, format_name(format)));
  };
  if (!options.columns.empty() && !has_columns) refuse("--columns");
  const bool has_attributes =
      io::is_among(format_name(format), "gml graphml gexf dot json gdf mpx");
  if (!options.weight.empty() && !has_columns && !has_attributes) refuse("--weight");
  if (options.wants_layers() && !has_columns && !has_attributes && format != Format::multiplex) {
    refuse(!options.layers.empty()   ? "--layers"
           : !options.slices.empty() ? "--slices"
                                     : "--window");
  }
  const bool has_own_layers = format == Format::mpx || format == Format::multiplex;
  if (const std::string name = io::lower_case(options.layer_column());
      has_own_layers && !name.empty() && !io::is_among(name, "layer layerid 1")) {
    throw UsageError(
        std::format("the format {} has its own layers, which are called 'layer', not {}",
                    format_name(format), io::shown(options.layer_column())));
  }
  if (options.header && !has_columns && format != Format::matrix && format != Format::adjlist &&
      format != Format::multiplex) {
    refuse(*options.header ? "--header" : "--no-header");
  }
}

/// Edge lists go by .graph too, and METIS has no mark to tell it by.
io::ListedGraph read_as_metis(io::TextStream& stream, const InputOptions& options) {
  try {
    return io::read_metis(stream, options);
  } catch (const io::BadLine& bad) {
    if (options.format) throw;
    io::fail(bad.line, "{}; if this is no METIS file, choose its format with --format", bad.what());
  }
}

/// Rows of a layer, two nodes and perhaps a weight, as muxViz and De Domenico's collection have
/// them.
io::ListedGraph read_multiplex(io::TextStream& stream, InputOptions options) {
  const io::TableHead head = io::split_head(stream);
  (options.wants_slices() ? options.slices : options.layers) = "1";
  options.columns = {"2", "3"};
  if (io::usual_width(head.rows) > 3) options.columns.emplace_back("4");
  io::ListedGraph listed = io::read_table(stream, Format::edges, options);
  listed.report.format = Format::multiplex;
  return listed;
}

/// Those files have no mark but their name. Whoever chooses their columns reads them as tables.
bool is_named_multiplex(const std::string& path, const io::TextStream& stream,
                        const InputOptions& options) {
  if (!io::lower_case(path.substr(path.rfind('/') + 1)).contains("multiplex.edges") ||
      !options.columns.empty() || !options.weight.empty()) {
    return false;
  }
  const io::TableHead head = io::split_head(stream);
  if (head.rows.empty() || !std::ranges::all_of(head.rows.back().cells, io::looks_numeric))
    return false;
  const std::size_t width = io::usual_width(head.rows);
  if (width == 3) {
    io::fail(head.rows[0].line,
             "cannot tell whether the rows start with a layer or end with a weight; pass --format "
             "multiplex or --format edges");
  }
  return width == 4;
}

io::ListedGraph read_listed(io::TextStream& stream, Format format, const InputOptions& options) {
  check_options_fit(format, options);
  if (std::optional<io::DeclaredGraph> declared = io::read_declared(stream, format, options)) {
    declared->report().format = format;
    return std::move(*declared).into_listed();
  }
  switch (format) {
    case Format::matrix:
      return io::read_matrix(stream, options);
    case Format::matrix_market:
      return io::read_matrix_market(stream, options);
    case Format::metis:
      return read_as_metis(stream, options);
    case Format::lgl:
      return io::read_lgl(stream, options);
    case Format::sif:
      return io::read_sif(stream, options);
    case Format::adjlist:
      return io::read_adjacency_list(stream, options);
    case Format::multiplex:
      return read_multiplex(stream, options);
    case Format::dl:
      return io::read_dl(stream, options);
    default:
      return io::read_table(stream, format, options);
  }
}

io::ListedGraph read_file(const std::string& path, const InputOptions& options) {
  io::TextStream stream(path, options.checksum);
  const Format format = options.format ? *options.format
                        : is_named_multiplex(path, stream, options)
                            ? Format::multiplex
                            : io::guess_format(path, stream);
  io::ListedGraph listed = read_listed(stream, format, options);
  listed.report.checksum = stream.finish_checksum();
  return listed;
}

Network finish_with_extra_nodes(io::ListedGraph listed, const InputOptions& options) {
  const std::array declared{listed.nodes[0].size(), listed.nodes[1].size()};
  if (!options.nodes_file.empty()) io::read_extra_nodes(options, listed);
  for (std::size_t side = 0; listed.layers && side < 2; ++side) {
    for (std::size_t place = declared[side]; place < listed.nodes[side].size(); ++place) {
      listed.layers->copies.emplace_back(2 * place + side, io::no_cell);
    }
  }
  return io::finish(std::move(listed), options);
}

/// The edges' own kind is what a file's declaration would be, except that undirected says nothing.
io::ListedGraph listed_from_memory(std::span<const std::string> names, EdgeList edges,
                                   const InputOptions& options) {
  const bool has_sides = edges.kind == GraphKind::bipartite;
  edges.node_count = static_cast<NodeId>(names.size());
  edges.validate();
  io::ListedGraph listed;
  listed.settle_kind(edges.kind == GraphKind::undirected ? std::nullopt : std::optional(edges.kind),
                     options);
  if (!edges.weights.empty()) listed.report.weight = "weights";

  std::vector<io::NameCode> codes;
  std::array<io::TextTable, 2> seen;
  for (std::size_t node = 0; node < names.size(); ++node) {
    const std::size_t side = has_sides && edges.sides[node] != 0 ? 1 : 0;
    if (seen[side].add(names[node]) != listed.nodes[side].size()) {
      io::fail(0, "two nodes are called {}", io::shown(names[node]));
    }
    codes.push_back(listed.names.code(names[node]));
    listed.nodes[side].push_back(codes.back());
  }
  if (listed.bipartite() && !has_sides) {
    // As in a table, the ends give the sides; only nodes without an edge need declaring.
    for (const NodeId node : edges.to) listed.nodes[0][node] = no_node;
    std::erase(listed.nodes[0], no_node);
  }
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    if (has_sides && edges.sides[edges.from[edge]] != 0)
      std::swap(edges.from[edge], edges.to[edge]);
    edges.from[edge] = codes[edges.from[edge]];
    edges.to[edge] = codes[edges.to[edge]];
  }
  edges.kind = listed.edges.kind;
  edges.sides.clear();
  listed.edges = std::move(edges);
  return listed;
}

io::ListedLayers listed_layers(const EdgeLayers& given, std::size_t edge_count) {
  io::ListedLayers layers;
  layers.in_order = given.in_order;
  std::vector<io::CellIndex> cells;
  cells.reserve(given.names.size());
  for (const std::string& name : given.names) cells.push_back(layers.cell(name, 0));
  if (given.of_edges.size() != edge_count) io::fail(0, "each edge must have a layer");
  const auto cell = [&](std::uint32_t index) {
    if (index >= cells.size()) io::fail(0, "there is no layer at index {}", index);
    return cells[index];
  };
  for (const std::uint32_t index : given.of_edges) layers.of_edges.push_back(cell(index));
  for (const auto& [node, index] : given.copies) layers.copies.emplace_back(node, cell(index));
  return layers;
}

/// Turns the nodes of the copies into items of the listed graph.
void declare_copies(io::ListedLayers& layers, std::span<const std::string> names,
                    const std::vector<std::uint8_t>& sides, io::ListedGraph& listed) {
  for (auto& [node, cell] : layers.copies) {
    if (node >= names.size()) io::fail(0, "a copy names a node that the graph does not have");
    node =
        listed.add_node(listed.names.code(names[node]), !sides.empty() && sides[node] != 0 ? 1 : 0);
  }
}

void check_options_fit_memory(const InputOptions& options) {
  io::check_input_options(options);
  if (options.format || options.header || !options.columns.empty()) {
    throw UsageError("a format, a header and columns apply only to a file");
  }
}

}  // namespace

void io::check_input_options(const InputOptions& options) {
  const std::vector<std::string>& columns = options.columns;
  if (!columns.empty() && (columns.size() < 2 || columns.size() > 3 || columns[0] == columns[1])) {
    throw UsageError("--columns takes two different columns and perhaps a third: FROM,TO[,WEIGHT]");
  }
  if (columns.size() == 3 && !options.weight.empty()) {
    throw UsageError("--weight does not apply when --columns names the weight");
  }
  if (options.bipartite && options.directed == true) {
    throw UsageError("--directed does not apply to a --bipartite graph");
  }
  if (!options.layers.empty() && options.wants_slices()) {
    throw UsageError("--layers have no order, so --slices and --window do not go with them");
  }
  if (!options.window.empty()) check_window(options.window);
}

std::optional<io::DeclaredGraph> io::read_declared(TextStream& stream, Format format,
                                                   const InputOptions& options) {
  switch (format) {
    case Format::pajek:
      return read_pajek(stream, options);
    case Format::gml:
      return read_gml(stream, options);
    case Format::graphml:
      return read_graphml(stream, options);
    case Format::gexf:
      return read_gexf(stream, options);
    case Format::dot:
      return read_dot(stream, options);
    case Format::gdf:
      return read_gdf(stream, options);
    case Format::mpx:
      return read_mpx(stream, options);
    case Format::json:
      return read_node_link(stream, options);
    default:
      return std::nullopt;
  }
}

NodeId Network::find(std::string_view name, std::optional<int> side) const {
  const NodeNames& sorted = distinct_names();
  const auto in_graph = [&, layers = graph.layers()](NodeId node) {
    if (layers == nullptr) return node;
    return node < layers->node_count() && !layers->copies_of(node).empty()
               ? layers->copies_of(node).front()
               : no_node;
  };
  const NodeId place = sorted.find(name);
  if (place == no_node || graph.kind() != GraphKind::bipartite) return in_graph(place);
  NodeId first = in_graph(place);
  NodeId second =
      place + 1 < sorted.size() && sorted[place + 1] == name ? in_graph(place + 1) : no_node;
  if (first == no_node) std::swap(first, second);
  const bool shared = second != no_node;
  if (shared && !side) {
    throw InputError(
        std::format("both sides have a node {}, so its side is needed", io::shown(name)));
  }
  return !side || first == no_node || graph.side(first) == *side ? first : second;
}

Network read_network(const std::string& path, const InputOptions& options) {
  io::check_input_options(options);
  return io::blaming_file(
      path, [&] { return finish_with_extra_nodes(read_file(path, options), options); });
}

Network make_network(std::span<const std::string> names, EdgeList edges,
                     const InputOptions& options) {
  check_options_fit_memory(options);
  if (options.wants_layers()) throw UsageError("these edges have no layers or times");
  return io::blaming_no_file([&] {
    return finish_with_extra_nodes(listed_from_memory(names, std::move(edges), options), options);
  });
}

Network make_layered_network(std::span<const std::string> names, EdgeList edges,
                             const EdgeLayers& layers, const InputOptions& options) {
  check_options_fit_memory(options);
  return io::blaming_no_file([&] {
    io::ListedLayers cells = listed_layers(layers, edges.from.size());
    std::vector<std::uint8_t> sides = edges.sides;
    if (edges.kind != GraphKind::bipartite) sides.clear();
    if (sides.empty() && options.bipartite) {
      sides.resize(names.size());
      for (const NodeId node : edges.to) {
        if (node < sides.size()) sides[node] = 1;
      }
    }
    io::ListedGraph listed = listed_from_memory(names, std::move(edges), options);
    declare_copies(cells, names, sides, listed);
    listed.layers = std::move(cells);
    return finish_with_extra_nodes(std::move(listed), options);
  });
}

}  // namespace spinodal
