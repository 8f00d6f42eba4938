// In a dense graph few pairs are free, so links must also trade places with links of other classes.
// Two rows of the matrix exchange their cells in two columns, where one column holds classes x and
// y and the other y and x. Like Curveball (Strona et al. 2014), it trades whole rows at a time.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <ranges>

#include "generate/trades.hpp"

namespace spinodal::generators {
namespace {

class CellTrader {
 public:
  CellTrader(const ClassifiedLinks& links, const LinkFrame& frame, AssortativityGuard guard)
      : frame_(frame),
        guard_(std::move(guard)),
        cells_(frame.rows.size() * frame.columns.size(), unlinked),
        mirrors_{unlinked} {
    for (const LinkClass& each : links.classes) {
      const auto code = static_cast<Code>(mirrors_.size());
      mirrors_.push_back(static_cast<Code>(code + (each.oriented ? 1 : 0)));
      mirrors_.push_back(code);
    }
    waiting_.resize(mirrors_.size() * mirrors_.size());
    fill(links);
  }

  void pass(Task& task) {
    auto rows = std::views::iota(0U, static_cast<NodeId>(frame_.rows.size())) |
                std::ranges::to<std::vector>();
    auto columns = std::views::iota(0U, static_cast<NodeId>(frame_.columns.size())) |
                   std::ranges::to<std::vector>();
    task.random.shuffle(rows);
    task.random.shuffle(columns);
    for (std::size_t place = 0; place + 1 < rows.size(); place += 2) {
      if (place % 64 == 0) task.deadline.abandon_if_passed();
      // A column may sit out. Otherwise two short rows would trade all that differs or nothing, and
      // some graphs could never be reached.
      trade(rows[place], rows[place + 1], std::span(columns).subspan(task.random.below(2U)));
    }
  }

  /// Gives the dyads of each class, in random order, the ends that the class now has.
  void read_back(ClassifiedLinks& links, Random& random) {
    std::vector<std::size_t> next;
    for (const LinkClass& each : links.classes) {
      auto dyads = std::span(links.dyads).subspan(each.begin, each.size());
      random.shuffle(dyads);
      next.push_back(each.begin);
    }
    for (NodeId row = 0; row < frame_.rows.size(); ++row) {
      for (NodeId column = frame_.two_sided ? 0 : row; column < frame_.columns.size(); ++column) {
        const Code code = cell(row, column);
        if (code == unlinked) continue;
        Dyad& dyad = links.dyads[next[(code - 1U) / 2]++];
        dyad.from = frame_.rows[row];
        dyad.to = frame_.columns[column];
        if (code % 2 == 0) std::swap(dyad.from, dyad.to);
      }
    }
  }

 private:
  /// 2c + 1 for a dyad of class c that runs from the row, and 2c + 2 for one that runs to it.
  using Code = std::uint8_t;
  static constexpr Code unlinked = 0;

  /// A column that looks for its opposite.
  struct Waiting {
    std::uint64_t trade = 0;
    NodeId column = 0;
  };

  Code& cell(NodeId row, NodeId column) { return cells_[row * frame_.columns.size() + column]; }

  void set(NodeId first, NodeId second, Code code) {
    cell(first, second) = code;
    if (!frame_.two_sided) cell(second, first) = mirrors_[code];
  }

  void fill(const ClassifiedLinks& links) {
    std::vector<NodeId> places(std::max(frame_.rows.back(), frame_.columns.back()) + 1);
    for (const auto* line : {&frame_.rows, &frame_.columns}) {
      for (NodeId place = 0; place < line->size(); ++place) places[(*line)[place]] = place;
    }
    const bool runs_from_rows = std::ranges::contains(frame_.rows, links.dyads.front().from);
    for (const auto& [index, each] : std::views::enumerate(links.classes)) {
      const auto code = static_cast<Code>(2 * index + 1);
      for (const Dyad& dyad : std::span(links.dyads).subspan(each.begin, each.size())) {
        if (runs_from_rows) {
          set(places[dyad.from], places[dyad.to], code);
        } else {
          set(places[dyad.to], places[dyad.from], mirrors_[code]);
        }
      }
    }
  }

  /// Columns that hold the same two codes, in either order, pair off as they come. A trade changes
  /// none of those pairs, so the same trade undoes it, and the chain favours no graph.
  void trade(NodeId upper, NodeId lower, std::span<const NodeId> columns) {
    ++trades_;
    for (const NodeId column : columns) {
      const Code x = cell(upper, column);
      const Code y = cell(lower, column);
      if (x == y || (!frame_.two_sided && (column == upper || column == lower))) continue;
      Waiting& waiting = waiting_[std::min(x, y) * mirrors_.size() + std::max(x, y)];
      if (waiting.trade != trades_) {
        waiting = {trades_, column};
        continue;
      }
      waiting.trade = 0;
      const NodeId other = waiting.column;
      if (cell(upper, other) == x) continue;
      if (x == unlinked ? !admit(upper, other, lower, column)
                        : y == unlinked && !admit(upper, column, lower, other)) {
        continue;
      }
      set(upper, column, y);
      set(lower, column, x);
      set(upper, other, x);
      set(lower, other, y);
    }
  }

  bool admit(NodeId a, NodeId b, NodeId c, NodeId d) {
    return guard_.admit(frame_.rows[a], frame_.columns[b], frame_.rows[c], frame_.columns[d]);
  }

  const LinkFrame& frame_;
  AssortativityGuard guard_;
  std::vector<Code> cells_;
  std::vector<Code> mirrors_;  ///< Each code as the other end sees it.
  std::vector<Waiting> waiting_;
  std::uint64_t trades_ = 0;
};

}  // namespace

void trade_cells(ClassifiedLinks& links, const LinkFrame& frame, AssortativityGuard guard,
                 unsigned passes, Task& task) {
  CellTrader trader(links, frame, std::move(guard));
  for (; passes > 0; --passes) trader.pass(task);
  trader.read_back(links, task.random);
}

}  // namespace spinodal::generators
