// Give each node a price of 0 or more. If no community is worth more than the prices of its nodes,
// then no partition is worth more than all prices together. The master program proposes prices,
// tabu search finds communities that refute them, and only the exact search can confirm them.
#include "bounds/columns/column_generation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

#include "bounds/branching.hpp"
#include "bounds/columns/exact_pricing.hpp"
#include "bounds/columns/master.hpp"
#include "bounds/columns/tabu_pricing.hpp"

namespace spinodal::bounds {
namespace {

/// Each is tried until no community is found. The last leaves the true program.
constexpr std::array penalty_strengths{0.1, 0.003, 0.0};
/// The tabu search ends when it has this many communities, or has made this many starts a node.
constexpr std::size_t communities_per_round = 40;
constexpr std::size_t starts_per_node = 3;
/// After this many it ends with any community, or once it has taken longer than the exact search.
constexpr std::size_t fewest_starts = 100;
/// After this long, the exact search gives this share of its steps to easier ones. Each of those
/// aims to close a share of the gap.
constexpr double undivided_steps = 5e8;
constexpr double share_of_easier_searches = 0.4;
constexpr double share_of_gap_to_close = 0.3;

/// What one branch leaves to the next, in the nodes and the weights of the part.
struct ColumnPool {
  std::vector<Community> communities;
  std::vector<double> prices;
};

/// Each node gets half of its weight to its community, so the prices add up to the value.
ColumnPool pool_of(const Part& part, const Labels& partition) {
  const PairTable weights = part.weights();
  ColumnPool pool{.communities = {}, .prices = std::vector<double>(part.size())};
  const Members members(partition, label_bound(partition));
  for (Label label = 0; label < members.label_count(); ++label) {
    pool.communities.emplace_back(std::from_range, members.of(label));
    for (const NodeId node : members.of(label)) {
      for (const NodeId other : members.of(label)) pool.prices[node] += weights[node, other] / 2;
    }
  }
  return pool;
}

std::vector<NodePair> blocks_apart(const Branch& branch) {
  std::vector<NodePair> pairs;
  pairs.reserve(branch.apart.size());
  for (const auto& [first, second] : branch.apart) {
    pairs.emplace_back(branch.blocks.labels[first], branch.blocks.labels[second]);
  }
  return pairs;
}

/// Works on one branch, with a node for each of its blocks.
class ColumnGeneration {
 public:
  ColumnGeneration(Bracket& bracket, Branch& branch, Random& random)
      : bracket_(bracket),
        branch_(branch),
        random_(random),
        members_(branch.blocks.labels, branch.blocks.count),
        inside_blocks_(bracket.part().value(branch.blocks.labels)),
        problem_(bracket.part().contracted(branch.blocks), blocks_apart(branch)),
        master_(problem_),
        exact_(problem_) {}

  Steps run(ColumnPool& pool) {
    start_from(pool);
    co_yield steps_per_pair* problem_.size() * problem_.size();
    for (const double strength : penalty_strengths) {
      master_.stabilise(prices_, strength);
      co_yield std::ranges::elements_of(generate(strength == 0));
      if (branch_.bound <= bracket_.cutoff() || exact_.gave_up()) break;
    }
    if (exact_.gave_up()) branch_.split.reset();
    leave_to(pool);
  }

 private:
  static constexpr double steps_per_pair = 50;

  /// Adds communities until none is found.
  Steps generate(bool is_last) {
    while (true) {
      co_yield std::ranges::elements_of(master_.solve());
      if (is_last) read_solution();
      prices_ = prices_near(bracket_.cutoff());
      TabuPricing tabu(problem_, prices_, random_);
      co_yield std::ranges::elements_of(search_by_tabu(tabu));
      if (master_.add(tabu.found) > 0) continue;
      // Elsewhere the exact search could neither end the branch nor lower the overall bound much.
      if (bound_by(prices_) > bracket_.cutoff() && !(is_last && branch_.is_root())) co_return;

      std::vector<Community> suspects;
      co_yield std::ranges::elements_of(search_exactly(suspects));
      tabu.found.clear();
      for (const Community& suspect : suspects) tabu.improve(suspect);
      if (master_.add(tabu.found) == 0) co_return;
    }
  }

  Steps search_by_tabu(TabuPricing& tabu) {
    std::vector<Community> support = master_.support();
    if (support.empty()) support.emplace_back();
    random_.shuffle(support);
    double taken = 0;
    for (std::size_t start = 0; start < starts_per_node * problem_.size(); ++start) {
      const Community& near = support[start / 2 % support.size()];
      if (start % 2 == 0 && start / 2 < support.size()) {
        tabu.improve(near);
      } else {
        tabu.explore(near);
      }
      taken += tabu.steps;
      co_yield std::exchange(tabu.steps, 0.0);
      const bool enough = !tabu.found.empty() || taken > last_exact_steps_;
      if (tabu.found.size() >= communities_per_round || (enough && start >= fewest_starts)) break;
    }
  }

