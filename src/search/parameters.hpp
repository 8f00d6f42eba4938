// The numbers that steer the searches, and what each effort means. None is an option: they were
// tuned on the benchmark suites. tools/ablate.cc measures what each heuristic gains.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "moves/relax.hpp"
#include "search/cross_entropy/elite.hpp"
#include "spinodal/run.hpp"

namespace spinodal {

/// A count that falls as a power of a system's cost, within bounds. Small graphs get more search,
/// since their optimum is within reach and each task is cheap.
struct CountByCost {
  double at_cost_10000;
  double exponent;
  double least;
  double most;

  double operator()(std::size_t cost) const {
    const double size = (static_cast<double>(cost) + 1) / 1e4;
    return std::clamp(at_cost_10000 / std::pow(size, exponent), least, most);
  }
};

/// A factor is drawn from it with every ratio equally likely.
struct FactorRange {
  double low;
  double high;

  double draw(Random& random) const { return random.log_uniform(low, high); }
};

/// Islands are added as offspring are born, so that a long search can use more cores. Any faster,
/// and a search that is stopped would have many young islands and no old one.
struct IslandCount {
  std::size_t offspring_per_island;
  /// From half the most islands on, each further one takes this many.
  std::size_t offspring_per_late_island = 1024;
  std::size_t most = 16;

  std::size_t operator()(std::size_t born) const {
    const std::size_t late = most / 2 + born / offspring_per_late_island;
    return std::clamp(std::min(born / offspring_per_island, late), 1UZ, most);
  }
};

/// For search/dense. Temperatures are in units of the spread of a spin's random field.
struct DenseParameters {
  /// Fewer spins are searched to the optimum either way.
  NodeId fewest_spins = 32;
  /// The share of pairs that must be linked, with signs and without.
  double least_signed_density = 0.125;
  double least_density = 0.5;
  /// One temperature must suit all spins, and 16 bits their weights.
  double least_evenness = 0.15;

  /// The normal effort has this many sweeps for each spin.
  double sweeps_per_spin = 150;
  /// Sweeps times pairs stay below this, which takes about a second.
  double most_pair_sweeps = 3e10;
  /// The length of an anneal, by the number of spins.
  CountByCost anneal_sweeps{3000, -1, 60, 400};
  /// A merge with the best state costs about one anneal.
  double anneals_per_merge = 24;

  /// A glass has up to this many communities. More are smaller, and so exert weaker fields.
  double glass_communities = 8;
  /// They also have more places to get right, so the search is longer, by up to this factor.
  double most_lengthening = 4;
  /// A glass freezes between these.
  double start = 0.29;
  double stop = 0.11;
  /// The lowest state of an anneal is then cooled to zero in this many sweeps.
  unsigned freezing_sweeps = 30;
  /// An offspring starts here. Any hotter, and it would forget its parents.
  FactorRange reheat{0.16, 0.23};
  /// A generation that gains less than this temperature has stalled.
  double least_gain = 1e-3;
  IslandCount islands{128};

  /// The ends of the ladder of tempering.
  FactorRange ladder{0.14, 0.22};
  unsigned sweeps_per_exchange = 12;

  /// The cross-entropy method anneals its draws from this temperature.
  double draw_temperature = 0.18;
  std::size_t samples = 16;
  double tolerance = 1e-3;
};

struct SearchParameters {
  // The effort. Only these differ between presets, since every budget follows one sequence.
  double length = 1;                 ///< Of the search after its first pass, over the normal one.
  bool stops_when_converged = true;  ///< Once further search has become unlikely to gain.
  std::size_t textbook_rounds = 50;  ///< Of the cross-entropy method without polishing.
  double chain_length = 1;           ///< Of the chains of `sample`.
  double test_length = 1;            ///< Of the searches of `significance`, and of their series.

  // The normal length.
  CountByCost offspring{370, 0.9, 2, 430};  ///< Of annealing.
  /// Each of the first few gains much, so a large graph gets at least these.
  CountByCost first_offspring{650, 0.9, 2, 8};
  CountByCost cycles{828, 0.62, 10, 700};  ///< Of the other solvers, in multilevel cycles.
  /// Annealing also ends when its offspring have had this many sweeps each. So where slow anneals
  /// make tasks long, there are fewer.
  double sweeps_per_offspring = 60;

  // Schedules. Temperatures are in units of the mean link weight. Sharpness multiplies the
  // resolution.
  /// From singletons. Blocks are bound more strongly than their nodes, so each level is hotter.
  Cooling cooling{
      .start = 0.6, .stop = 0.15, .sweeps = 4, .quench_sweeps = 8, .heating_per_level = 1.15};
  /// The first pass. Once most spins stand still, contracting gains more than another sweep.
  Cooling first_down{.quench_sweeps = 4, .quench_until = 0.25, .restless = true};
  Cooling first_up{.quench_sweeps = 3, .quench_until = 0.03, .futile_share = 0.002};
  Cooling first_if_weak{.quench_sweeps = 16, .quench_until = 0.01, .quench_passes = 8};
  /// In a small graph one community can swallow the next while both are forming.
  CountByCost first_sharpness{2.5, 0.3, 1, 1.3};
  /// A polish starts and stops at these shares of `cooling`'s temperatures. Any hotter, and single
  /// spins would melt what the blocks have found.
  double polish_start = 1.0 / 3;
  double polish_stop = 0.5;

