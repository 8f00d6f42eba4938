// Reading graphs, and tables that label their nodes. docs/input.md gives the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spinodal/graph.hpp"
#include "spinodal/names.hpp"

namespace spinodal {

enum class Format {
  edges,
  matrix,
  metis,
  matrix_market,
  pajek,
  gml,
  graphml,
  gexf,
  dot,
  ncol,
  lgl,
  sif,
  json,
  gdf,
  dl,
  adjlist,
  multiplex,
  mpx
};

/// The words that --format takes, in the order of the enumeration.
std::span<const std::string_view> format_names();
std::string_view format_name(Format format);
/// Throws UsageError, listing the words.
Format parse_format(std::string_view word);

/// Attributes cost memory, so they are kept only on request.
enum class KeptAttributes { none, nodes, all };

/// The CRC-32 of a file's bytes as they were read, before any decompression.
struct Checksum {
  std::uint32_t crc = 0;
  std::uint64_t size = 0;

  /// Makes this the checksum of these bytes followed by those.
  void append(const Checksum& next);
};

/// What is not set comes from the file.
struct InputOptions {
  std::optional<Format> format{};
  std::vector<std::string> columns{};  ///< From, to and perhaps weight: names, or numbers from 1.
  std::optional<bool> header{};
  bool unweighted = false;  ///< Keeps only the sign of each weight.
  std::optional<bool> directed{};
  bool bipartite = false;
  Duplicates duplicates = Duplicates::sum;
  std::string nodes_file{};  ///< Lists further nodes, which need have no edge.
  bool largest_component = false;
  std::string weight{};  ///< The column or edge attribute that holds the weights.
  KeptAttributes attributes = KeptAttributes::none;
  bool checksum = false;  ///< Fills the checksums of the report.
  /// The column or edge attribute that holds each edge's layer, or else its time. For a format that
  /// has layers or times of its own, any name will do.
  std::string layers{};
  std::string slices{};
  std::string window{};  ///< Bins the times: a number, perhaps with a unit, as in "15m" or "1mo".

  [[nodiscard]] bool wants_slices() const { return !slices.empty() || !window.empty(); }
  [[nodiscard]] bool wants_layers() const { return !layers.empty() || wants_slices(); }
  [[nodiscard]] const std::string& layer_column() const { return layers.empty() ? slices : layers; }
};

/// What was taken, skipped, merged or assumed.
struct InputReport {
  Format format = Format::edges;
  std::vector<std::string> header{};  ///< Empty when no row was taken as the header.
  std::string weight{};               ///< The column or attribute of the weights; empty for none.
  GraphKind kind = GraphKind::undirected;
  bool kind_from_file = false;   ///< The file declared it; otherwise an option or the default did.
  bool both_directions = false;  ///< Every edge was listed once each way, and counts once.
  std::size_t listed_edges = 0;  ///< Before merging.
  std::size_t loops = 0;
  std::size_t merged_repeats = 0;
  std::size_t zero_weights = 0;   ///< Pairs left unlinked because their weight is 0.
  std::size_t skipped_rows = 0;   ///< Comments, titles and empty rows.
  std::size_t dropped_nodes = 0;  ///< Outside the largest component.
  std::size_t dropped_edges = 0;
  std::vector<std::string> notes{};  ///< Other assumptions, a phrase each.
  Checksum checksum{};               ///< Of the graph file.
  Checksum nodes_checksum{};         ///< Of InputOptions::nodes_file.
  std::string layer{};               ///< The column of the layers; empty for none.
};

/// What a file says about its nodes or edges, besides the graph. Any value may be missing.
struct Attributes {
  enum class Type { text, integer, real, boolean };
  struct Key {
    std::string name;
    Type type = Type::text;
  };
  struct Entry {
    std::uint64_t item;  ///< A node, or the edge_item() of an edge.
    std::uint32_t key;
  };

  /// The ends come in the order that Graph::for_each_edge gives them.
  static std::uint64_t edge_item(NodeId from, NodeId to) { return std::uint64_t{from} << 32 | to; }

  std::vector<Key> keys{};
  std::vector<Entry> entries{};  ///< Sorted by item, and then by key.
  TextList values{};             ///< One for each entry.
};

/// A graph whose nodes are numbered in natural order of their names.
///
/// With layers, the graph's nodes are copies, in that order within each layer. `names` then has a
/// name for each copy, and a node's attributes are on its first copy. Edges have none.
struct Network {
  Graph graph;
  NodeNames names;
  InputReport report{};
  Attributes node_attributes{};  ///< Empty unless InputOptions::attributes asks for them.
  Attributes edge_attributes{};
  NodeNames
      dropped_names{};  ///< Of the nodes outside the largest component, if that was asked for.
  /// With layers only: for the numbers that Layers gives to nodes, and to layers.
  NodeNames node_names{};
  TextList layer_names{};

