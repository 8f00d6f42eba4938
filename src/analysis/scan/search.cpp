#include "analysis/scan/search.hpp"

#include "analysis/scan/shake.hpp"
#include "multilevel/cycle.hpp"
#include "search/operators.hpp"

namespace spinodal {
namespace {

constexpr int most_attempts = 4;
constexpr double transplant_chance = 0.3;
/// In units of the mean link weight: warm enough to settle the nodes, too cool to undo the shake.
constexpr Cooling after_a_shake{.start = 0.2, .stop = 0.1, .sweeps = 4, .quench_sweeps = 3};
/// Graphs of up to this size are always shaken, and larger ones ever more seldom.
constexpr double shaken_nodes = 300;
/// How a candidate is improved: by a shake, alone, or else by a hot merge with the envelope's.
constexpr double candidate_shake_chance = 0.6;
constexpr double alone_chance = 0.5;
constexpr double merge_heat = 1.3;

State quenched(const Problem& problem, Labels spins, Task& task) {
  return problem.settle(cycle(problem.system, std::move(spins), quench, task), task);
}

/// Many shakes only fall back into the state that they left, and are not worth a cycle.
State shaken(const Problem& problem, Labels start, const ScanRange& donor, Task& task) {
  const Cooling warm = after_a_shake.hotter(problem.unit);
  compact_labels(start);
  Labels spins = start;
  for (int attempt = 0; attempt < most_attempts && spins == start; ++attempt) {
    if (task.random.uniform() < transplant_chance) {
      transplant(donor.partition, spins, task.random);
    } else {
      shake(problem.system, spins, task.random);
    }
    relax(problem.system, spins, warm, task);
    compact_labels(spins);
  }
  return quenched(problem, std::move(spins), task);
}

/// A shake changes one place for the price of a pass over all, so it suits small graphs.
bool chooses_to_shake(const Problem& problem, Random& random) {
  return random.uniform() * problem.system.size() < shaken_nodes;
}

State improved(const Problem& problem, const State& candidate, const State& leader,
               const ScanRange& donor, Task& task) {
  const SpinSystem& system = problem.system;
  if (task.random.uniform() < candidate_shake_chance && chooses_to_shake(problem, task.random)) {
    return shaken(problem, candidate.spins, donor, task);
  }
  // Alone, so that it reaches the floor of its own basin.
  if (task.random.uniform() < alone_chance) return recombine(problem, {&candidate, 1}, task);
  const State merged =
      merge(system, system.evaluate(candidate.spins), system.evaluate(leader.spins),
            problem.parameters.cooling.hotter(merge_heat), task);
  return problem.settle(merged.spins, task);
}

}  // namespace

std::vector<State> search(const Problem& problem, const Probe& probe, Task& task) {
  std::vector<State> states;
  states.reserve(probe.parents.size());
  for (const ScanRange* parent : probe.parents) {
    states.push_back({Labels(parent->partition.begin(), parent->partition.end())});
  }
  switch (probe.kind) {
    case Probe::Kind::first_pass:
      return {first_pass(problem, task)};
    case Probe::Kind::restart:
      return {quenched(problem, quick_partition(problem, problem.system, task), task)};
    case Probe::Kind::improve:
      return {improved(problem, states[0], states[1], *probe.donor, task)};
    case Probe::Kind::adapt:
      for (State& state : states) state = quenched(problem, std::move(state.spins), task);
      break;
    case Probe::Kind::refine:
      if (!chooses_to_shake(problem, task.random)) return {recombine(problem, states, task)};
      for (State& state : states)
        state = shaken(problem, std::move(state.spins), *probe.donor, task);
      break;
  }
  return states;
}

}  // namespace spinodal