  // Quick partitions. No one style suits all graphs, and styles differ where a graph leaves doubt.
  double cycle_chance = 0.3;             ///< Of a cycle. The others are agglomerations.
  double warmth = 0.8;                   ///< An agglomeration's temperatures over `cooling`'s.
  Cooling quick_up{.quench_sweeps = 2};  ///< Its way back.
  double sharp_chance = 0.7;             ///< That it starts at a higher resolution.
  FactorRange sharp_charge{0.005, 0.3};  ///< What a typical pair is then charged, in links.

  // Recombination.
  std::size_t most_anneals = 8;  ///< Of one overlay.
  /// Together they may cost one part in this many of an anneal of the whole system.
  std::size_t anneals_per_pass = 7;
  /// Tight limits leave single spins no move, so most searches widen them and repair afterwards.
  double loosen_chance = 0.6;
  /// Anneals lean towards many communities, so a restart more often lowers the resolution.
  FactorRange restart_resolution{0.7, 1.1};

  // Weak structure, on which partitions agree only by chance and only a slow anneal gains.
  /// An overlay then has this many pieces, and so many more for each spin.
  NodeId weak_pieces = 500;
  double weak_piece_share = 0.2;
  double weak_inner_share = 0.8;  ///< The most of a parent's inner weight that the pieces hold.
  /// The same in a glass, where repelling links between the pieces hide most of the loss.
  double glass_inner_share = 0.97;
  unsigned slow_sweeps = 400;
  /// Limits on size make partitions disagree even where structure is strong.
  unsigned slow_sweeps_with_max_size = 32;
  /// Times `cooling.start` and the root of the degree, it is near the spread of a random field.
  FactorRange slow_temperature{0.24, 0.33};
  double slow_block_heat = 1;    ///< The temperature at which blocks grow, over that of the spins.
  double slow_stop = 0.33;       ///< The last temperature over the first.
  double turn_per_degree = 0.4;  ///< Sweeps of the spins, or of blocks, before blocks are redrawn.
  double slow_shrinkage = 0.7;   ///< Blocks that cost less than this share get blocks in turn.
  /// One long anneal gains more than two short ones, so each offspring lengthens the next.
  double slow_growth = 0.5;
  double most_slow_growth = 16;
  /// For that reason a glass's first pair is uneven. These are factors on their sweeps, and the
  /// short one gives an early result.
  std::array<double, 2> first_glass_lengths{0.125, 1.5};

  // Islands, and their backbone.
  double least_gain = 2e-5;  ///< Of the link weight. A generation that gains less has stalled.
  IslandCount islands{8};
  std::size_t shortest_epoch = 8;   ///< In offspring. Fewer agree on too much.
  std::size_t longest_epoch = 256;  ///< More agree on too little.
  double backbone_share = 1.0 / 3;  ///< Its steps over the epoch's, and its cost over the system's.
  std::size_t backbone_offspring = 4;  ///< The most for each offspring on the whole system.

  // Cores, on which tempering and the cross-entropy method work.
  NodeId largest_whole_system = 200;  ///< So few spins need no contraction.
  /// Where partitions agree on too little to shrink a system this much, their agreement is mostly
  /// chance. It then stays whole, up to a cost.
  double least_shrinkage = 3;
  std::size_t highest_whole_cost = 300'000;

  // Tempering.
  double ladder_span = 2.5;       ///< The hottest rung over the coldest. Colder chains hardly move.
  double chain_sweep_cost = 0.1;  ///< In cycles.

  // The cross-entropy method. Polished draws are all good, so a few are enough to learn from.
  std::size_t samples = 8;
  std::size_t samples_if_whole = 12;
  double sample_cost = 0.7;  ///< Of a draw and its quench, in cycles.
  /// It is low, since polishing joins what a draw leaves apart more easily than it parts the rest.
  double first_chance = 0.2;
  LearningRule polished_learning{
      .elite_share = 0.25, .tolerance = 4e-3, .patience = 1, .most_steps = 12};
  LearningRule textbook_learning{
      .elite_share = 0.1, .tolerance = 1e-3, .patience = 3, .most_steps = 100};
  CountByCost textbook_samples{2000, 1, 20, 300};
  /// By each node at first. More would join nearly all nodes in one piece.
  double textbook_links_kept = 1.3;

  DenseParameters dense{};
};

inline SearchParameters parameters_for(Effort effort) {
  switch (effort) {
    case Effort::fast:
      return {.length = 0, .textbook_rounds = 1, .chain_length = 0.25, .test_length = 0};
    case Effort::strong:
      return {.length = 10,
              .stops_when_converged = false,
              .textbook_rounds = 500,
              .chain_length = 8,
              .test_length = 4};
    default:
      return {};
  }
}

}  // namespace spinodal
