#include "generate/wiring.hpp"

#include <algorithm>

#include "generate/pair_set.hpp"

namespace spinodal::generators {
namespace {

class Wiring {
 public:
  Wiring(std::size_t stub_count, std::span<const Label> apart, Random random)
      : apart_(apart), random_(random), present_(stub_count / 2), trades_left_(20 * stub_count) {
    edges_.reserve(stub_count / 2);
  }

  /// Pairs the stubs at random, and leaves in the list those whose pair was refused.
  void match(std::vector<NodeId>& stubs) {
    random_.shuffle(stubs);
    std::size_t refused = 0;
    for (std::size_t stub = 1; stub < stubs.size(); stub += 2) {
      if (link(stubs[stub - 1], stubs[stub])) continue;
      stubs[refused++] = stubs[stub - 1];
      stubs[refused++] = stubs[stub];
    }
    stubs.resize(refused);
  }

  /// A refused stub takes the place of one end of a random edge, and that end looks for a place
  /// in its turn. The shared allowance keeps the time linear when the degrees cannot be met.
  void trade(NodeId first, NodeId second) {
    constexpr int max_trades = 400;
    for (int count = 0; count < max_trades && trades_left_ > 0 && !edges_.empty(); ++count) {
      --trades_left_;
      auto& [kept, displaced] = edges_[random_.below(edges_.size())];
      if (random_.below(2) == 0) std::swap(kept, displaced);
      std::swap(first, second);
      if (!claim(kept, first)) continue;
      present_.erase(kept, displaced);
      std::swap(displaced, first);
      if (link(first, second)) return;
    }
  }

  Pairs take_edges() { return std::move(edges_); }

 private:
  bool claim(NodeId first, NodeId second) {
    const bool allowed = apart_.empty() ? first != second : apart_[first] != apart_[second];
    return allowed && present_.insert(first, second);
  }

  bool link(NodeId first, NodeId second) {
    if (!claim(first, second)) return false;
    edges_.emplace_back(first, second);
    return true;
  }

  std::span<const Label> apart_;
  Random random_;
  PairSet present_;
  Pairs edges_;
  std::size_t trades_left_;
};

}  // namespace

Pairs wire_stubs(std::vector<NodeId> stubs, std::span<const Label> apart, Random random) {
  // Between two groups, only matching again can place a pair of stubs from the same group.
  const int matchings = apart.empty() ? 1 : 20;
  Wiring wiring(stubs.size(), apart, random);
  for (int round = 0; round < matchings; ++round) wiring.match(stubs);
  for (std::size_t stub = 1; stub < stubs.size(); stub += 2) {
    wiring.trade(stubs[stub - 1], stubs[stub]);
  }
  return wiring.take_edges();
}

}  // namespace spinodal::generators