  /// Each node's name once, in natural order, whether or not there are layers.
  [[nodiscard]] const NodeNames& distinct_names() const {
    return graph.layers() != nullptr ? node_names : names;
  }
  /// The node of that name, or its first copy, or no_node. In a bipartite graph a side picks
  /// between two nodes that share the name; without one, a shared name throws InputError.
  [[nodiscard]] NodeId find(std::string_view name, std::optional<int> side = {}) const;
};

/// Reads a file, or standard input for "-", on the threads of the enclosing with_threads. Throws
/// InputError for a bad file and UsageError for an option that does not apply to it.
Network read_network(const std::string& path, const InputOptions& options = {});

/// Applies the same rules to edges in memory; node i is called names[i]. Throws InputError when
/// two nodes of one side share a name, and UsageError for options that only a file can take.
Network make_network(std::span<const std::string> names, EdgeList edges,
                     const InputOptions& options = {});

/// The layers of edges in memory.
struct EdgeLayers {
  std::vector<std::string> names{};       ///< Or times, which the options may bin.
  std::vector<std::uint32_t> of_edges{};  ///< Indices into `names`.
  /// A node has a copy wherever it has an edge, and in the layers at these indices too.
  std::vector<std::pair<NodeId, std::uint32_t>> copies{};
  bool in_order = false;  ///< Whether to keep the order of `names`. They are sorted otherwise.
};

/// With layers. They are slices if the options set `slices` or `window`.
Network make_layered_network(std::span<const std::string> names, EdgeList edges,
                             const EdgeLayers& layers, const InputOptions& options = {});

/// A label for some or all nodes of a network.
struct NodeLabels {
  Partition labels;                    ///< Indices into `texts`; no_label where the file has none.
  std::vector<std::string> texts;      ///< The labels of the network's nodes, in natural order.
  std::vector<std::string> unknown{};  ///< Names that the network lacks, and did not drop.
  /// The column that was taken, if there were several and none was named as the labels.
  std::string guessed_column{};
  Checksum checksum{};
  std::vector<std::string>
      other_texts{};  ///< The labels of nodes that the network lacks, once each.
};

struct LabelOptions {
  /// A column of a table, by name or by number from 1, or a node attribute of a graph file.
  std::string column{};
  /// The option with which the user can set `column`, such as "--truth-column". If there is one, a
  /// file with several columns of groups is refused; otherwise the first is taken.
  std::string column_option{};
  bool checksum = false;
};

/// Reads a partition, known groups, pins or a start: a table of nodes and labels, with or without a
/// header, or a graph file whose nodes have a `community`. With layers, a label is for all
/// copies of its node unless the table has a column `layer`. Throws InputError.
NodeLabels read_labels(const std::string& path, const Network& network);
NodeLabels read_labels_with(const std::string& path, const Network& network,
                            const LabelOptions& options);

/// The labels in one of the network's own node attributes. Throws InputError, listing the
/// attributes, if there is none of that name.
NodeLabels attribute_labels(const Network& network, std::string_view name);

/// A table that is held in memory, such as a data frame, or its first rows.
struct TextRows {
  std::vector<std::string> column_names{};       ///< Empty if the columns have none.
  std::vector<std::string> row_names{};          ///< Likewise; otherwise those of all the rows.
  std::vector<std::vector<std::string>> rows{};  ///< A missing cell is empty.
  bool complete = true;                          ///< Whether these are all the rows.
};

/// How a table holds a graph. Columns count from 0, and mean nothing for a matrix.
struct TableMeaning {
  bool matrix = false;
  std::size_t from = 0;
  std::size_t to = 1;
  std::optional<std::size_t> weight{};
  std::optional<std::size_t> direction{};  ///< declares_arc() reads its cells.
  std::vector<std::string> notes{};
  std::optional<std::size_t> layer{};
};

/// Applies the rules of table files. It heeds the options format, columns, weight, unweighted,
/// bipartite, layers, slices and window. Throws InputError where the table can be read in two ways.
TableMeaning interpret_table(const TextRows& table, const InputOptions& options = {});

/// True for "Directed" or "true", false for "Undirected", "Mutual" or "false", and the like.
std::optional<bool> declares_arc(std::string_view cell);

/// Which of the attributes of edges is the weight, if any, under the options weight and unweighted.
/// Throws InputError when two are equally likely, or the one that the options name is absent.
std::optional<std::size_t> choose_weight_attribute(std::span<const std::string> names,
                                                   const InputOptions& options = {});

/// A note, with an example, if some names differ only in case, Unicode form, outer blanks or the
/// spelling of a number. read_network and make_network put it in their report.
std::optional<std::string> look_alike_note(const NodeNames& names);

}  // namespace spinodal
