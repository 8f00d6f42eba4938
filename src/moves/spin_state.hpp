#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "graph/link_sum.hpp"
#include "moves/heat_bath.hpp"

namespace spinodal {

/// What is fixed at compile time, so that the plain case pays nothing for the others.
enum class Reach {
  neighbours,  ///< A node joins a neighbour or goes alone.
  fenced,      ///< A lone node joins a neighbour behind its fence.
  limited,     ///< Plain constraints: magnets count too, and the limits must hold.
  anywhere,    ///< Any system: links can repel, too.
};

constexpr bool has_magnets(Reach reach) {
  return reach == Reach::limited || reach == Reach::anywhere;
}
constexpr bool only_attracts(Reach reach) {
  return reach == Reach::neighbours || reach == Reach::limited;
}

/// The spins, with the mass and load of each community. Where links and masses are counts, `Number`
/// is a 32-bit integer, which adds faster and halves the memory that visits wait on.
template <std::size_t Width, Reach reach, class Number = double>
class SpinState {
 public:
  using Mass = std::array<Number, Width>;

  /// Scratch stands beside the mass so that one cache miss serves both.
  struct Community {
    Mass mass;
    Number link;  ///< To the node being visited; `untouched` between visits.
  };

  /// An empty start stands for singletons.
  SpinState(const SpinSystem& system, std::span<const Label> start)
      : spins(system.size()), system_(system), masses_(system.mass(0)) {
    const std::size_t in_use = start.empty() ? spins.size() : label_bound(start);
    // Some labels are spare, for nodes that leave to be alone.
    communities.assign(in_use + spins.size() / 8 + 16, Community{{}, untouched<Number>});
    if (constrained()) loads_.resize(communities.size());
    if (start.empty()) {
      std::iota(spins.begin(), spins.end(), 0);
    } else {
      std::ranges::copy(start, spins.begin());
    }
    for (NodeId node = 0; node < spins.size(); ++node) add<1>(node, spins[node]);
  }

  [[nodiscard]] const double* mass_of(std::size_t node) const { return masses_ + node * Width; }

  void apply(const Flip& flip) {
    add<-1>(flip.node, flip.from);
    add<1>(flip.node, flip.to);
    spins[flip.node] = flip.to;
  }

  [[nodiscard]] bool constrained() const {
    return reach == Reach::limited || (reach == Reach::anywhere && system_.constrained());
  }
  [[nodiscard]] bool may_leave(NodeId node) const {
    return !constrained() || limits().may_leave(load(node), loads_[spins[node]], count_);
  }
  [[nodiscard]] bool may_join(NodeId node, Label label) const {
    return !constrained() || limits().may_join(load(node), loads_[label]);
  }
  [[nodiscard]] bool may_found(NodeId node) const {
    return !constrained() ||
           (limits().may_found(load(node), count_) && loads_[spins[node]].size > load(node).size);
  }

  /// no_label if that many probes find none.
  [[gnu::noinline]] Label vacant_label(Random& random, int probes) const {
    const auto label_count = static_cast<Label>(communities.size());
    for (int probe = 0; probe < probes; ++probe) {
      const Label label = random.below(label_count);
      if (vacant(label)) return label;
    }
    return no_label;
  }

  /// The communities that attract negative links most, the one that charges least, and for the
  /// cases that those miss, the community of a random node.
  [[nodiscard]] std::vector<Label> find_magnets(Random& random) const {
    std::vector<Label> magnets;
    if (!has_magnets(reach) || spins.empty()) return magnets;
    if (system_.is_signed())
      append_lowest(3, [](double charge) { return std::min(charge, 0.0); }, magnets);
    append_lowest(1, [](double charge) { return charge; }, magnets);
    magnets.push_back(spins[random.below(spins.size())]);
    return magnets;
  }

  Labels spins;
  Buffer<Community> communities;

 private:
  [[nodiscard]] const Limits& limits() const { return system_.limits(); }
  [[nodiscard]] const Load& load(NodeId node) const { return system_.loads()[node]; }
  [[nodiscard]] bool vacant(Label label) const {
    if (constrained()) return loads_[label].size == 0;
    return std::ranges::all_of(communities[label].mass, [](Number mass) { return mass == 0; });
  }

  template <int sign>
  void add(NodeId node, Label label) {
    for (std::size_t row = 0; row < Width; ++row) {
      communities[label].mass[row] += sign * static_cast<Number>(mass_of(node)[row]);
    }
    if (!constrained()) return;
    count_ += vacant(label) ? 1 : 0;
    loads_[label] = sign > 0 ? loads_[label] + load(node) : loads_[label] - load(node);
    count_ -= vacant(label) ? 1 : 0;
  }

  /// Ranks communities by what they charge the whole system, with each layer's part passed
  /// through `term`.
  template <class Term>
  void append_lowest(std::size_t count, Term term, std::vector<Label>& magnets) const {
    std::vector<std::pair<double, Label>> lowest;
    for (Label label = 0; label < communities.size(); ++label) {
      if (vacant(label) || (constrained() && loads_[label].size >= limits().max_size)) continue;
      std::pair<double, Label> entry{0, label};
      for (std::size_t row = 0; row < Width; ++row) {
        entry.first += term(system_.coupling().charge(system_.total_mass(), row) *
                            communities[label].mass[row]);
      }
      if (lowest.size() == count && lowest.back() < entry) continue;
      lowest.insert(std::ranges::upper_bound(lowest, entry), entry);
      lowest.resize(std::min(lowest.size(), count));
    }
    for (const auto& [charge, label] : lowest) magnets.push_back(label);
  }

  const SpinSystem& system_;
  const double* masses_;
  Buffer<Load> loads_;
  std::int64_t count_ = 0;
};

}  // namespace spinodal
