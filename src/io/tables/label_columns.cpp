#include "io/tables/label_columns.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/node_tables.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

/// The column that the header calls the node, or else the first after any row numbers.
std::size_t node_column(Rows body, std::size_t width, const Cells& header, const NodeNames& names) {
  const auto known = [&](std::size_t column) {
    return std::ranges::count_if(
        body, [&](const Row& row) { return names.find(row[column]) != no_node; });
  };
  const bool row_numbers = !header.empty() && header[0].empty() && width > 2;
  const std::size_t named = find_column(header, node_words).value_or(row_numbers ? 1 : 0);
  if (known(named) > 0) return named;
  // Gephi puts ids first, and the names that we use in "Label".
  const auto labels = find_column(header, "label name");
  return labels && width > 2 && known(*labels) > 0 ? *labels : named;
}

bool is_label_header(const Row& top, Rows body, const Network& network,
                     const LabelOptions& options) {
  if (top[0].empty() || (!to_count(options.column) && !options.column.empty() &&
                         find_name(top.cells, options.column)))
    return true;
  if (find_column(top.cells, node_words) && find_column(top.cells, "side community")) return true;
  const bool text_above_numbers = !looks_numeric(top[1]) && is_numeric_column(body, 1);
  return network.distinct_names().find(top[0]) == no_node &&
         (find_column(top.cells, node_words) || find_column(top.cells, label_words) ||
          text_above_numbers);
}

/// It goes by its name; without a header, it is the second of three if that holds only layers.
std::optional<std::size_t> layer_column(const Cells& header, Rows rows, const Network& network) {
  if (network.graph.layers() == nullptr || header.size() < 3) return std::nullopt;
  if (!std::ranges::all_of(header, &std::string::empty)) {
    return find_column(header, "layer slice " + bare_word(network.report.layer) + " time");
  }
  std::set<std::string_view> layers;
  for (std::size_t layer = 0; layer < network.layer_names.size(); ++layer) {
    layers.insert(network.layer_names[layer]);
  }
  const auto names_layer = [&](const Row& row) { return layers.contains(row[1]); };
  return header.size() == 3 && std::ranges::all_of(rows, names_layer) ? std::optional(1UZ)
                                                                      : std::nullopt;
}

/// Ids never repeat, measurements are not whole, and a constant divides nothing.
bool may_hold_groups(Rows rows, std::size_t column) {
  const auto filled =
      std::ranges::count_if(rows, [&](const Row& row) { return !row[column].empty(); });
  const std::size_t distinct = distinct_count(rows, column);
  return distinct > 1 && std::cmp_less(distinct, filled) && !is_fractional_column(rows, column);
}

}  // namespace

void choose_labels(const Cells& names, Rows rows, std::vector<std::size_t> candidates,
                   const LabelOptions& options, LabelColumns& columns) {
  const auto names_of_candidates = [&] {
    return candidates | std::views::transform([&](std::size_t column) { return names[column]; }) |
           std::ranges::to<Cells>();
  };
  if (!options.column.empty()) {
    const auto named = find_name(names_of_candidates(), options.column);
    const auto number = to_count(options.column).value_or(0);
    if (!named && !std::ranges::contains(candidates, number - 1)) {
      fail(0, "there are no labels under {}; the choices are {}", shown(options.column),
           shown(names_of_candidates()));
    }
    columns.label = named ? candidates[*named] : number - 1;
    return;
  }
  if (candidates.empty()) fail(0, "no node has a label");
  // Gephi's Label holds names, so that word needs the consent of the cells.
  auto named = find_column(names_of_candidates(), label_words);
  if (candidates.size() > 1 && (!named || bare_word(names[candidates[*named]]) == "label")) {
    const auto rules_out = [&](std::size_t column) { return !may_hold_groups(rows, column); };
    if (!std::ranges::all_of(candidates, rules_out)) std::erase_if(candidates, rules_out);
    named = find_column(names_of_candidates(), label_words);
    if (!named && candidates.size() > 1 && !options.column_option.empty()) {
      fail(0, "cannot tell which of {} holds the groups; choose with {} NAME",
           shown(names_of_candidates()), options.column_option);
    }
    if (!named) columns.guessed = names[candidates[0]];
  }
  columns.label = candidates[named.value_or(0)];
}

LabelColumns label_columns(const TableHead& head, const Network& network,
                           const LabelOptions& options) {
  const auto is_full = [](const Row& row) { return row.filled_count() > 1 || row[0].empty(); };
  Rows rows(std::ranges::find_if(head.rows, is_full), head.rows.end());
  const Row& top = rows[0];
  LabelColumns columns{.width = std::max(top.cells.size(), usual_width(rows))};
  const auto is_node = [&](const Row& row) {
    return network.distinct_names().find(row[0]) != no_node;
  };
  if (std::none_of(head.rows.data(), rows.data(), is_node)) columns.first_line = top.line;

  Cells header;
  if (is_label_header(top, rows.subspan(1), network, options)) {
    header = top.cells;
    if (header.size() + 1 == columns.width) header.emplace(header.begin());
    columns.first_line = top.line + 1;
    rows = rows.subspan(1);
  } else if (head.last_comment.cells.size() == columns.width &&
             find_name(head.last_comment.cells, options.column)) {
    header = head.last_comment.cells;
  }
  if (!header.empty())
    columns.node = node_column(rows, columns.width, header, network.distinct_names());
  const bool row_numbers = !header.empty() && header[0].empty() && columns.width > 2;
  header.resize(columns.width);
  header[columns.node].clear();
  if (network.graph.kind() == GraphKind::bipartite && columns.width > 2)
    columns.side = find_column(header, "side");
  columns.layer = layer_column(header, rows, network);

  std::vector<std::size_t> candidates;
  for (std::size_t column = row_numbers ? 1 : 0; column < columns.width; ++column) {
    if (column != columns.node && column != columns.side && column != columns.layer)
      candidates.push_back(column);
    if (header[column].empty()) header[column] = std::to_string(column + 1);
  }
  choose_labels(header, rows, std::move(candidates), options, columns);
  return columns;
}

}  // namespace spinodal::io
