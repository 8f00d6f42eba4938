// The only code that includes Clp. No bound trusts what it returns: its duals are only multipliers,
// from which the callers sum their own bounds.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "bounds/steps.hpp"

namespace spinodal::bounds {

/// Maximises over variables within bounds, under rows of the form a x <= b.
class LinearProgram {
 public:
  struct Entry {
    int index = 0;
    double coefficient = 0;
  };
  struct Row {
    std::vector<Entry> entries;
    double limit = 0;
  };
  struct Range {
    double low = 0;
    double high = 1;
  };
  struct Column {
    std::vector<Entry> entries;
    double objective = 0;
    Range range{};
  };
  /// The primal method resumes well after new columns, and the dual one after new rows or ranges.
  enum class Simplex { primal, dual };

  /// `magnitude` is about the size of the optimum.
  explicit LinearProgram(double magnitude);

  void add(std::span<const Row> rows);
  void add(std::span<const Column> columns);
  /// Later rows and columns move up.
  void remove_rows(std::span<const int> indices);
  void remove_columns(std::span<const int> indices);
  /// Of the first columns.
  void set_ranges(std::span<const Range> ranges);
  void set_objectives(std::span<const double> objectives);

  /// The values and multipliers can be read at each pause.
  Steps solve(Simplex method);
  [[nodiscard]] std::span<const double> values() const;
  [[nodiscard]] std::span<const double> row_values() const;
  /// One for each row. They are finite and never negative, whatever became of the solver.
  [[nodiscard]] std::vector<double> multipliers() const;

 private:
  std::unique_ptr<void, void (*)(void*)> model_;
  double scale_;  ///< From our objective to Clp's, which is minimised and has absolute tolerances.
};

}  // namespace spinodal::bounds
