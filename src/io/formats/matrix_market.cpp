// Matrix Market: a banner, a line of sizes, and then entries, as coordinates or as a dense array
// column by column.
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/symmetry.hpp"
#include "io/tables/edge_batch.hpp"

namespace spinodal::io {
namespace {

struct MarketHeader {
  bool dense = false;
  bool pattern = false;
  bool symmetric = false;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint64_t entries = 0;
  std::size_t line = 0;
};

/// The counts on a line, or none if it holds anything else.
std::vector<std::uint64_t> counts_in(std::string_view text) {
  std::vector<std::uint64_t> counts;
  for (std::string_view word; !(word = take_word(text)).empty();) {
    const auto count = to_count(word);
    if (!count) return {};
    counts.push_back(*count);
  }
  return counts;
}

/// Some collections put a % before the sizes. The line after it is then an entry.
bool sizes_are_in_comment(std::string_view comment, std::string_view line) {
  const std::vector<std::uint64_t> hidden = counts_in(comment);
  const std::vector<std::uint64_t> stated = counts_in(line);
  return hidden.size() == 3 &&
         (stated.size() != 3 || (stated[0] != stated[1] && hidden[0] == hidden[1]));
}

MarketHeader market_header(std::string_view head) {
  const std::string first_line = lower_case(take_line(head));
  std::string_view banner = first_line;
  if (!take_word(banner).ends_with("%matrixmarket") || take_word(banner) != "matrix") {
    fail(1, "expected the banner %%MatrixMarket matrix; for a plain table, pass --format edges");
  }
  const auto one_of = [&](std::string_view words) {
    const std::string_view word = take_word(banner);
    if (!is_among(word, words))
      fail(1, "the banner says {} where a graph needs one of: {}", shown(word), words);
    return word;
  };
  MarketHeader header{
      .dense = one_of("coordinate array") == "array",
      .pattern = one_of("real double integer unsigned-integer pattern") == "pattern",
      .symmetric = one_of("general symmetric") == "symmetric",
      .line = 1};
  std::string_view sizes;
  std::string_view comment;
  for (; sizes.empty() || sizes[0] == '%'; ++header.line) {
    if (head.empty()) fail(header.line, "the line of sizes is missing");
    if (!sizes.empty()) comment = sizes.substr(1);
    sizes = trimmed(take_line(head));
  }
  if (!header.dense && sizes_are_in_comment(comment, sizes)) {
    fail(header.line,
         "expected the line of sizes, but the comment {} seems to be that line; remove its %",
         shown(trimmed(comment)));
  }
  header.rows = node_count_on_line(take_word(sizes), header.line);
  header.columns = node_count_on_line(take_word(sizes), header.line);
  if (header.symmetric && header.rows != header.columns)
    fail(header.line, "a symmetric matrix must be square");
  const std::uint64_t rows = header.rows;
  const auto entries = !header.dense      ? to_count(take_word(sizes))
                       : header.symmetric ? rows * (rows + 1) / 2
                                          : rows * header.columns;
  if (!entries) fail(header.line, "expected the count of entries after the two sizes");
  header.entries = *entries;
  return header;
}

/// Each returns the count of entries found.
std::uint64_t read_coordinates(TextStream& stream, const MarketHeader& header,
                               ListedGraph& listed) {
  const std::size_t width = header.pattern ? 2 : 3;
  const auto parse = [&](RowScanner& row, EdgeBatch& batch, RowFindings&) {
    while (row.next()) {
      if (row.line() <= header.line || row.may_be_comment()) continue;
      const auto fields = row.fields();
      if (fields.size() != width)
        fail(row.line(), "expected {} fields, found {}", width, fields.size());
      const NameCode from = node_number_on_line(fields[0], header.rows, row.line());
      const NameCode to = node_number_on_line(fields[1], header.columns, row.line());
      batch.add(from, to, header.pattern ? 1 : weight_on_line(fields[2], row.line()));
    }
  };
  listed.report.skipped_rows = read_edge_rows(stream, ' ', listed, parse).skipped;
  return listed.edges.from.size();
}

std::uint64_t read_array(TextStream& stream, const MarketHeader& header, ListedGraph& listed) {
  std::uint64_t count = 0;
  NameCode from = 1;
  NameCode to = 1;
  listed.report.skipped_rows = for_each_row(stream, ' ', [&](const RowScanner& row) {
    if (row.line() <= header.line || row.may_be_comment()) return;
    for (const std::string_view field : row.fields()) {
      if (++count > header.entries)
        fail(row.line(), "there are more entries than the matrix holds");
      if (const double weight = weight_on_line(field, row.line()); weight != 0)
        listed.edges.add(from, to, weight);
      if (from++ < header.rows) continue;
      ++to;
      from = header.symmetric ? to : 1;
    }
  });
  return count;
}

}  // namespace

ListedGraph read_matrix_market(TextStream& stream, const InputOptions& options) {
  const MarketHeader header = market_header(stream.head());
  if (header.symmetric && options.bipartite) {
    throw UsageError("--bipartite does not apply: the file declares a symmetric matrix");
  }
  ListedGraph listed;
  listed.report.format = Format::matrix_market;
  if (!header.pattern) listed.report.weight = "entries";
  const std::uint64_t found =
      header.dense ? read_array(stream, header, listed) : read_coordinates(stream, header, listed);
  if (found != header.entries) {
    fail(header.line, "the header promises {} entries, but the file has {}", header.entries, found);
  }
  std::optional<GraphKind> kind;
  if (header.symmetric) {
    kind = GraphKind::undirected;
  } else if (header.rows != header.columns) {
    kind = GraphKind::bipartite;
  } else {
    kind = kind_of_square_matrix(listed, options);
  }
  listed.settle_kind(kind, options);
  listed.add_numbered_nodes(header.rows, 0, header.line);
  if (listed.bipartite()) listed.add_numbered_nodes(header.columns, 1, header.line);
  return listed;
}

}  // namespace spinodal::io
