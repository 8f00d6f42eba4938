// Two links of one class trade ends, unless that makes a loop or a repeat. A refused trade counts
// as a step, so that the chain favours no graph (Fosdick, Larremore, Nishimura and Ugander 2018).
#include <algorithm>
#include <array>

#include "generate/pair_set.hpp"
#include "generate/trades.hpp"

namespace spinodal::generators {
namespace {

/// The links that a trade could repeat. A node with only one link has none of those.
class RepeatableLinks {
 public:
  RepeatableLinks(std::span<const Dyad> dyads, NodeId node_count)
      : has_several_(nodes_with_several_links(dyads, node_count)),
        pairs_(2 * static_cast<std::size_t>(std::ranges::count_if(dyads, [&](const Dyad& dyad) {
                 return has_several_[dyad.from] || has_several_[dyad.to];
               }))) {}

  [[nodiscard]] bool contains(NodeId from, NodeId to) const {
    return can_repeat(from, to) && pairs_.contains(from, to);
  }
  void prefetch(NodeId from, NodeId to) const { pairs_.prefetch(from, to); }
  void insert(NodeId from, NodeId to) {
    if (can_repeat(from, to)) pairs_.insert(from, to);
  }
  void erase(NodeId from, NodeId to) {
    if (can_repeat(from, to)) pairs_.erase(from, to);
  }

 private:
  static std::vector<bool> nodes_with_several_links(std::span<const Dyad> dyads,
                                                    NodeId node_count) {
    std::vector<bool> seen(node_count);
    std::vector<bool> several(node_count);
    for (const Dyad& dyad : dyads) {
      for (const NodeId node : {dyad.from, dyad.to}) {
        several[node] = seen[node];
        seen[node] = true;
      }
    }
    return several;
  }

  [[nodiscard]] bool can_repeat(NodeId from, NodeId to) const {
    return has_several_[from] && has_several_[to];
  }

  std::vector<bool> has_several_;
  PairSet pairs_;
};

class EndTrader {
 public:
  EndTrader(std::span<const Dyad> dyads, NodeId node_count, AssortativityGuard guard)
      : present_(dyads, node_count), guard_(std::move(guard)) {
    for (const Dyad& dyad : dyads) present_.insert(dyad.from, dyad.to);
  }

  /// Offers each dyad a random partner. A batch fetches its memory before it needs it.
  void pass(std::span<Dyad> dyads, bool oriented, Task& task) {
    std::array<Dyad*, 32> partners{};
    for (std::size_t start = 0; start < dyads.size(); start += partners.size()) {
      if (start % 8192 == 0) task.deadline.abandon_if_passed();
      const std::size_t count = std::min(partners.size(), dyads.size() - start);
      for (std::size_t place = 0; place < count; ++place) {
        partners[place] = &dyads[task.random.below(dyads.size())];
        __builtin_prefetch(partners[place]);
      }
      const std::uint64_t turns = oriented ? 0 : task.random();
      for (std::size_t place = 0; place < count; ++place) {
        Dyad& own = dyads[start + place];
        if ((turns >> place & 1) != 0) std::swap(own.from, own.to);
        for (const NodeId from : {own.from, partners[place]->from}) {
          present_.prefetch(from, own.to);
          present_.prefetch(from, partners[place]->to);
        }
      }
      for (std::size_t place = 0; place < count; ++place) {
        trade(dyads[start + place], *partners[place]);
      }
    }
  }

 private:
  void trade(Dyad& first, Dyad& second) {
    if (first.from == second.to || second.from == first.to ||
        present_.contains(first.from, second.to) || present_.contains(second.from, first.to) ||
        !guard_.admit(first.from, first.to, second.from, second.to)) {
      return;
    }
    present_.erase(first.from, first.to);
    present_.erase(second.from, second.to);
    std::swap(first.to, second.to);
    present_.insert(first.from, first.to);
    present_.insert(second.from, second.to);
  }

  RepeatableLinks present_;
  AssortativityGuard guard_;
};

}  // namespace

void trade_ends(ClassifiedLinks& links, NodeId node_count, AssortativityGuard guard,
                unsigned passes, Task& task) {
  EndTrader trader(links.dyads, node_count, std::move(guard));
  for (; passes > 0; --passes) {
    for (const LinkClass& each : links.classes) {
      trader.pass(std::span(links.dyads).subspan(each.begin, each.size()), each.oriented, task);
    }
  }
}

}  // namespace spinodal::generators
