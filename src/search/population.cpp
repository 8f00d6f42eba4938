#include "search/population.hpp"

#include <algorithm>
#include <iterator>

#include "search/recombine.hpp"

namespace spinodal {

Population::Population(const Problem& problem, State founder)
    : problem_(problem), champion_(founder), lineages_(std::move(founder), problem.least_gain()) {}

void Population::breed(std::size_t count, Ledger& ledger, Overlay* overlay) {
  const std::size_t of_champion = count / 8 * 2;
  ledger.extend_effort(of_champion);
  std::vector<State> children =
      ledger.run(count + of_champion, [&](std::size_t child, Drive& drive) {
        return child < count ? child_of_lineage(child, drive)
                             : child_of_champion(child - count, drive);
      });
  for (const State& child : children) {
    offer(child);
    if (overlay != nullptr) overlay->add(child.spins);
  }
  const std::span<State> of_lineages(children.data(), std::min(count, children.size()));
  rivals_.assign(std::make_move_iterator(children.data() + of_lineages.size()),
                 std::make_move_iterator(children.data() + children.size()));
  born_ += of_lineages.size();
  lineages_.advance(of_lineages);
}

void Population::offer(const State& state) {
  if (state.energy < champion_.energy) champion_ = state;
}

State Population::child_of_lineage(std::size_t child, Drive& drive) const {
  const std::span<const State> parents = lineages_.parents_of(child);
  if (!parents.empty()) return recombine(problem_, parents, drive);
  // Some deep basins are narrow, and wider at a higher resolution. A long search has seen the wide
  // ones, and turns to those.
  const bool sharpens = born_ > 300 && drive.random.uniform() < 0.7;
  return search_afresh(problem_, drive, sharpens ? 1.35 : 1);
}

State Population::child_of_champion(std::size_t child, Drive& drive) const {
  std::vector<State> parents{champion_};
  if (!rivals_.empty()) parents.push_back(rivals_[child % rivals_.size()]);
  return recombine(problem_, parents, drive);
}

}  // namespace spinodal
