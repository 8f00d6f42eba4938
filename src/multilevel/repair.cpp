#include "multilevel/repair.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <queue>
#include <set>

#include "model/community_totals.hpp"
#include "multilevel/reduction.hpp"

namespace spinodal {
namespace {

/// Each repair weighs the spins this much differently, so that repeats find different answers.
constexpr double bias_range = 0.3;
/// Spins to peel off mostly cost one link each, and a larger bias would hide what sets them apart.
constexpr double peeling_bias_range = 0.02;
/// To price a hub again for each leaf that it loses would take quadratic time.
constexpr std::size_t most_links_repriced = 64;

/// Makes moves that lower the violation of the limits, cheapest first.
class GreedyRepair {
 public:
  GreedyRepair(const SpinSystem& system, Labels& spins, Task& task)
      : system_(system),
        limits_(system.limits()),
        spins_(spins),
        task_(task),
        totals_(system, spins, system.size()) {
    for (Label label = 0; label < system.size(); ++label) file_by_size(label);
  }

  /// Offers each spin one move. Returns whether any took it.
  bool pass() {
    std::priority_queue<std::pair<double, NodeId>> queue;
    const auto enqueue = [&](NodeId node) {
      if (const auto move = best_move(node)) queue.emplace(move->merit, node);
    };
    for (NodeId node = 0; node < system_.size(); ++node) enqueue(node);
    bool moved = false;
    // Earlier moves may have made one dearer. It then waits its turn again, but only so often.
    for (std::size_t delays = 2 * queue.size(); !queue.empty();) {
      const NodeId node = queue.top().second;
      queue.pop();
      const auto move = best_move(node);
      if (!move) continue;
      if (!queue.empty() && move->merit < queue.top().first && delays > 0) {
        --delays;
        queue.emplace(move->merit, node);
      } else {
        const bool founds = totals_.is_vacant(move->to);
        apply(node, *move);
        // The neighbours of a spin that is peeled off have become cheaper to peel.
        if (founds) {
          system_.for_each_link(node, [&](NodeId other, double) {
            if (system_.degree(other) <= most_links_repriced) enqueue(other);
          });
        }
        moved = true;
      }
    }
    return moved;
  }

 private:
  struct Move {
    double merit;  ///< The fall in energy for each unit of violation that it removes.
    Label to;
    double gain;
  };

  void file_by_size(Label label) {
    if (totals_.load(label).size == 0) return vacant_.push_back(label);
    by_size_.emplace(totals_.load(label).size, label);
  }

  /// The violation that a move removes, or 0 if it removes none or is too large for the job.
  [[nodiscard]] std::int64_t relief(NodeId node, Label to) const {
    const Load& load = system_.loads()[node];
    const Load& source = totals_.load(spins_[node]);
    const Load& target = totals_.load(to);
    const auto change = [&](auto violation) {
      return violation(source) + violation(target) - violation(source - load) -
             violation(target + load);
    };
    const std::int64_t pins = change(Limits::pin_violation);
    const std::int64_t sizes =
        change([&](const Load& each) { return limits_.size_violation(each); });
    const std::int64_t count = totals_.community_count();
    const std::int64_t after =
        count + (target.size == 0 ? 1 : 0) - (source.size == load.size ? 1 : 0);
    const std::int64_t counts = limits_.count_violation(count) - limits_.count_violation(after);
    if (pins != 0 || counts != 0) return (pins != 0 ? pins : counts) > 0 ? 1 : 0;
    return 2 * sizes >= load.size ? sizes : 0;
  }

  /// Any move that could help has a target among these or among the node's neighbours.
  [[nodiscard]] std::array<Label, 2> fallbacks(NodeId node) const {
    auto smallest = by_size_.begin();
    if (smallest->second == spins_[node]) ++smallest;
    return {smallest == by_size_.end() ? no_label : smallest->second,
            vacant_.empty() ? no_label : vacant_.back()};
  }

  [[nodiscard]] bool could_help(NodeId node) const {
    const Load& own = totals_.load(spins_[node]);
    return limits_.size_violation(own) > 0 || own.pins > 1 ||
           limits_.count_violation(totals_.community_count()) > 0 ||
           by_size_.begin()->first < limits_.min_size;
  }

  std::optional<Move> best_move(NodeId node) {
    if (!could_help(node)) return std::nullopt;
    if (++visits_ % 1024 == 0) task_.deadline.abandon_if_passed();
    system_.for_each_link(
        node, [&](NodeId other, double weight) { totals_.link(spins_[other]) += weight; });
    const auto charges = totals_.charges_of(node);
    const Label own = spins_[node];
    const double staying = totals_.gain_of_staying(charges, node, own, totals_.link(own));
    const double bias = 1 + bias_range_ * biases_.stream(node).uniform();
    std::optional<Move> best;
    const auto consider = [&](Label to) {
      const std::int64_t removed = to == no_label || to == own ? 0 : relief(node, to);
      if (removed == 0) return;
      const double gain = totals_.gain_of_joining(charges, to, totals_.link(to)) - staying;
      const double merit = bias * gain / static_cast<double>(removed);
      if (!best || merit > best->merit) best = Move{merit, to, gain};
    };
    system_.for_each_link(node, [&](NodeId other, double) { consider(spins_[other]); });
    std::ranges::for_each(fallbacks(node), consider);
    system_.for_each_link(
        node, [&](NodeId other, double) { totals_.link(spins_[other]) = untouched<double>; });
    return best;
  }

  void apply(NodeId node, const Move& move) {
    assert(totals_.lowers_energy_by(move.gain, spins_, node, move.to));
    const Label from = std::exchange(spins_[node], move.to);
    if (totals_.is_vacant(move.to)) vacant_.pop_back();
    for (const Label label : {from, move.to}) by_size_.erase({totals_.load(label).size, label});
    totals_.move(node, from, move.to);
    for (const Label label : {from, move.to}) file_by_size(label);
  }

  const SpinSystem& system_;
  const Limits& limits_;
  Labels& spins_;
  Task& task_;
  Random biases_{task_.random()};
  std::size_t visits_ = 0;

  CommunityTotals<> totals_;
  std::set<std::pair<std::int64_t, Label>> by_size_;
  std::vector<Label> vacant_;
  double bias_range_ =
      totals_.community_count() < limits_.min_count ? peeling_bias_range : bias_range;
};

/// Merges communities while there are too many, or some are far too small to be worth filling.
void merge_communities(const SpinSystem& system, Labels& spins, Task& task) {
  Limits limits = system.limits();
  limits.min_size -= task.random.below((limits.min_size + 1) / 2);
  Pieces communities = pieces_of(spins);
  const Buffer<Load> loads = system.community_loads(communities.labels, communities.count);
  if (communities.count <= limits.max_count &&
      std::ranges::min(loads, {}, &Load::size).size >= limits.min_size)
    return;

  const Reduction reduction(system, std::move(communities));
  const SpinSystem coarse = reduction.coarse.with_limits(limits);
  Labels merged = singletons(coarse.size());
  GreedyRepair(coarse, merged, task).pass();
  if (pieces_of(merged).count < coarse.size()) merge_communities(coarse, merged, task);
  spins = reduction.expand(merged);
}

}  // namespace

bool repair(const SpinSystem& system, Labels& spins, Task& task) {
  if (system.allows(spins)) return false;
  do {
    merge_communities(system, spins, task);
  } while (!system.allows(spins) && GreedyRepair(system, spins, task).pass());
  return true;
}

}  // namespace spinodal
