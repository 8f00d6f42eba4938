// Each pair is together to a degree x between 0 and 1, and violated inequalities are added round
// by round. For any multipliers y >= 0 of the inequalities A x <= b, no value exceeds
//
//   y b + sum over pairs of the greatest (w - y A) x within the pair's range.
#include "bounds/cutting_planes.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "bounds/branching.hpp"
#include "bounds/inequalities.hpp"
#include "bounds/linear_program.hpp"

namespace spinodal::bounds {
namespace {

constexpr std::size_t triangles_per_node = 10;
/// Larger inequalities are sought once a round finds fewer triangles than this for each node.
constexpr std::size_t few_triangles_per_node = 3;
constexpr int most_idle_rounds = 2;
constexpr double least_idle_slack = 1e-3;
/// Cutting gives way to branching when so many rounds close less than this share of the gap.
constexpr std::size_t stalled_rounds = 4;
constexpr double least_progress_at_root = 0.03;
constexpr double least_progress_in_branch = 0.3;

class PairRelaxation {
 public:
  PairRelaxation(Bracket& bracket, Random random)
      : bracket_(bracket),
        random_(random),
        weights_(bracket.part().weights()),
        strengths_(weights_.positive_sums()),
        program_(bracket.part().trivial_bound()),
        together_(size()),
        column_of_(std::size_t{size()} * size(), no_column) {}

  Steps relax(Branch& branch) {
    restrict_to(branch);
    std::vector<double> history;
    while (true) {
      for (const double steps : program_.solve(LinearProgram::Simplex::dual)) {
        branch.bound = std::min(branch.bound, dual_bound());
        co_yield steps;
        if (branch.bound <= bracket_.cutoff()) co_return;
      }
      history.push_back(dual_bound());
      branch.bound = std::min(branch.bound, history.back());
      read_solution();
      bracket_.offer(rounded_partition(together_));
      branch.split = most_undecided(together_, strengths_);
      if (branch.bound <= bracket_.cutoff()) co_return;

      const Separation separation = separate();
      co_yield separation.steps + steps_per_pair* size() * size();
      if (separation.violated.empty() || (branch.split && stalled(history, branch))) co_return;
      // Dropping rows only after progress keeps the rounds from cycling.
      if (history.size() > 1 && history.back() < history.end()[-2] - bracket_.tolerance()) {
        drop_idle_rows();
      }
      add_rows(separation.violated);
    }
  }

 private:
  static constexpr int no_column = -1;
  static constexpr double steps_per_pair = 15;
  using Range = LinearProgram::Range;

  struct Cut {
    Inequality inequality;
    int idle_rounds = 0;
  };

  [[nodiscard]] NodeId size() const { return weights_.size(); }
  [[nodiscard]] std::size_t cell(NodeId first, NodeId second) const {
    return std::size_t{std::max(first, second)} * size() + std::min(first, second);
  }

  /// Every pair that the branch decides is fixed, so its program is always feasible.
  [[nodiscard]] Range range_of(NodeId first, NodeId second) const {
    if (blocks_[first] == blocks_[second]) return {1, 1};
    return {0, 1 - blocks_apart_[blocks_[first], blocks_[second]]};
  }

  /// Of a pair that no row mentions, and that the program therefore lacks.
  [[nodiscard]] double free_value(NodeId first, NodeId second) const {
    const Range range = range_of(first, second);
    return weights_[first, second] > 0 ? range.high : range.low;
  }

  void restrict_to(const Branch& branch) {
    blocks_ = branch.blocks.labels;
    blocks_apart_ = PairTable(branch.blocks.count);
    for (const auto& [first, second] : branch.apart) {
      blocks_apart_.set(blocks_[first], blocks_[second], 1);
    }
    std::vector<Range> ranges;
    ranges.reserve(columns_.size());
    for (const auto& [first, second] : columns_) ranges.push_back(range_of(first, second));
    if (!ranges.empty()) program_.set_ranges(ranges);
  }

