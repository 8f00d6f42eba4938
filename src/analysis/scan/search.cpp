#include "analysis/scan/search.hpp"

#include "moves/shake.hpp"
#include "search/multilevel.hpp"
#include "search/recombine.hpp"

namespace spinodal {
namespace {

State quenched(const Problem& problem, Labels spins, Drive& drive) {
  cycle(problem.system(), spins, quench, drive);
  return problem.settle(std::move(spins), drive);
}

/// Many shakes only fall back into the state that they left, and are not worth a cycle.
State shaken(const Problem& problem, Labels start, const ScanRange& donor, Drive& drive) {
  constexpr int most_attempts = 4;
  const Cooling warm{0.2 * problem.unit(), 0.1 * problem.unit(), 4, 3};
  compact_labels(start);
  Labels spins = start;
  for (int attempt = 0; attempt < most_attempts && spins == start; ++attempt) {
    if (drive.random.uniform() < 0.3) {
      transplant(donor.partition, spins, drive.random);
    } else {
      shake(problem.system(), spins, drive.random);
    }
    relax(problem.system(), spins, warm, drive);
    compact_labels(spins);
  }
  return quenched(problem, std::move(spins), drive);
}

/// A shake changes one place for the price of a pass over all, so it suits small graphs.
bool chooses_to_shake(const Problem& problem, Random& random) {
  return random.uniform() * problem.system().size() < 300;
}

State groomed(const Problem& problem, const State& contender, const State& leader,
              const ScanRange& donor, Drive& drive) {
  const SpinSystem& system = problem.system();
  if (drive.random.uniform() < 0.6 && chooses_to_shake(problem, drive.random)) {
    return shaken(problem, contender.spins, donor, drive);
  }
  // Alone, so that it reaches the floor of its own basin.
  if (drive.random.uniform() < 0.5) return recombine(problem, {&contender, 1}, drive);
  const State merged = merge(system, evaluate(system, contender.spins),
                             evaluate(system, leader.spins), problem.cooling().hotter(1.3), drive);
  return problem.settle(merged.spins, drive);
}

}  // namespace

std::vector<State> search(const Problem& problem, const Probe& probe, Drive& drive) {
  std::vector<State> states;
  states.reserve(probe.parents.size());
  for (const ScanRange* parent : probe.parents) {
    states.push_back({Labels(parent->partition.begin(), parent->partition.end())});
  }
  switch (probe.kind) {
    case Probe::Kind::sketch:
      return {first_pass(problem, drive)};
    case Probe::Kind::sow:
      return {quenched(problem, draft(problem, problem.system(), drive), drive)};
    case Probe::Kind::groom:
      return {groomed(problem, states[0], states[1], *probe.donor, drive)};
    case Probe::Kind::adapt:
      for (State& state : states) state = quenched(problem, std::move(state.spins), drive);
      break;
    case Probe::Kind::refine:
      if (!chooses_to_shake(problem, drive.random)) return {recombine(problem, states, drive)};
      for (State& state : states)
        state = shaken(problem, std::move(state.spins), *probe.donor, drive);
      break;
  }
  return states;
}

}  // namespace spinodal
