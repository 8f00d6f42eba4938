#include "moves/repair.hpp"

#include <algorithm>
#include <optional>
#include <queue>
#include <set>
#include <tuple>

#include "moves/blocks.hpp"

namespace spinodal {
namespace {

/// Makes moves that lower the violation of the limits, cheapest first.
class Mender {
 public:
  Mender(const SpinSystem& system, Labels& spins, Drive& drive)
      : system_(system),
        limits_(system.limits()),
        width_(system.coupling().width),
        spins_(spins),
        drive_(drive),
        masses_(community_masses(system.masses(), width_, spins, system.size())),
        loads_(system.community_loads(spins, system.size())),
        links_(system.size(), 0.0) {
    for (Label label = 0; label < system.size(); ++label) enlist(label);
  }

  /// Offers each spin one move. Returns whether any took it.
  bool pass() {
    std::priority_queue<std::pair<double, NodeId>> queue;
    for (NodeId node = 0; node < system_.size(); ++node) {
      if (const auto move = best_move(node)) queue.emplace(move->merit, node);
    }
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
        apply(node, move->to);
        moved = true;
      }
    }
    return moved;
  }

 private:
  struct Move {
    double merit;  ///< The fall in energy for each unit of violation that it removes.
    Label to;
  };

  [[nodiscard]] std::int64_t count() const { return static_cast<std::int64_t>(by_size_.size()); }

  void enlist(Label label) {
    if (loads_[label].size == 0) return vacant_.push_back(label);
    by_size_.emplace(loads_[label].size, label);
  }

  /// The violation that a move removes, or 0 if it removes none or is too large for the job.
  [[nodiscard]] std::int64_t relief(NodeId node, Label to) const {
    const Load& load = system_.loads()[node];
    const Load& source = loads_[spins_[node]];
    const Load& target = loads_[to];
    const auto change = [&](auto violation) {
      return violation(source) + violation(target) - violation(source - load) -
             violation(target + load);
    };
    const std::int64_t pins = change(Limits::pin_violation);
    const std::int64_t sizes =
        change([&](const Load& each) { return limits_.size_violation(each); });
    const std::int64_t after =
        count() + (target.size == 0 ? 1 : 0) - (source.size == load.size ? 1 : 0);
    const std::int64_t counts = limits_.count_violation(count()) - limits_.count_violation(after);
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
    const Load& own = loads_[spins_[node]];
    return limits_.size_violation(own) > 0 || own.pins > 1 ||
           limits_.count_violation(count()) > 0 || by_size_.begin()->first < limits_.min_size;
  }

  std::optional<Move> best_move(NodeId node) {
    if (!could_help(node)) return std::nullopt;
    if (++visits_ % 1024 == 0) drive_.deadline.abandon_if_passed();
    const Adjacency& links = system_.links();
    links.for_each_link(node,
                        [&](NodeId other, double weight) { links_[spins_[other]] += weight; });
    const double* mass = system_.mass(node);
    const auto gain = [&](Label label) {
      return links_[label] - system_.coupling().expected(mass, &masses_[label * width_]);
    };
    const double staying = gain(spins_[node]) + system_.coupling().expected(mass, mass);
    // Each repair weighs the nodes a little differently, so that repeats find different answers.
    const double bias = 1 + 0.3 * biases_.stream(node).uniform();
    std::optional<Move> best;
    const auto consider = [&](Label to) {
      const std::int64_t removed = to == no_label || to == spins_[node] ? 0 : relief(node, to);
      if (removed == 0) return;
      const double merit = bias * (gain(to) - staying) / static_cast<double>(removed);
      if (!best || merit > best->merit) best = Move{merit, to};
    };
    for (const NodeId other : links.neighbours(node)) consider(spins_[other]);
    for (const Label fallback : fallbacks(node)) consider(fallback);
    for (const NodeId other : links.neighbours(node)) links_[spins_[other]] = 0;
    return best;
  }

  void apply(NodeId node, Label to) {
    const Label from = std::exchange(spins_[node], to);
    if (loads_[to].size == 0) vacant_.pop_back();
    for (const Label label : {from, to}) by_size_.erase({loads_[label].size, label});
    loads_[from] = loads_[from] - system_.loads()[node];
    loads_[to] = loads_[to] + system_.loads()[node];
    for (const Label label : {from, to}) enlist(label);
    for (std::size_t row = 0; row < width_; ++row) {
      masses_[from * width_ + row] -= system_.mass(node)[row];
      masses_[to * width_ + row] += system_.mass(node)[row];
    }
  }

  const SpinSystem& system_;
  const Limits& limits_;
  std::size_t width_;
  Labels& spins_;
  Drive& drive_;
  Random biases_{drive_.random()};
  std::size_t visits_ = 0;

  Buffer<double> masses_;
  Buffer<Load> loads_;
  Buffer<double> links_;  ///< From the node in hand to each community.
  std::set<std::pair<std::int64_t, Label>> by_size_;
  std::vector<Label> vacant_;
};

/// Merges communities while there are too many, or some are far too small to be worth filling.
void merge_communities(const SpinSystem& system, Labels& spins, Drive& drive) {
  Limits limits = system.limits();
  limits.min_size -= drive.random.below((limits.min_size + 1) / 2);
  const Pieces communities = pieces_of(spins);
  const Buffer<Load> loads = system.community_loads(communities.labels, communities.count);
  if (communities.count <= limits.max_count &&
      std::ranges::min(loads, {}, &Load::size).size >= limits.min_size)
    return;

  const SpinSystem coarse = system.contracted(communities).with_limits(limits);
  Labels merged = singletons(coarse.size());
  Mender(coarse, merged, drive).pass();
  if (pieces_of(merged).count < coarse.size()) merge_communities(coarse, merged, drive);
  spins = spins_of_nodes(communities, merged);
}

}  // namespace

bool repair(const SpinSystem& system, Labels& spins, Drive& drive) {
  if (system.allows(spins)) return false;
  do {
    merge_communities(system, spins, drive);
  } while (!system.allows(spins) && Mender(system, spins, drive).pass());
  return true;
}

}  // namespace spinodal
