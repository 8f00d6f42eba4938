// Writing tables and graphs. Every failure is an OutputError.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "spinodal/input.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// A file that appears complete or not at all. Make it before the work starts, so that a path that
/// cannot be written is found early; nothing is left on disk until commit(). Devices, pipes and
/// /dev/stdout are written in place. A name that ends in .gz, .bz2, .xz or .zst compresses.
/// A closed pipe is an OutputError in a program that ignores SIGPIPE.
class OutputFile {
 public:
  /// "-" is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(OutputFile&&) noexcept;
  OutputFile& operator=(OutputFile&&) noexcept;
  ~OutputFile();

  void write(std::string_view bytes);
  /// Call it once, after the last write.
  void commit();

  /// In lower case and without a compression suffix: ".csv" for "A.CSV.gz".
  [[nodiscard]] std::string extension() const;
  [[nodiscard]] bool is_terminal() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The last three are for people, and round to six digits.
enum class TableStyle { tsv, csv, aligned, markdown, latex };

/// CSV, Markdown or LaTeX for a .csv, .md or .tex file, and otherwise TSV.
TableStyle table_style(const OutputFile& file);

/// Whether the path ends as that of a Markdown or LaTeX file does.
bool names_document(const std::string& path);

/// The writers below leave commit() to the caller.
void write_table(const Table& table, TableStyle style, OutputFile& file);

/// A row an edge, with nodes as numbers from 0 and a weight if any differs from 1. A .csv file
/// gets commas and a header; any other, tabs and no header, as edge-list readers expect.
void write_edge_list(const Graph& graph, OutputFile& file);

/// Whether the extension is .graphml, .gml, .dot or .gv.
bool is_graph_file(const OutputFile& file);
/// Whether the extension promises a format that is read but not written, such as .mtx.
bool names_unwritten_format(const OutputFile& file);

/// Throws unless each name would read back unchanged from that file, be it a graph or a table.
/// Call it before the work starts; write_graph calls it too.
void check_names_survive(const NodeNames& names, const OutputFile& file);

/// Writes the graph in the format of such a file, with the network's own attributes. The table has
/// a row a node; its columns, other than node names, become further attributes.
void write_graph(const Network& network, const Table& attributes, OutputFile& file);

}  // namespace spinodal
