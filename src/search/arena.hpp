// Tempering needs more rungs, and learning more samples, the more spins there are. So both work in
// bouts, each in an arena: the small system left when the nodes that a few good partitions all keep
// together are contracted. The winners of one bout, with fresh drafts, mark out the next arena.
#pragma once

#include <functional>
#include <vector>

#include "search/ledger.hpp"

namespace spinodal {

struct Arena {
  using Task = std::function<Labels(std::size_t, Drive&)>;

  const Problem& problem;
  Ledger& ledger;
  double& spent;  ///< By the whole search, in multilevel cycles of the problem's system.
  Pieces blocks;
  SpinSystem system;  ///< One spin for each block.
  /// The partitions that marked it out, as states of the system: the last winners, then drafts.
  std::vector<State> starts{};
  double offset = 0;       ///< The system's energy plus this is H.
  bool loosened = false;   ///< Whether its limits are wider than the problem's.
  std::uint64_t bout = 0;  ///< Counted from 0.
  Random random{0};        ///< For what is drawn between tasks.

  /// Whether every node is a block of its own.
  [[nodiscard]] bool whole() const { return system.size() == problem.system().size(); }
  /// The cost of the problem's system over that of this one.
  [[nodiscard]] double shrinkage() const;

  /// Runs a generation whose tasks return spins of the arena and cost about that many cycles of it
  /// each. Returns their states, or none if the budget ran out.
  std::vector<State> run(std::size_t count, double cycles, const Task& task);
  /// Spends a task on making the state an answer if it is the best yet, so that a budget that ends
  /// within a long bout has not been wasted.
  void submit(const State& state);
};

/// Searches an arena, and returns its best two states, or none if the budget ran out.
using Bout = std::function<std::vector<State>(Arena&)>;

/// Runs the first pass, then bouts until the budget is spent.
Solution search_in_bouts(const Problem& problem, const SolveOptions& options,
                         const Deadline& deadline, const Bout& bout);

}  // namespace spinodal
