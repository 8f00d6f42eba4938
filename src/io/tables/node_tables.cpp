// Tables with a row a node: labels, and lists of further nodes.
#include "io/tables/node_tables.hpp"

#include <algorithm>
#include <numeric>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/header.hpp"
#include "io/tables/weights.hpp"

namespace spinodal {
namespace io {
namespace {

constexpr std::string_view node_words = "node nodeid vertex id name nodename";
constexpr std::string_view label_words =
    "community cluster group membership partition modularityclass module class block label truth";

std::optional<int> side_on_line(std::string_view cell, std::size_t line) {
  if (cell != "0" && cell != "1") fail(line, "a side is 0 or 1, not {}", shown(cell));
  return cell == "1" ? 1 : 0;
}

/// Gathers labels for a network's nodes.
class LabelCollector {
 public:
  explicit LabelCollector(const Network& network) : network_(network) {
    result_.labels.assign(network.names.size(), no_label);
  }

  void add(std::string_view name, std::optional<int> side, std::string_view label,
           std::size_t line) {
    const NodeId node = find(name, side, line);
    if (node == no_node) return void(result_.unknown.emplace_back(name));
    if (label.empty()) return;
    const Label index = texts_.add(label);
    if (result_.labels[node] != no_label && result_.labels[node] != index) {
      fail(line, "the node {} has two labels, {} and {}", shown(name),
           shown(texts_.texts()[result_.labels[node]]), shown(label));
    }
    result_.labels[node] = index;
  }

  NodeLabels finish() && {
    const TextList& texts = texts_.texts();
    std::vector<Label> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](Label left, Label right) {
      return std::is_lt(natural_order(texts[left], texts[right]));
    });
    std::vector<Label> rank(order.size());
    for (const Label label : order) {
      rank[label] = static_cast<Label>(result_.texts.size());
      result_.texts.emplace_back(texts[label]);
    }
    for (Label& label : result_.labels) label = label == no_label ? no_label : rank[label];
    return std::move(result_);
  }

 private:
  NodeId find(std::string_view name, std::optional<int> side, std::size_t line) {
    // Our own tables list the nodes in order, which saves the search.
    const NodeId next = last_ + 1;
    const bool one_mode = network_.graph.kind() != GraphKind::bipartite;
    if (next < network_.names.size() && network_.names[next] == name &&
        (one_mode || side == network_.graph.side(next))) {
      return last_ = next;
    }
    try {
      return last_ = network_.find(name, side);
    } catch (const InputError& error) {
      fail(line, "{}; add a column 'side'", error.what());
    }
  }

  const Network& network_;
  NodeLabels result_;
  TextTable texts_;
  NodeId last_ = no_node;
};

struct LabelColumns {
  std::size_t first_line = 1;
  std::size_t width = 2;
  std::size_t node = 0;
  std::size_t label = 1;
  std::optional<std::size_t> side{};
  std::string guessed{};
};

/// The column that the header calls the node, or else the first after any row numbers.
std::size_t node_column(SampleRows body, std::size_t width, const Cells& header,
                        const NodeNames& names) {
  const auto known = [&](std::size_t column) {
    return std::ranges::count_if(
        body, [&](const SampleRow& row) { return names.find(row[column]) != no_node; });
  };
  const bool row_numbers = !header.empty() && header[0].empty() && width > 2;
  const std::size_t named = find_column(header, node_words).value_or(row_numbers ? 1 : 0);
  if (known(named) > 0) return named;
  // Gephi puts ids first, and the names that we use in "Label".
  const auto labels = find_column(header, "label name");
  return labels && width > 2 && known(*labels) > 0 ? *labels : named;
}

LabelColumns label_columns(const Sample& sample, const Network& network) {
  const auto is_full = [](const SampleRow& row) {
    return row.filled_count() > 1 || row[0].empty();
  };
  const SampleRows rows(std::ranges::find_if(sample.rows, is_full), sample.rows.end());
  const SampleRow& top = rows[0];
  const SampleRows body = rows.subspan(1);
  const bool has_words =
      find_column(top.cells, node_words) && find_column(top.cells, "side community");
  const bool text_above_numbers = !looks_numeric(top[1]) && is_numeric_column(body, 1);
  const bool has_header = top[0].empty() || has_words ||
                          (network.names.find(top[0]) == no_node &&
                           (find_column(top.cells, node_words) ||
                            find_column(top.cells, label_words) || text_above_numbers));
  LabelColumns columns{.width = std::max(top.cells.size(), usual_width(rows))};
  const auto is_node = [&](const SampleRow& row) { return network.names.find(row[0]) != no_node; };
  if (std::none_of(sample.rows.data(), rows.data(), is_node)) columns.first_line = top.line;
  if (!has_header) return columns;

  Cells header = top.cells;
  if (header.size() + 1 == columns.width) header.emplace(header.begin());
  columns.first_line = top.line + 1;
  columns.node = node_column(body, columns.width, header, network.names);
  header.resize(columns.width);
  header[columns.node].clear();
  if (network.graph.kind() == GraphKind::bipartite && columns.width > 2)
    columns.side = find_column(header, "side");
  columns.label = columns.node + (columns.side == columns.node + 1 ? 2 : 1);
  if (columns.width == 2) columns.label = 1 - columns.node;
  const auto named = find_column(header, label_words);
  if (!named && columns.label + 1 < columns.width) columns.guessed = header[columns.label];
  columns.label = named.value_or(columns.label);
  return columns;
}

void read_label_table(TextStream& stream, const Sample& sample, const LabelColumns& columns,
                      const Network& network, LabelCollector& labels) {
  for_each_row(stream, sample.delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    const auto cell = [&](std::size_t column) {
      if (column >= fields.size()) return std::string_view();
      const bool guarded = sample.delimiter != '\t' && sample.delimiter != ' ';
      return guarded ? without_formula_guard(fields[column]) : fields[column];
    };
    std::string_view name = cell(columns.node);
    if (name.starts_with('\'') || (columns.node < fields.size() && name != fields[columns.node])) {
      if (network.names.find(name) == no_node) name = fields[columns.node];
    }
    if (row.line() < columns.first_line ||
        (row.may_be_comment() && network.names.find(name) == no_node))
      return;
    if (fields.size() > columns.width || name.empty() ||
        (sample.delimiter == ' ' && cell(columns.label).empty())) {
      fail(row.line(), "expected {} fields with a node and its label, found {}", columns.width,
           shown(Cells(fields.begin(), fields.end())));
    }
    labels.add(name, columns.side ? side_on_line(cell(*columns.side), row.line()) : std::nullopt,
               cell(columns.label), row.line());
  });
}

