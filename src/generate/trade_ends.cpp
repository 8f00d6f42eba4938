// Two links of one class trade ends, unless that makes a loop or a repeat. A refused trade counts
// as a step, so that the chain favours no graph (Fosdick, Larremore, Nishimura and Ugander 2018).
#include <array>

#include "generate/pair_set.hpp"
#include "generate/trades.hpp"

namespace spinodal::generators {
namespace {

class EndTrader {
 public:
  EndTrader(std::span<const Dyad> dyads, AssortativityGuard guard)
      : present_(2 * dyads.size()), guard_(std::move(guard)) {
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

  PairSet present_;
  AssortativityGuard guard_;
};

}  // namespace

void trade_ends(ClassifiedLinks& links, AssortativityGuard guard, unsigned passes, Task& task) {
  EndTrader trader(links.dyads, std::move(guard));
  for (; passes > 0; --passes) {
    for (const LinkClass& each : links.classes) {
      trader.pass(std::span(links.dyads).subspan(each.begin, each.size()), each.oriented, task);
    }
  }
}

}  // namespace spinodal::generators
