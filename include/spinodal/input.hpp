// Reading graphs, and tables that label their nodes. docs/input.md gives the rules.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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
  sif
};

/// The words that --format takes, in the order of the enumeration.
std::span<const std::string_view> format_names();
std::string_view format_name(Format format);
/// Throws UsageError, listing the words.
Format parse_format(std::string_view word);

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
};

/// A graph whose nodes are numbered in natural order of their names.
struct Network {
  Graph graph;
  NodeNames names;
  InputReport report{};

  /// The node of that name, or no_node. In a bipartite graph a side picks between two nodes that
  /// share the name; without one, a shared name throws InputError.
  [[nodiscard]] NodeId find(std::string_view name, std::optional<int> side = {}) const;
};

/// Reads a file, or standard input for "-", on the threads of the enclosing with_threads. Throws
/// InputError for a bad file and UsageError for an option that does not apply to it.
Network read_network(const std::string& path, const InputOptions& options = {});

/// Applies the same rules to edges in memory; node i is called names[i]. Throws InputError when
/// two nodes of one side share a name, and UsageError for options that only a file can take.
Network make_network(std::span<const std::string> names, EdgeList edges,
                     const InputOptions& options = {});

/// A label for some or all nodes of a network.
struct NodeLabels {
  Partition labels;                    ///< Indices into `texts`; no_label where the file has none.
  std::vector<std::string> texts;      ///< The labels of the network's nodes, in natural order.
  std::vector<std::string> unknown{};  ///< Names in the file that the network lacks.
  /// The column that was taken, if it is merely the first of several that could hold labels.
  std::string guessed_column{};
};

/// Reads a partition, known groups, pins or a start: a table of nodes and labels, with or without a
/// header, or a graph file whose nodes have a `community`. Throws InputError.
NodeLabels read_labels(const std::string& path, const Network& network);

}  // namespace spinodal