/// A bare column of labels, as METIS and igraph write it, is in the order of numbered nodes.
void read_label_column(TextStream& stream, const Network& network, LabelCollector& labels) {
  const NodeNames& names = network.names;
  const auto first = to_count(names[0]);
  const bool numbered =
      first <= 1U && first && to_count(names[names.size() - 1]) == *first + names.size() - 1;
  NodeId node = 0;
  for_each_row(stream, ' ', [&](const RowScanner& row) {
    if (!numbered || node == names.size() || row.fields().size() > 1 ||
        !looks_numeric(row.fields()[0])) {
      fail(row.line(), "expected two columns, a node and its label");
    }
    labels.add(names[node++], std::nullopt, row.fields()[0], row.line());
  });
  if (node < names.size())
    fail(0, "there are {} labels for {} nodes, and no column of names", node, names.size());
}

}  // namespace

NodeLabels collect_labels(const std::string& source, std::span<const LabelledNode> rows,
                          const Network& network) {
  return blaming_file(source, [&] {
    LabelCollector labels(network);
    for (const LabelledNode& row : rows) labels.add(row.name, row.side, row.label, 0);
    return std::move(labels).finish();
  });
}

void read_extra_nodes(const std::string& path, Draft& draft) {
  blaming_file(path, [&] {
    TextStream stream(path);
    const Sample sample = take_sample(stream);
    if (sample.rows.empty()) return;
    std::vector<std::string_view> lines;
    for (std::string_view head = stream.head(); !head.empty();)
      lines.push_back(trimmed(take_line(head)));
    // Blanks separate columns, unless whole lines are names.
    const bool whole_lines =
        sample.delimiter == ' ' &&
        (sample.rows[0].cells.size() == 1 || std::ranges::count(draft.in_use(lines), true) > 0);
    const Cells& top = sample.rows[0].cells;
    const auto named = find_column(top, std::string(node_words) + " label");
    const bool has_header = named && !draft.in_use(std::array{std::string_view(top[*named])})[0];
    const std::size_t column = has_header ? *named : 0;
    const std::size_t side =
        has_header && draft.bipartite() ? find_column(top, "side").value_or(column) : column;
    if (draft.bipartite() && side == column)
      fail(1, "the nodes of a bipartite graph need the columns node and side");
    for_each_row(stream, whole_lines ? '\t' : sample.delimiter, [&](const RowScanner& row) {
      if (row.line() < sample.rows[0].line + (has_header ? 1 : 0)) return;
      const auto fields = row.fields();
      if (std::max(column, side) >= fields.size() || fields[column].empty()) {
        fail(row.line(), "a node's name or side is missing");
      }
      const bool second = draft.bipartite() && side_on_line(fields[side], row.line()) == 1;
      const std::string_view name =
          sample.delimiter == ',' ? without_formula_guard(fields[column]) : fields[column];
      draft.nodes[second ? 1 : 0].push_back(draft.names.code(name));
    });
  });
}

}  // namespace io

NodeLabels read_labels(const std::string& path, const Network& network) {
  return io::blaming_file(path, [&] {
    io::TextStream stream(path);
    io::LabelCollector labels(network);
    std::string guessed_column;
    if (const auto graph = io::read_declared(stream, io::guess_format(path, stream))) {
      graph->for_each_community([&](auto... parts) { labels.add(parts...); });
    } else if (const io::Sample sample = io::take_sample(stream);
               io::usual_width(sample.rows) > 1) {
      const io::LabelColumns columns = io::label_columns(sample, network);
      guessed_column = columns.guessed;
      io::read_label_table(stream, sample, columns, network, labels);
    } else {
      io::read_label_column(stream, network, labels);
    }
    NodeLabels result = std::move(labels).finish();
    result.guessed_column = std::move(guessed_column);
    if (result.texts.empty() && result.unknown.empty()) io::fail(0, "no node has a label");
    return result;
  });
}

}  // namespace spinodal
