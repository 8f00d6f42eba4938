// No one resolution suits a single community: with no rivals for its nodes, it swallows much of a
// large graph. So a set is grown through every scale, and judged at each by its separation: the
// share of its weight that stays inside, from 0 for what chance gives to 1 for all. That is one
// minus its normalised cut (Shi and Malik 2000). The group is the first peak of the separation that
// no larger set nearby clearly beats.
#include "analysis/local/group.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

namespace spinodal {
namespace {

/// Each stage admits neighbours up to `overshoot` times its volume, then expels the weakest members
/// down to it. Members that only the start brought in are replaced in this way.
constexpr double volume_step = 1.2;
constexpr double overshoot = 2;
/// The search ends at this multiple of the volume of the best set.
constexpr double look_ahead = 30;
/// Two unrelated groups together are as well separated as each, and by luck a little better.
constexpr double clearly_better = 0.05;
/// Past this separation, most of a set's weight is inside.
constexpr double mostly_inside = 0.5;
/// The last moves tidy the border. On a lattice they would otherwise go on without end.
constexpr double most_growth_in_descent = 2;
constexpr int most_descent_sweeps = 20;
/// The graph is dense around a set that has links to this share of the other nodes.
constexpr double dense_reach = 0.6;
/// The smallest start is this many neighbours, among those with that share of the typical pull.
constexpr std::size_t core_neighbours = 3;
constexpr double least_core_pull = 0.75;
/// A peak's weight to unrelated nodes exceeds that to the rest of the graph by less than this share
/// of what its weight to itself does. A loose peak may be a few heavy links inside a group, so its
/// weight to them must also stay below that multiple. All are for each unit of volume.
constexpr double unrelated_share = 0.25;
constexpr double unrelated_ratio = 2.5;
constexpr double separation_rounding = 1e-12;

/// A set that the search passed through.
struct Candidate {
  double separation = -std::numeric_limits<double>::infinity();
  double volume = 0;
  std::size_t moves = 0;  ///< That led to it.
};

/// A candidate that larger sets are held against.
struct GroupPeak {
  Candidate set;
  std::vector<NodeId> places;
  bool touches_most = false;
  double inner = 0;          ///< Twice the weight inside.
  double hold_on_seeds = 0;  ///< The seeds' affinity for each unit of their volume.

  /// Otherwise it would be better off without them.
  [[nodiscard]] bool holds_seeds() const { return hold_on_seeds >= set.separation / 2; }
};

class GroupSearch {
 public:
  GroupSearch(Neighbourhood& community, const Volumes& volumes)
      : community_(community),
        volumes_(volumes),
        seed_count_(static_cast<NodeId>(community.size())) {
    for (NodeId place = 0; place < seed_count_; ++place) {
      volume_ += volume_of(place);
      surplus_ += community.affinity(place) + own_surplus(place);
    }
  }

  [[nodiscard]] std::size_t size() const { return community_.size(); }
  [[nodiscard]] Candidate current() const {
    return {separation(surplus_, volume_), volume_, moves_.size()};
  }

  /// A lone seed cannot tell its group from the rest, but its neighbours in the group have more
  /// neighbours in common than the others do.
  void admit_neighbours(std::span<const NodeId> except) {
    for (const NodeId place : ranked(false)) {
      if (!std::ranges::binary_search(except, community_[place].node)) flip(place);
    }
  }

  /// Admits the closest knit few of the neighbours that are most drawn to the seeds.
  void admit_core() {
    const std::vector<NodeId> neighbours = ranked(false);
    const auto pulls =
        neighbours |
        std::views::transform([&](NodeId place) { return std::max(rank_key(place), 0.0); }) |
        std::ranges::to<std::vector>();
    // A mean weighted by the pulls themselves is not drawn down by a crowd of weak ones.
    const double sum = std::ranges::fold_left(pulls, 0.0, std::plus());
    const double squares = std::inner_product(pulls.begin(), pulls.end(), pulls.begin(), 0.0);
    for (const auto [place, pull] : std::views::zip(neighbours, pulls)) {
      if (pull * sum < least_core_pull * squares) break;
      flip(place);
    }
    shrink_to(seed_count_ + core_neighbours);
  }

  /// Whether most nodes outside the set have a link to it, as they do in a dense graph.
  [[nodiscard]] bool touches_most() const {
    std::size_t touched = 0;
    for (NodeId place = 0; place < community_.place_count(); ++place) {
      if (!community_[place].inside && community_.is_free(place)) ++touched;
    }
    return static_cast<double>(touched) >=
           dense_reach * (static_cast<double>(volumes_.linked_nodes) - static_cast<double>(size()));
  }

  [[nodiscard]] GroupPeak peak() const {
    GroupPeak peak{.set = current(), .places = {}, .touches_most = touches_most()};
    for (NodeId place = 0; place < community_.place_count(); ++place) {
      if (community_[place].inside) peak.places.push_back(place);
    }
    peak.inner = weight_from(peak.places);
    double volume = 0;
    for (NodeId place = 0; place < seed_count_; ++place) {
      peak.hold_on_seeds += community_.affinity(place);
      volume += volume_of(place);
    }
    peak.hold_on_seeds /= volume;
    return peak;
  }

