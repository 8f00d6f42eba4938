#include "moves/relax.hpp"

#include <cmath>

#include "moves/sweeper.hpp"

namespace spinodal {
namespace {

/// Calls job(form) with the kernel form that fits the system.
template <bool Fenced, class Job>
void with_kernel_form(const SpinSystem& system, Job job) {
  const auto with_width = [&]<std::size_t Width>() {
    if (system.links().weighted()) return job(KernelForm<Width, true, Fenced>());
    return job(KernelForm<Width, false, Fenced>());
  };
  if (system.coupling().width == 1) return with_width.template operator()<1>();
  if (system.coupling().width == 2) return with_width.template operator()<2>();
  return with_width.template operator()<4>();
}

template <class Form>
double cool(Sweeper<Form>& sweeper, NodeId size, const Cooling& cooling, Drive& drive) {
  double gain = 0;
  double temperature = cooling.start;
  const double ratio =
      cooling.sweeps > 1 ? std::pow(cooling.stop / cooling.start, 1.0 / (cooling.sweeps - 1)) : 1;
  for (unsigned sweep = 0; sweep < cooling.sweeps && !drive.deadline.passed(); ++sweep) {
    gain += sweeper.sweep({temperature}, drive.random, drive.deadline).gain;
    temperature *= ratio;
  }
  for (unsigned left = cooling.quench_sweeps; left > 0 && !drive.deadline.passed(); --left) {
    const SweepTally tally = sweeper.sweep({0, left > 1}, drive.random, drive.deadline);
    gain += tally.gain;
    if (static_cast<double>(tally.flips) <= cooling.quench_until * size) break;
  }
  return gain;
}

}  // namespace

double relax(const SpinSystem& system, Labels& spins, const Cooling& cooling, Drive& drive) {
  double gain = 0;
  with_kernel_form<false>(system, [&]<class Form>(Form) {
    Sweeper<Form> sweeper(system, spins, {});
    gain = cool(sweeper, system.size(), cooling, drive);
    sweeper.finish();
  });
  return gain;
}

Pieces grow_blocks(const SpinSystem& system, std::span<const Label> communities, double temperature,
                   Drive& drive) {
  Labels blocks = singletons(system.size());
  with_kernel_form<true>(system, [&]<class Form>(Form) {
    Sweeper<Form> sweeper(system, blocks, communities);
    sweeper.sweep({temperature, false}, drive.random, drive.deadline);
    sweeper.finish();
  });
  const Label count = compact_labels(blocks);
  return {std::move(blocks), count};
}

}  // namespace spinodal