  [[nodiscard]] double dual_bound() const {
    std::vector<long double> charges(columns_.size());
    long double total = 0;
    long double magnitude = 0;
    const std::vector<double> multipliers = program_.multipliers();
    for (const auto& [cut, multiplier] : std::views::zip(cuts_, multipliers)) {
      if (multiplier == 0) continue;
      total += static_cast<long double>(multiplier) * cut.inequality.limit();
      cut.inequality.for_each_term([&](NodeId first, NodeId second, double coefficient) {
        charges[static_cast<std::size_t>(column_of_[cell(first, second)])] +=
            multiplier * coefficient;
        magnitude += 2 * multiplier;
      });
    }
    for (NodeId first = 0; first < size(); ++first) {
      for (NodeId second = 0; second < first; ++second) {
        const int column = column_of_[cell(first, second)];
        long double reduced = weights_[first, second];
        if (column != no_column) reduced -= charges[static_cast<std::size_t>(column)];
        const Range range = range_of(first, second);
        reduced *= reduced > 0 ? range.high : range.low;
        total += reduced;
        magnitude += std::abs(reduced);
      }
    }
    const double terms = static_cast<double>(cuts_.size() + column_of_.size());
    return static_cast<double>(total +
                               rounding_error<long double>(terms, static_cast<double>(magnitude)));
  }

  void read_solution() {
    for (NodeId first = 0; first < size(); ++first) {
      for (NodeId second = 0; second < first; ++second) {
        together_.set(first, second, free_value(first, second));
      }
    }
    for (const auto& [pair, value] : std::views::zip(columns_, program_.values())) {
      const Range range = range_of(pair.first, pair.second);
      together_.set(pair.first, pair.second, std::clamp(value, range.low, range.high));
    }
  }

  Separation separate() {
    Separation found =
        violated_triangles(together_, weights_, triangles_per_node * size(), random_);
    if (found.violated.size() < few_triangles_per_node * size()) {
      const Separation stars = violated_stars(together_, random_);
      found.violated.append_range(stars.violated);
      found.steps += stars.steps;
    }
    return found;
  }

  [[nodiscard]] bool stalled(std::span<const double> history, const Branch& branch) const {
    if (history.size() <= stalled_rounds) return false;
    const double earlier = history[history.size() - 1 - stalled_rounds];
    const double least = branch.is_root() ? least_progress_at_root : least_progress_in_branch;
    return earlier - history.back() < least * (earlier - bracket_.cutoff());
  }

  void drop_idle_rows() {
    std::vector<int> dropped;
    const std::span<const double> values = program_.row_values();
    for (std::size_t row = 0; row < cuts_.size(); ++row) {
      Cut& cut = cuts_[row];
      const bool idle = values[row] < cut.inequality.limit() - least_idle_slack;
      cut.idle_rounds = idle ? cut.idle_rounds + 1 : 0;
      if (cut.idle_rounds >= most_idle_rounds) dropped.push_back(static_cast<int>(row));
    }
    program_.remove_rows(dropped);
    std::erase_if(cuts_, [](const Cut& cut) { return cut.idle_rounds >= most_idle_rounds; });
  }

  void add_rows(std::span<const Inequality> inequalities) {
    std::vector<LinearProgram::Column> columns;
    std::vector<LinearProgram::Row> rows;
    for (const Inequality& inequality : inequalities) {
      rows.push_back({{}, inequality.limit()});
      inequality.for_each_term([&](NodeId first, NodeId second, double coefficient) {
        int& column = column_of_[cell(first, second)];
        if (column == no_column) {
          column = static_cast<int>(columns_.size());
          columns_.emplace_back(first, second);
          columns.push_back({{}, weights_[first, second], range_of(first, second)});
        }
        rows.back().entries.emplace_back(column, coefficient);
      });
      cuts_.emplace_back(inequality);
    }
    program_.add(columns);
    program_.add(rows);
  }

  Bracket& bracket_;
  Random random_;
  PairTable weights_;
  std::vector<double> strengths_;
  LinearProgram program_;
  PairTable together_;
  std::vector<int> column_of_;
  std::vector<NodePair> columns_;
  std::vector<Cut> cuts_;  ///< One for each row.
  Labels blocks_;
  PairTable blocks_apart_;  ///< 1 for two blocks that the branch keeps apart.
};

}  // namespace

Steps branch_and_cut(Bracket& bracket, Random random) {
  PairRelaxation relaxation(bracket, random);
  co_yield std::ranges::elements_of(
      branch_and_bound(bracket, [&](Branch& branch) { return relaxation.relax(branch); }));
}

}  // namespace spinodal::bounds