  /// Lowers the branch's bound to the sum of the prices, unless it finds suspects. Higher prices
  /// are quicker to confirm, so a search that drags on shares its time with such easier ones.
  Steps search_exactly(std::vector<Community>& suspects) {
    Resumable easier(confirm_higher_prices(suspects));
    double easier_steps = 0;
    last_exact_steps_ = 0;
    for (const double steps : exact_.search(prices_, suspects)) {
      last_exact_steps_ += steps;
      co_yield steps;
      while (branch_.is_root() && suspects.empty() &&
             easier_steps < share_of_easier_searches * (last_exact_steps_ - undivided_steps)) {
        const std::optional<double> more = easier.resume();
        if (!more) break;
        easier_steps += *more;
        co_yield *more;
      }
      if (!suspects.empty() || exact_.gave_up()) co_return;
    }
    branch_.bound = std::min(branch_.bound, bound_by(prices_));
  }

  Steps confirm_higher_prices(std::vector<Community>& suspects) {
    while (true) {
      const double known = std::min(bracket_.bound(), branch_.bound);
      const double gap = known - bound_by(prices_);
      if (gap < bracket_.tolerance()) co_return;
      const std::vector<double> prices = prices_near(known - share_of_gap_to_close * gap);
      co_yield std::ranges::elements_of(exact_.search(prices, suspects));
      if (!suspects.empty() || exact_.gave_up()) co_return;
      branch_.bound = std::min(branch_.bound, bound_by(prices));
    }
  }

  [[nodiscard]] double bound_by(std::span<const double> prices) const {
    return inside_blocks_ + problem_.unit * std::reduce(prices.begin(), prices.end());
  }

  /// The master's prices, raised to prove a little less than `goal`. They are always raised a
  /// little, so that its own communities lose despite rounding.
  [[nodiscard]] std::vector<double> prices_near(double goal) const {
    std::vector<double> prices = master_.prices();
    const std::vector<double>& strengths = problem_.strengths;
    for (auto [price, strength] : std::views::zip(prices, strengths))
      price = std::min(price, strength);
    constexpr double used_share = 0.9;
    const double least_room = bracket_.tolerance() / 8;
    const double room = std::clamp(used_share * (goal - bound_by(prices)), least_room,
                                   least_room + bracket_.bound());
    const double total_strength = std::reduce(strengths.begin(), strengths.end(), 1.0);
    // Rounding is the same for every node, and any other room goes by strength.
    for (auto [price, strength] : std::views::zip(prices, strengths)) {
      const double raise =
          least_room / problem_.size() + (room - least_room) * strength / total_strength;
      price = std::ceil(
          price + std::min(raise / problem_.unit, total_strength / problem_.size() + strength));
    }
    return prices;
  }

  void read_solution() {
    const PairTable together = master_.together();
    const Labels rounded = rounded_partition(together);
    Labels partition = branch_.blocks.labels;
    for (Label& label : partition) label = rounded[label];
    bracket_.offer(std::move(partition));
    branch_.split = most_undecided(together, problem_.strengths).transform([&](NodePair pair) {
      return NodePair(members_.of(pair.first)[0], members_.of(pair.second)[0]);
    });
  }

  /// A community that breaks up a block takes all of it, and one that holds a pair which is apart
  /// is dropped.
  void start_from(const ColumnPool& pool) {
    const Labels& blocks = branch_.blocks.labels;
    const std::vector<NodePair> apart = blocks_apart(branch_);
    std::set<Community> communities;
    for (const Community& nodes : pool.communities) {
      std::set<NodeId> held;
      for (const NodeId node : nodes) held.insert(blocks[node]);
      const auto holds = [&](NodePair pair) {
        return held.contains(pair.first) && held.contains(pair.second);
      };
      if (std::ranges::none_of(apart, holds)) communities.emplace(std::from_range, held);
    }
    master_.add(communities);
    prices_.assign(problem_.size(), 0.0);
    for (NodeId node = 0; node < blocks.size(); ++node) {
      prices_[blocks[node]] += pool.prices[node] / problem_.unit;
    }
  }

  void leave_to(ColumnPool& pool) const {
    pool.communities.clear();
    for (const Community& blocks : master_.communities()) {
      Community& nodes = pool.communities.emplace_back();
      for (const Label block : blocks) nodes.append_range(members_.of(block));
    }
    if (!branch_.is_root()) return;
    for (NodeId node = 0; node < problem_.size(); ++node) {
      pool.prices[node] = prices_[node] * problem_.unit;
    }
  }

  Bracket& bracket_;
  Branch& branch_;
  Random& random_;
  Members members_;
  double inside_blocks_;
  PricingProblem problem_;
  Master master_;
  ExactPricing exact_;
  std::vector<double> prices_;
  double last_exact_steps_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Steps branch_and_price(Bracket& bracket, Random random) {
  ColumnPool pool = pool_of(bracket.part(), bracket.best());
  const auto relax = [&](Branch& branch) -> Steps {
    ColumnGeneration generation(bracket, branch, random);
    co_yield std::ranges::elements_of(generation.run(pool));
  };
  co_yield std::ranges::elements_of(branch_and_bound(bracket, relax));
}

}  // namespace spinodal::bounds
