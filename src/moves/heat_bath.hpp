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

/// How many more neighbours must flip before a node is visited again.
using Patience = std::int32_t;

struct SweepSettings {
  double temperature = 0;
  /// Whether a flip wakes its neighbours, which is wasted on a last sweep.
  bool wakes = true;
  /// Whether nearby nodes are visited in random order.
  bool shuffles = false;
  /// A large sweep stops early if fewer than this share of the spins flip in its first rounds.
  double futile_share = 0;
  /// Communities that every node may join, linked or not.
  std::span<const Label> magnets{};

  /// Then no node is put to sleep, so only the best choice matters and not its margin.
  [[nodiscard]] bool brisk() const { return temperature == 0 && !wakes; }
};

struct SweepTally {
  std::size_t flips = 0;
  std::size_t links_read = 0;

  void operator+=(const SweepTally& other) {
    flips += other.flips;
    links_read += other.links_read;
  }
};

/// A state of the spins, and the kernel that flips them. Virtual calls cover whole ranges of nodes.
class HeatBath {
 public:
  /// No spins stand for singletons. With fences, only lone nodes move, and only to neighbours
  /// behind the same fence: this grows blocks inside communities. The system and the fences must
  /// outlive it.
  static std::unique_ptr<HeatBath> make(const SpinSystem& system, std::span<const Label> spins,
                                        std::span<const Label> fences);

  virtual ~HeatBath() = default;

  /// Visits the waking nodes from begin to end - 1. Flips are appended to `log` unless it is null.
  virtual SweepTally sweep(NodeId begin, NodeId end, const SweepSettings& settings, Random& random,
                           std::vector<Flip>* log) = 0;
  virtual void apply(std::span<const Flip> flips) = 0;
  virtual void take_back(std::span<const Flip> flips) = 0;

  /// The communities that a node is likeliest to want without a link to them. There are none
  /// unless the system is signed or constrained.
  [[nodiscard]] virtual std::vector<Label> find_magnets(Random& random) const = 0;

  virtual Labels& spins() = 0;
  /// Every spin is below it. With labels to spare, it may exceed the number of spins.
  [[nodiscard]] virtual Label label_count() const = 0;
  virtual std::span<Patience> patience() = 0;
  virtual void wake_all() = 0;
};

}  // namespace spinodal