  /// Whether the set adds to the peak only nodes that are hardly closer to it than the rest are. In
  /// a dense graph such a union is often the better separated, by its size or by the choice of
  /// many.
  [[nodiscard]] bool adds_unrelated(const Candidate& set, const GroupPeak& peak) {
    if (!peak.touches_most || peak.places.size() <= seed_count_ + core_neighbours) return false;
    const Candidate reached = current();
    return_to(set);
    for (const NodeId place : peak.places) {
      if (!community_[place].inside) flip(place);
    }
    const double weight = weight_from(peak.places);
    const double to_own = peak.inner / peak.set.volume;
    const double to_added = (weight - peak.inner) / (volume_ - peak.set.volume);
    const double to_rest = (peak.set.volume - weight) / (volumes_.total - volume_);
    const bool adds_part = size() > peak.places.size() && volume_ < volumes_.total;
    return_to(reached);
    return adds_part && to_added - to_rest < unrelated_share * (to_own - to_rest) &&
           (peak.set.separation > mostly_inside || to_added < unrelated_ratio * to_rest);
  }

  /// Returns the best set on the way.
  Candidate run_stage(double volume) {
    Candidate best = current();
    const auto move = [&](NodeId place) {
      flip(place);
      if (current().separation > best.separation) best = current();
    };
    for (const NodeId place : ranked(false)) {
      if (volume_ >= overshoot * volume) break;
      move(place);
    }
    for (const NodeId place : ranked(true) | std::views::reverse) {
      if (volume_ - volume_of(place) < volume) break;
      move(place);
    }
    return best;
  }

  /// One hub among the neighbours can outweigh their whole group, which is then too small for any
  /// stage. Returns such a group if most of its weight is inside, and leaves the set as it was.
  Candidate without_hub() {
    const Candidate whole = current();
    for (const NodeId place : ranked(true) | std::views::reverse) {
      const double rest = separation(surplus_ + surplus_change(place), volume_ - volume_of(place));
      if (rest <= current().separation) break;
      flip(place);
    }
    const Candidate core = current();
    return_to(whole);
    if (core.separation > mostly_inside && core.volume < whole.volume / overshoot) return core;
    return {.volume = whole.volume, .moves = whole.moves};
  }

  void return_to(const Candidate& candidate) {
    // A node that moved twice since then is where it was.
    std::vector<bool> moved(community_.place_count(), false);
    for (const NodeId place : moves_ | std::views::drop(candidate.moves)) moved[place].flip();
    for (NodeId place = 0; place < moved.size(); ++place) {
      if (moved[place]) flip(place);
    }
  }

  /// Moves single nodes in and out for as long as that raises the separation.
  void descend(std::size_t max_size) {
    const double most_volume = most_growth_in_descent * volume_;
    for (int sweep = 0; sweep < most_descent_sweeps; ++sweep) {
      const std::size_t moves_before = moves_.size();
      for (NodeId place = 0; place < community_.place_count(); ++place) {
        if (!community_.is_free(place)) continue;
        const double volume = volume_ + direction(place) * volume_of(place);
        if (!community_[place].inside && (volume > most_volume || community_.size() >= max_size)) {
          continue;
        }
        if (separation(surplus_ + surplus_change(place), volume) >
            current().separation + separation_rounding) {
          flip(place);
        }
      }
      if (moves_.size() == moves_before) break;
    }
  }

  /// Whether most of its weight is inside, and every member has twice the weight to it that any
  /// other node has. Such a set is a group whatever lies around it, as in a ring of cliques.
  [[nodiscard]] bool has_sharp_border() const {
    double weakest_member = std::numeric_limits<double>::infinity();
    double strongest_other = 0;
    for (NodeId place = 0; place < community_.place_count(); ++place) {
      const Neighbourhood::Record& record = community_[place];
      if (record.inside) {
        weakest_member = std::min(weakest_member, record.linked);
      } else {
        strongest_other = std::max(strongest_other, record.linked);
      }
    }
    return current().separation > mostly_inside &&
           weakest_member >= 2 * strongest_other * (1 - separation_rounding);
  }

  void shrink_to(std::size_t max_size) {
    while (community_.size() > max_size) {
      // Half of the excess at a time, so that the ranking follows what is left.
      const std::size_t count = (community_.size() - max_size + 1) / 2;
      for (const NodeId place : ranked(true) | std::views::reverse | std::views::take(count)) {
        flip(place);
      }
    }
  }

  void expel_cut_off() {
    for (const NodeId place : community_.cut_off()) flip(place);
  }

