#pragma once

#include <vector>

#include "moves/blocks.hpp"
#include "search/ledger.hpp"
#include "search/lineages.hpp"

namespace spinodal {

/// Lineages that breed on one problem, and the best state that they have had. That champion breeds
/// on beside them. Its children join no lineage, since all would soon be alike.
class Population {
 public:
  /// The problem must outlive it.
  Population(const Problem& problem, State founder);

  /// The children that the lineages have in their next generation, if none hold them back.
  [[nodiscard]] std::size_t next_brood() { return lineages_.plan_generation(born_); }
  /// Runs a generation of that many children at most, and adds each to the overlay, if there is
  /// one. The champion's children come on top, and extend the effort.
  void breed(std::size_t count, Ledger& ledger, Overlay* overlay);
  void offer(const State& state);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const State& champion() const { return champion_; }
  /// By the lineages.
  [[nodiscard]] std::uint64_t born() const { return born_; }
  [[nodiscard]] bool agrees() const { return lineages_.agree(); }

 private:
  [[nodiscard]] State child_of_lineage(std::size_t child, Drive& drive) const;
  [[nodiscard]] State child_of_champion(std::size_t child, Drive& drive) const;

  const Problem& problem_;
  State champion_;
  std::vector<State> rivals_;  ///< The champion's last children.
  Lineages lineages_;
  std::uint64_t born_ = 0;
};

}  // namespace spinodal
