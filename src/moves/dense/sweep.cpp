// Highway compiles this file once for each instruction set, and picks among them at run time. A
// block has the same spins at any vector width, so all give the same result.
#include "moves/dense/sweep.hpp"

#include <array>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "moves/dense/sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace spinodal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Value = Couplings::Value;
constexpr std::size_t block = Couplings::block;
constexpr hn::CappedTag<Value, block> tag;

struct Offers {
  alignas(64) std::array<Value, block> targets;     ///< The best other community of each spin.
  alignas(64) std::array<Value, block> allowances;  ///< What it may lose by going there.
  std::uint32_t tempted = 0;                        ///< A bit for each spin that would go.
};

HWY_INLINE void make_offers(const FieldTable& table, std::size_t first, const Value* noise,
                            Value heat, Offers& offers) {
  const auto lowest = hn::Set(tag, std::numeric_limits<Value>::min());
  const std::size_t stride = table.couplings->stride();
  offers.tempted = 0;
  for (std::size_t lane = 0; lane < block; lane += hn::Lanes(tag)) {
    const auto own_label = hn::Load(tag, table.spins.get() + first + lane);
    auto own = lowest;
    auto best = lowest;
    auto best_label = hn::Zero(tag);
    auto label = hn::Zero(tag);
    for (std::size_t row = 0; row < table.sizes.size(); ++row) {
      const auto field = hn::Load(tag, table.fields.get() + row * stride + first + lane);
      const auto is_own = hn::Eq(own_label, label);
      const auto other = hn::IfThenElse(is_own, lowest, field);
      own = hn::IfThenElse(is_own, field, own);
      best_label = hn::IfThenElse(hn::Gt(other, best), label, best_label);
      best = hn::Max(best, other);
      label = hn::Add(label, hn::Set(tag, 1));
    }
    const auto allowance = hn::MulHigh(hn::LoadU(tag, noise + first + lane), hn::Set(tag, heat));
    hn::Store(best_label, tag, offers.targets.data() + lane);
    hn::Store(allowance, tag, offers.allowances.data() + lane);
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Gt(hn::SaturatedAdd(best, allowance), own), bits.data());
    offers.tempted |= static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bits) << lane);
  }
}

HWY_INLINE void move_row(const Value* HWY_RESTRICT couplings, Value* HWY_RESTRICT from,
                         Value* HWY_RESTRICT to, std::size_t stride) {
  for (std::size_t other = 0; other < stride; other += hn::Lanes(tag)) {
    const auto coupling = hn::Load(tag, couplings + other);
    hn::Store(hn::Sub(hn::Load(tag, from + other), coupling), tag, from + other);
    hn::Store(hn::Add(hn::Load(tag, to + other), coupling), tag, to + other);
  }
}

std::size_t sweep_vectors(FieldTable& table, std::size_t first, const Value* noise, Value heat) {
  const Couplings& couplings = *table.couplings;
  const std::size_t stride = couplings.stride();
  Offers offers;
  for (; first < stride && table.empty_rows > 0; first += block) {
    make_offers(table, first, noise, heat, offers);
    if (first + block > couplings.size()) offers.tempted &= (1U << (couplings.size() - first)) - 1;
    for (std::uint32_t left = offers.tempted; left != 0; left &= left - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(left));
      const std::size_t spin = first + lane;
      const auto from = static_cast<std::size_t>(table.spins.get()[spin]);
      const auto to = static_cast<std::size_t>(offers.targets[lane]);
      Value* const source = table.fields.get() + from * stride;
      Value* const target = table.fields.get() + to * stride;
      // Earlier flips in the block have changed the fields.
      const int gain = target[spin] - source[spin];
      if (gain + offers.allowances[lane] <= 0 || table.sizes[from] + table.sizes[to] == 1) continue;
      move_row(couplings.row(spin), source, target, stride);
      table.spins.get()[spin] = offers.targets[lane];
      table.gain += gain;
      table.empty_rows += static_cast<std::size_t>(--table.sizes[from] == 0);
      table.empty_rows -= static_cast<std::size_t>(table.sizes[to]++ == 0);
      ++table.flips;
    }
  }
  return first;
}

}  // namespace
}  // namespace spinodal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spinodal {

HWY_EXPORT(sweep_vectors);

std::size_t sweep_blocks(FieldTable& table, std::size_t first, const Couplings::Value* noise,
                         Couplings::Value heat) {
  return HWY_DYNAMIC_DISPATCH(sweep_vectors)(table, first, noise, heat);
}

}  // namespace spinodal
#endif
