#include "model/spin_system.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "graph/contract.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t masses_per_task = 1 << 15;

/// Rounds to multiples of a power of two so coarse that `bound` needs no more than 52 bits.
Buffer<double> round_to_grid(std::span<const double> masses, double bound) {
  const double top = bound > 0 ? std::ldexp(1.0, std::ilogb(bound) + 1) : 1.0;
  const double step = top * std::numeric_limits<double>::epsilon();
  Buffer<double> rounded(masses.size());
  parallel_ranges(masses.size(), masses_per_task, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      // No mass may vanish, since a community without mass counts as empty.
      rounded[index] = masses[index] > 0 ? std::max(step, (masses[index] + top) - top) : 0;
    }
  });
  return rounded;
}

}  // namespace

SpinSystem::SpinSystem(const Hamiltonian& hamiltonian)
    : links_(std::shared_ptr<void>(), &hamiltonian.graph().links()),
      coupling_(hamiltonian.coupling()),
      frustrated_(hamiltonian.graph().is_signed()) {
  const std::span<const double> masses = hamiltonian.masses();
  masses_ = round_to_grid(masses, std::reduce(masses.begin(), masses.end()));
}

SpinSystem::SpinSystem(const SpinSystem& parent, Adjacency links)
    : links_(std::make_shared<Adjacency>(std::move(links))),
      coupling_(parent.coupling_),
      masses_(size() * coupling_.width, 0.0),
      frustrated_(parent.frustrated_) {}

SpinSystem SpinSystem::contracted(std::span<const Label> blocks, Label block_count) const {
  SpinSystem coarse(*this, contract(links(), blocks, block_count));
  const std::size_t width = coupling_.width;
  for (std::size_t row = 0; row < width; ++row) {
    for (NodeId node = 0; node < size(); ++node) {
      coarse.masses_[blocks[node] * width + row] += masses_[node * width + row];
    }
  }
  return coarse;
}

SpinSystem SpinSystem::region(const Subgraphs& parts, Label part) const {
  SpinSystem inner(*this, parts.links(part));
  double* next = inner.masses_.data();
  for (const NodeId node : parts.nodes(part)) next = std::copy_n(mass(node), coupling_.width, next);
  return inner;
}

}  // namespace spinodal
