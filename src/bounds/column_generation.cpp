// Give each node a price of 0 or more. If no community is worth more than the prices of its nodes,
// then no partition is worth more than all prices together. The master program proposes prices,
// tabu search finds communities that refute them, and only the exact search can confirm them.
#include "bounds/column_generation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "bounds/branching.hpp"
#include "bounds/exact_pricing.hpp"
#include "bounds/master.hpp"
#include "bounds/tabu_pricing.hpp"

namespace spinodal::bounds {
namespace {

/// Each is tried until no community is found. The last leaves the true program.
constexpr std::array penalty_strengths{0.1, 0.003, 0.0};
/// The tabu search ends when it has this many communities, or has made this many starts a node.
constexpr std::size_t communities_per_round = 40;
constexpr std::size_t starts_per_node = 3;
constexpr std::size_t most_idle_starts = 100;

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
      if (branch_.bound <= bracket_.cutoff()) break;
    }
    leave_to(pool);
  }

 private:
  static constexpr double steps_per_pair = 50;

  /// Adds communities until none is found.
  Steps generate(bool is_last) {
    std::vector<Community> suspects;
    while (true) {
      co_yield std::ranges::elements_of(master_.solve());
      if (is_last) read_solution();
      const bool would_close = read_prices();
      TabuPricing tabu(problem_, prices_, random_);
      co_yield std::ranges::elements_of(search_by_tabu(tabu));
      const std::size_t added = master_.add(tabu.found);
      if (added > 0) continue;
      // Elsewhere the exact search could neither end the branch nor lower the overall bound much.
      if (!would_close && !(is_last && branch_.is_root())) co_return;

      suspects.clear();
      co_yield std::ranges::elements_of(exact_.search(prices_, suspects));
      if (suspects.empty()) {
        branch_.bound = std::min(branch_.bound, bound_by_prices());
        co_return;
      }
      tabu.found.clear();
      for (const Community& suspect : suspects) tabu.improve(suspect);
      if (master_.add(tabu.found) == 0) co_return;
    }
  }

  Steps search_by_tabu(TabuPricing& tabu) {
    std::vector<Community> support = master_.support();
    if (support.empty()) support.emplace_back();
    random_.shuffle(support);
    for (std::size_t start = 0; start < starts_per_node * problem_.size(); ++start) {
      const Community& near = support[start / 2 % support.size()];
      if (start % 2 == 0 && start / 2 < support.size()) {
        tabu.improve(near);
      } else {
        tabu.explore(near);
      }
      co_yield std::exchange(tabu.steps, 0.0);
      if (tabu.found.size() >= communities_per_round) break;
      if (!tabu.found.empty() && start >= most_idle_starts) break;
    }
  }

  [[nodiscard]] double bound_by_prices() const {
    return inside_blocks_ + problem_.unit * std::reduce(prices_.begin(), prices_.end());
  }

  /// The prices are raised a little, so that the program's own communities lose despite rounding.
  /// If they would close the branch, they take up most of the room below the cutoff.
  bool read_prices() {
    prices_ = master_.prices();
    for (NodeId node = 0; node < problem_.size(); ++node) {
      prices_[node] = std::min(prices_[node], problem_.strengths[node]);
    }
    const double room =
        std::max(0.9 * (bracket_.cutoff() - bound_by_prices()), bracket_.tolerance() / 8);
    const double raise = std::min(room, bracket_.bound()) / problem_.unit / problem_.size();
    for (double& price : prices_) price = std::ceil(price + raise);
    return bound_by_prices() <= bracket_.cutoff();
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