 private:
  [[nodiscard]] double volume_of(NodeId place) const {
    return volumes_.of_nodes[community_[place].node];
  }
  /// The weight between the members and those places.
  [[nodiscard]] double weight_from(std::span<const NodeId> places) const {
    double sum = 0;
    for (const NodeId place : places) {
      sum += community_[place].linked +
             2 * std::max(community_.graph().loop(community_[place].node), 0.0);
    }
    return sum;
  }
  [[nodiscard]] double direction(NodeId place) const { return community_[place].inside ? -1 : 1; }
  [[nodiscard]] double own_surplus(NodeId place) const {
    return 2 * community_.graph().loop(community_[place].node) - community_.expected_alone(place);
  }
  [[nodiscard]] double surplus_change(NodeId place) const {
    return direction(place) * (2 * community_.affinity(place) + own_surplus(place));
  }

  /// Past half of the graph it fades, or all but any other group would count as one.
  [[nodiscard]] double separation(double surplus, double volume) const {
    return surplus / volume / std::max(0.5, 1 - volume / volumes_.total);
  }

  void flip(NodeId place) {
    surplus_ += surplus_change(place);
    volume_ += direction(place) * volume_of(place);
    community_.flip(place);
    moves_.push_back(place);
  }

  /// A member's affinity counts as a share of its volume, and a neighbour's in standard deviations,
  /// since one link of two may be luck.
  [[nodiscard]] double rank_key(NodeId place) const {
    const double volume = volume_of(place);
    return community_.affinity(place) / (community_[place].inside ? volume : std::sqrt(volume));
  }

  /// The free members or the free neighbours, best first.
  [[nodiscard]] std::vector<NodeId> ranked(bool inside) const {
    std::vector<std::pair<double, NodeId>> keys;
    for (NodeId place = 0; place < community_.place_count(); ++place) {
      if (community_[place].inside != inside || !community_.is_free(place)) continue;
      keys.emplace_back(-rank_key(place), place);
    }
    std::ranges::sort(keys);
    return keys | std::views::values | std::ranges::to<std::vector>();
  }

  Neighbourhood& community_;
  const Volumes& volumes_;
  NodeId seed_count_;
  double volume_ = 0;
  double surplus_ = 0;  ///< Twice the weight inside, less what the null model expects there.
  std::vector<NodeId> moves_;
};

/// The best set over the scales from the one that the search holds up to `most_volume`.
Candidate scan_scales(GroupSearch& search, double total_volume, double most_volume,
                      std::size_t max_size, const Deadline& deadline) {
  double volume = std::min(search.current().volume, total_volume / 2) / overshoot;
  Candidate best = search.without_hub();
  std::optional<GroupPeak> peak;  // Empty while the separation climbs.
  while (volume <= std::min(look_ahead * best.volume, most_volume) && !deadline.passed()) {
    const Candidate found = search.run_stage(volume);
    const double margin = peak ? clearly_better : separation_rounding;
    if (found.separation > best.separation + margin &&
        !(peak && search.adds_unrelated(found, *peak))) {
      best = found;
      peak.reset();
    } else if (!peak) {
      const Candidate reached = search.current();
      search.return_to(best);
      search.descend(no_node);
      peak = search.peak();
      best = peak->set;
      if (search.has_sharp_border()) break;
      search.return_to(reached);
    }
    if (search.size() > 2 * max_size) break;
    volume *= volume_step;
  }
  return best;
}

}  // namespace

Volumes::Volumes(const Graph& graph) : of_nodes(graph.node_count()) {
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    double volume = 2 * std::max(graph.loop(node), 0.0);
    graph.links().for_each_link(node,
                                [&](NodeId, double weight) { volume += std::max(weight, 0.0); });
    total += of_nodes[node] = volume;
    if (volume > 0) ++linked_nodes;
  }
}

void find_group(Neighbourhood& community, const Volumes& volumes, std::size_t max_size,
                const Deadline& deadline) {
  GroupSearch search(community, volumes);
  const Candidate seeds = search.current();
  if (seeds.volume == 0) return;
  const auto search_up_to = [&](double most_volume) {
    search.return_to(scan_scales(search, volumes.total, most_volume, max_size, deadline));
    search.shrink_to(max_size);
    search.expel_cut_off();
    search.descend(max_size);
    search.expel_cut_off();
    return search.peak();
  };
  search.admit_neighbours({});
  const double neighbourhood_volume = search.current().volume;
  const bool dense = search.touches_most();
  GroupPeak group = search_up_to(volumes.total);

  // If the group is a neighbour's, that of the seeds is more likely among the other neighbours.
  if (!group.holds_seeds() && !deadline.passed()) {
    const std::vector<NodeId> members = community.members();
    search.return_to(seeds);
    search.admit_neighbours(members);
    GroupPeak other = search_up_to(volumes.total);
    if (other.hold_on_seeds > group.hold_on_seeds) group = std::move(other);
  }

  // In a dense graph the neighbours span many groups, and those searches start too large.
  if (dense && !deadline.passed()) {
    search.return_to(seeds);
    search.admit_core();
    const GroupPeak inner = search_up_to(neighbourhood_volume);
    if ((inner.holds_seeds() || inner.hold_on_seeds > group.hold_on_seeds) &&
        search.adds_unrelated(group.set, inner)) {
      group = inner;
    }
  }
  search.return_to(group.set);
}

}  // namespace spinodal
