// Library results as table columns, summary keys and text.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "frontend/json.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/input.hpp"
#include "spinodal/scores.hpp"
#include "spinodal/solve.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// A column with field(row) for each row: cells(points, &TracePoint::energy).
template <class Rows, class Field>
Table::Cells cells(const Rows& rows, Field field) {
  using Value = std::remove_cvref_t<std::invoke_result_t<Field, decltype(*std::begin(rows))>>;
  const auto collect = [&](auto column, auto convert) {
    column.reserve(std::size(rows));
    for (const auto& row : rows) column.push_back(convert(std::invoke(field, row)));
    return Table::Cells(std::move(column));
  };
  if constexpr (std::is_same_v<Value, bool>) {
    return collect(Table::Booleans(), std::identity());
  } else if constexpr (std::is_integral_v<Value>) {
    return collect(Table::Integers(), [](Value value) { return static_cast<std::int64_t>(value); });
  } else if constexpr (std::is_convertible_v<Value, std::optional<double>>) {
    return collect(Table::Reals(), [](std::optional<double> value) {
      return value.value_or(Table::undefined_real);
    });
  } else {
    return collect(Table::Texts(), [](std::string_view text) { return std::string(text); });
  }
}

/// Under the user's labels if there are any, and empty for no_label.
Table::Cells label_cells(const Partition& partition, std::span<const std::string> labels);

/// A row a node: `node`, then the given columns, then `side` if the graph is bipartite. With
/// layers, a row a copy, and `layer` follows `node`.
Table node_table(const Network& network, std::vector<Table::Column> columns);

Table trace_table(std::span<const TracePoint> trace);

/// communities, energy, modularity, conductance.mean and the rest.
Json scores_summary(const Scores& scores);
void add_score_columns(Table& table, std::span<const Scores> rows);
/// "4 communities, modularity Q = 0.419790, energy H = -32.7436".
std::string scores_text(const Scores& scores, const Model& model);

Json agreement_summary(const Agreement& agreement);
void add_agreement_columns(Table& table, std::span<const Agreement> rows);
/// "NMI 0.587850, AMI 0.566666, ARI 0.464591".
std::string agreement_text(const Agreement& agreement);

}  // namespace spinodal
