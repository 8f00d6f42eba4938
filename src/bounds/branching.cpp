#include "bounds/branching.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace spinodal::bounds {
namespace {

/// Above the tolerances of the linear programs.
constexpr double least_indecision = 1e-5;

std::array<Branch, 2> children_of(const Branch& parent, NodePair pair) {
  Branch apart{parent.blocks, parent.apart, parent.bound};
  Branch together = apart;
  apart.apart.push_back(pair);
  const Labels& blocks = parent.blocks.labels;
  std::ranges::replace(together.blocks.labels, blocks[pair.first], blocks[pair.second]);
  together.blocks.count = compact_labels(together.blocks.labels);
  return {std::move(apart), std::move(together)};
}

}  // namespace

// Each node joins the community to which it is most tied, if that is by more than half.
Labels rounded_partition(const PairTable& together) {
  Labels labels(together.size());
  std::vector<double> ties;
  for (NodeId node = 0; node < together.size(); ++node) {
    std::ranges::fill(ties, 0.0);
    for (NodeId other = 0; other < node; ++other)
      ties[labels[other]] += together[node, other] - 0.5;
    auto best = std::ranges::max_element(ties);
    if (best == ties.end() || *best <= 0) best = ties.insert(ties.end(), 0.0);
    labels[node] = static_cast<Label>(best - ties.begin());
  }
  return labels;
}

std::optional<NodePair> most_undecided(const PairTable& together,
                                       std::span<const double> importance) {
  std::optional<NodePair> pair;
  double best = -1;
  for (NodeId node = 0; node < together.size(); ++node) {
    for (NodeId other = 0; other < node; ++other) {
      const double indecision = std::min(together[node, other], 1 - together[node, other]);
      const double score = indecision * std::min(importance[node], importance[other]);
      if (!(indecision > least_indecision && score > best)) continue;
      best = score;
      pair = {node, other};
    }
  }
  return pair;
}

Steps branch_and_bound(Bracket& bracket, std::function<Steps(Branch&)> relax) {
  const NodeId size = bracket.part().size();
  // Highest bound last, and among equals the newest, so that ties are searched in depth.
  std::multimap<double, Branch> open;
  open.emplace(bracket.bound(),
               Branch{.blocks = {singletons(size), size}, .bound = bracket.bound()});
  double finished = 0;  // The highest bound of the branches that were not split.
  const auto others = [&] { return std::max(finished, open.empty() ? 0 : open.rbegin()->first); };
  while (!open.empty() && !bracket.closed()) {
    Branch branch = std::move(open.extract(std::prev(open.end())).mapped());
    if (branch.bound > bracket.cutoff()) {
      for (const double steps : relax(branch)) {
        bracket.prove(std::max(branch.bound, others()));
        co_yield steps;
      }
    }
    if (branch.split && branch.bound > bracket.cutoff()) {
      for (Branch& child : children_of(branch, *branch.split)) {
        open.emplace(branch.bound, std::move(child));
      }
    } else {
      finished = std::max(finished, branch.bound);
    }
    bracket.prove(others());
  }
}

}  // namespace spinodal::bounds
