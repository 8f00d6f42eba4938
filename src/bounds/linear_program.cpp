#include "bounds/linear_program.hpp"

#include <Clp_C_Interface.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace spinodal::bounds {
namespace {

/// Clp's tolerances are 1e-7, so they then lie far below ours.
constexpr double scaled_magnitude = 1 << 24;
constexpr int stopped_at_iteration_limit = 3;
constexpr int always_perturb = 50;
constexpr double steps_per_solve = 50'000;
constexpr double setup_steps_per_entry = 100;
constexpr double pivot_steps_per_row = 30;
/// The programs that gain rows have denser factors.
constexpr double cost_of_dual_pivots = 3;
constexpr double most_steps_between_pauses = 4e8;
constexpr double fewest_pivots_between_pauses = 200;

/// Rows or columns, end to end.
struct PackedVectors {
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> indices;
  std::vector<double> coefficients;

  void add(std::span<const LinearProgram::Entry> entries) {
    for (const auto& [index, coefficient] : entries) {
      indices.push_back(index);
      coefficients.push_back(coefficient);
    }
    starts.push_back(static_cast<CoinBigIndex>(indices.size()));
  }
};

std::vector<double> copy_of(const double* numbers, int count) {
  return {numbers, numbers + count};
}

}  // namespace

LinearProgram::LinearProgram(double magnitude)
    : model_(Clp_newModel(), Clp_deleteModel), scale_(-scaled_magnitude / magnitude) {
  Clp_setLogLevel(model_.get(), 0);
  Clp_scaling(model_.get(), 0);
  const CoinBigIndex no_entries = 0;
  Clp_loadProblem(model_.get(), 0, 0, &no_entries, nullptr, nullptr, nullptr, nullptr, nullptr,
                  nullptr, nullptr);
}

void LinearProgram::add(std::span<const Row> rows) {
  if (rows.empty()) return;
  PackedVectors packed;
  const std::vector<double> lows(rows.size(), std::numeric_limits<double>::lowest());
  std::vector<double> highs;
  for (const Row& row : rows) {
    packed.add(row.entries);
    highs.push_back(row.limit);
  }
  Clp_addRows(model_.get(), static_cast<int>(rows.size()), lows.data(), highs.data(),
              packed.starts.data(), packed.indices.data(), packed.coefficients.data());
}

void LinearProgram::add(std::span<const Column> columns) {
  if (columns.empty()) return;
  PackedVectors packed;
  std::vector<double> lows;
  std::vector<double> highs;
  std::vector<double> costs;
  for (const Column& column : columns) {
    packed.add(column.entries);
    lows.push_back(column.range.low);
    highs.push_back(std::min(column.range.high, std::numeric_limits<double>::max()));
    costs.push_back(scale_ * column.objective);
  }
  Clp_addColumns(model_.get(), static_cast<int>(columns.size()), lows.data(), highs.data(),
                 costs.data(), packed.starts.data(), packed.indices.data(),
                 packed.coefficients.data());
}

void LinearProgram::remove_rows(std::span<const int> indices) {
  Clp_deleteRows(model_.get(), static_cast<int>(indices.size()), indices.data());
}

void LinearProgram::remove_columns(std::span<const int> indices) {
  Clp_deleteColumns(model_.get(), static_cast<int>(indices.size()), indices.data());
}

void LinearProgram::set_ranges(std::span<const Range> ranges) {
  void* const model = model_.get();
  std::vector<double> lows = copy_of(Clp_getColLower(model), Clp_getNumCols(model));
  std::vector<double> highs = copy_of(Clp_getColUpper(model), Clp_getNumCols(model));
  std::ranges::transform(ranges, lows.begin(), &Range::low);
  std::ranges::transform(ranges, highs.begin(), &Range::high);
  Clp_chgColumnLower(model, lows.data());
  Clp_chgColumnUpper(model, highs.data());
}

void LinearProgram::set_objectives(std::span<const double> objectives) {
  void* const model = model_.get();
  std::vector<double> costs = copy_of(Clp_getObjCoefficients(model), Clp_getNumCols(model));
  std::ranges::transform(objectives, costs.begin(), [&](double one) { return scale_ * one; });
  Clp_chgObjCoefficients(model, costs.data());
}

Steps LinearProgram::solve(Simplex method) {
  void* const model = model_.get();
  if (Clp_getNumRows(model) == 0) co_return;
  const double entries = Clp_getNumElements(model) + Clp_getNumCols(model);
  const double steps_per_pivot = (method == Simplex::dual ? cost_of_dual_pivots : 1) *
                                 (pivot_steps_per_row * Clp_getNumRows(model) + entries);
  const double pivots =
      std::max(fewest_pivots_between_pauses, most_steps_between_pauses / steps_per_pivot);
  Clp_setMaximumIterations(model, static_cast<int>(pivots));
  do {
    Clp_setPerturbation(model, always_perturb);
    (method == Simplex::dual ? Clp_dual : Clp_primal)(model, 0);
    co_yield steps_per_solve + setup_steps_per_entry* entries +
        steps_per_pivot* Clp_numberIterations(model);
  } while (Clp_status(model) == stopped_at_iteration_limit);
}

std::span<const double> LinearProgram::values() const {
  return {Clp_getColSolution(model_.get()), static_cast<std::size_t>(Clp_getNumCols(model_.get()))};
}

std::span<const double> LinearProgram::row_values() const {
  return {Clp_getRowActivity(model_.get()), static_cast<std::size_t>(Clp_getNumRows(model_.get()))};
}

std::vector<double> LinearProgram::multipliers() const {
  std::vector<double> duals = copy_of(Clp_getRowPrice(model_.get()), Clp_getNumRows(model_.get()));
  for (double& dual : duals) dual = std::isfinite(dual) ? std::max(dual / scale_, 0.0) : 0;
  return duals;
}

}  // namespace spinodal::bounds
