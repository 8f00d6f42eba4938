// The seam between the searches and the code that flips spins. A kernel owns a state and sweeps a
// whole range of spins in one virtual call, so each way of storing links can have its own.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/spin_system.hpp"
#include "tasks/random.hpp"

namespace spinodal {

struct Flip {
  NodeId node;
  Label from;
  Label to;
};

/// How many more neighbours must flip before a sleeping spin is visited again.
using Patience = std::int32_t;

struct SweepSettings {
  double temperature = 0;
  bool wakes = true;      ///< Whether a flip wakes its neighbours, which a last sweep need not.
  bool shuffles = false;  ///< Whether nearby spins are visited in random order.
  /// Communities that every spin may join, linked or not.
  std::span<const Label> open_to_all{};

  /// Then no spin is put to sleep, so only the best choice matters and not its margin.
  [[nodiscard]] bool sleepless() const { return temperature == 0 && !wakes; }
};

struct SweepTally {
  std::size_t flips = 0;
  std::size_t links_read = 0;
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Visits the waking spins from begin to end - 1. Flips are appended to `log` unless it is null.
  virtual SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                           std::vector<Flip>* log) = 0;
  /// Makes flips that another copy logged, or takes back its own.
  virtual void replay(std::span<const Flip> flips, bool backwards) = 0;
  /// The communities that a spin is likeliest to want without a link to them. There are none
  /// unless the null model attracts or the system is constrained.
  [[nodiscard]] virtual std::vector<Label> attractive_communities(Random& random) const = 0;

  Labels spins;
  Label label_count = 0;      ///< Every spin is below it. Some labels are spare, for founding.
  Buffer<Patience> patience;  ///< Empty while every spin is awake.
};

/// No spins stand for singletons. With `within`, only lone spins move, and only to neighbours with
/// the same label there, which grows blocks inside communities. It and the system must outlive it.
std::unique_ptr<Kernel> make_kernel(const SpinSystem& system, std::span<const Label> spins,
                                    std::span<const Label> within = {});

}  // namespace spinodal
