#include "cuts/multilevel.hpp"

#include "cuts/blocks.hpp"
#include "cuts/quench.hpp"
#include "cuts/samplers.hpp"
#include "cuts/starts.hpp"
#include "multilevel/reduction.hpp"

namespace spinodal {
namespace {

constexpr NodeId least_top_size = 32;
constexpr NodeId most_top_size = 128;
constexpr double stalled_shrinkage = 0.9;
constexpr int top_starts = 3;
constexpr unsigned top_sweeps = 40;
/// The sweeps of a level: brief ones for any cut, and slow ones for a glassy cut. Each kind is also
/// limited by the links that it reads, since on a large level the quench does nearly as well.
constexpr double brief_sweeps = 10;
constexpr double most_brief_links = 2e6;
constexpr double most_slow_sweeps = 150;
constexpr double most_slow_links = 4e7;
/// A cut is fully glassy from this share of the weight.
constexpr double glassy_share = 0.1;
/// Fewer would only heat the cut.
constexpr unsigned fewest_sweeps = 3;

/// A cut that takes much of the weight is a glassy one, and repays slow cooling.
unsigned level_sweeps(const CutProblem& problem, const Cut& cut) {
  if (cut.totals.weight == 0) return 0;
  const double glassiness = std::min(1.0, cut.totals.weight / problem.link_weight() / glassy_share);
  const auto links = static_cast<double>(problem.links().entry_count());
  return static_cast<unsigned>(std::min(brief_sweeps, most_brief_links / links) +
                               std::min(most_slow_sweeps, most_slow_links / links) * glassiness *
                                   glassiness);
}

}  // namespace

MultilevelCut::MultilevelCut(CutMethod method, Random random, const Deadline& deadline)
    : method_(method),
      random_(random),
      deadline_(deadline),
      top_size_(least_top_size + random_.below(most_top_size - least_top_size)) {}

Cut MultilevelCut::from_scratch(const CutProblem& problem) {
  return descend(problem, Labels(problem.node_count(), 0), std::nullopt);
}

Cut MultilevelCut::from_communities(const CutProblem& problem, std::span<const Label> communities) {
  return descend(problem, Labels(communities.begin(), communities.end()), std::nullopt);
}

Cut MultilevelCut::overlay(const CutProblem& problem, const Cut& first, const Cut& second) {
  Labels regions(problem.node_count());
  std::ranges::transform(first.sides, second.sides, regions.begin(),
                         [](Label one, Label other) { return 2 * one + other; });
  Cut best = second.rank < first.rank ? second : first;
  keep_better(best, descend(problem, std::move(regions), best));
  return best;
}

Cut MultilevelCut::descend(const CutProblem& problem, Labels regions,
                           const std::optional<Cut>& start) {
  if (deadline_.passed()) return {};
  if (problem.node_count() <= top_size_) return search_top(problem, start);
  Pieces blocks = gather_cut_blocks(problem, regions, random_, deadline_);
  const auto stalled = [&] { return blocks.count > stalled_shrinkage * problem.node_count(); };
  if (stalled() && !start) {
    std::ranges::fill(regions, 0);
    blocks = gather_cut_blocks(problem, regions, random_, deadline_);
  }
  if (deadline_.passed()) return {};
  if (stalled() || blocks.count < 2) return search_top(problem, start);

  const Reduction level(problem, std::move(blocks));
  std::optional<Cut> coarse_start;
  if (start) coarse_start = level.coarse.measure(level.project_values(start->sides));
  const Cut above = descend(level.coarse, level.project_values(regions), coarse_start);
  if (deadline_.passed()) return {};

  Cut cut = problem.measure(level.expand(above.sides));
  // A whisker shows as one block at some level, and is swallowed at the next.
  if (problem.min_share() == 0) keep_better(cut, single_node_cut(problem));
  return improve(problem, std::move(cut));
}

Cut MultilevelCut::search_top(const CutProblem& problem, const std::optional<Cut>& start) {
  Cut best = start ? *start : single_node_cut(problem);
  for (int attempt = 0; attempt < top_starts; ++attempt) {
    Cut cut = start ? best : breadth_first_cut(problem, random_.below(problem.node_count()));
    cut = quench_cut(problem, std::move(cut), deadline_);
    keep_better(cut, quench_cut(problem, sample(problem, cut), deadline_));
    keep_better(best, std::move(cut));
  }
  return best;
}

Cut MultilevelCut::sample(const CutProblem& problem, const Cut& start) {
  if (method_ == CutMethod::temper) return temper_cut(problem, start, random_, deadline_);
  if (method_ == CutMethod::cross_entropy) {
    return cross_entropy_cut(problem, start, random_, deadline_);
  }
  return anneal_cut(problem, start, {0.5 + 2.5 * random_.uniform(), top_sweeps}, random_,
                    deadline_);
}

Cut MultilevelCut::improve(const CutProblem& problem, Cut cut) {
  const unsigned sweeps = level_sweeps(problem, cut);
  if (sweeps >= fewest_sweeps && method_ != CutMethod::temper &&
      method_ != CutMethod::cross_entropy) {
    const CutCooling cooling{0.3 + random_.uniform(), sweeps};
    Cut annealed = anneal_cut(problem, cut, cooling, random_, deadline_);
    if (problem.smooth_cost(annealed.totals) < problem.smooth_cost(cut.totals)) {
      keep_better(cut, quench_cut(problem, std::move(annealed), deadline_));
    }
  }
  return quench_cut(problem, std::move(cut), deadline_);
}

}  // namespace spinodal
