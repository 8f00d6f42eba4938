// The child runs igraph and sends each partition up a pipe; the parent scores them, keeps the best
// and watches the clock. Only igraph's own call is timed.
#include "igraph/baselines.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>
#include <new>
#include <ranges>

#include "graph/labels.hpp"
#include "igraph/abilities.hpp"
#include "igraph/child.hpp"
#include "igraph/memory.hpp"
#include "spinodal/errors.hpp"
#include "tasks/random.hpp"

namespace spinodal {
namespace igraph {
namespace {

/// Sent after each run, and followed by the partition unless there is a refusal.
struct RunReport {
  double seconds = 0;  ///< Of all runs so far.
  std::optional<std::size_t> peak_bytes{};
  std::size_t spins = 0;
  std::array<char, 256> refusal{};
};

/// Set in the child only, for handlers that take no context.
const ChildProcess::Send* send_to_parent = nullptr;

[[noreturn]] void refuse_and_exit(std::string_view reason) {
  RunReport report;
  reason.copy(report.refusal.data(), report.refusal.size() - 1);
  (*send_to_parent)(std::as_bytes(std::span(&report, 1)));
  _exit(0);
}

void refuse_on_error(const char* reason, const char* /*file*/, int /*line*/, igraph_error_t code) {
  if (code == IGRAPH_ENOMEM) refuse_and_exit("out of memory");
  refuse_and_exit(*reason != 0 ? reason : igraph_strerror(code));
}

void run_until_killed(const Baseline& baseline, const Hamiltonian& hamiltonian,
                      const SolveOptions& options, const ChildProcess::Send& send) {
  // A child must not throw, so errors end it where they arise.
  send_to_parent = &send;
  std::set_new_handler([] { refuse_and_exit("out of memory"); });
  catch_errors(refuse_on_error);
  require_success(igraph_rng_seed(igraph_rng_default(), Random(options.run.seed)()));
  const MemoryMeter memory;
  Problem problem(hamiltonian, options.model, options.constraints);
  RunReport report;
  if ((baseline.abilities & can::spins) != 0) report.spins = problem.choose_spins();
  do {
    const Stopwatch stopwatch;
    const Partition partition = (problem.*baseline.run)();
    report.seconds += stopwatch.seconds();
    if (!report.peak_bytes) report.peak_bytes = memory.peak_bytes();
    send(std::as_bytes(std::span(&report, 1)));
    send(std::as_bytes(std::span(partition)));
  } while (options.budget.time_limit);
}

struct ReceivedRun {
  TrialStatus status = TrialStatus::ok;
  std::string cause{};
  RunReport report{};
  Partition partition{};
};

ReceivedRun receive_run(ChildProcess& child, NodeId nodes, const Deadline& deadline) {
  using enum ChildProcess::Receipt;
  ReceivedRun run{.partition = Partition(nodes)};
  auto receipt = child.receive(std::as_writable_bytes(std::span(&run.report, 1)), deadline);
  if (receipt == received && run.report.refusal[0] != 0) {
    return {TrialStatus::refused, run.report.refusal.data()};
  }
  if (receipt == received) {
    receipt = child.receive(std::as_writable_bytes(std::span(run.partition)), deadline);
  }
  if (receipt == ended) return {TrialStatus::crashed, child.cause_of_end()};
  if (receipt == received) return run;
  if (deadline.interrupted()) return {TrialStatus::interrupted};
  return {TrialStatus::timeout, std::format("no result after {:.3g} s", deadline.seconds())};
}

void keep_if_better(const ReceivedRun& run, const Hamiltonian& hamiltonian, Trial& trial) {
  Solution& best = trial.solution;
  Partition partition = number_by_size(run.partition);
  const double energy = hamiltonian.energy(partition);
  best.seconds = run.report.seconds;
  if (++best.work > 1 && energy >= best.energy) return;
  best.partition = std::move(partition);
  best.energy = energy;
  best.trace.push_back({best.seconds, best.work, energy});
  trial.peak_bytes = run.report.peak_bytes;
}

std::string spinglass_note(const Graph& graph, std::size_t spins) {
  bool has_loops = false;
  for (NodeId node = 0; node < graph.node_count(); ++node) has_loops |= graph.loop(node) != 0;
  return std::format("{} spins{}", spins,
                     has_loops ? "; it does not weigh loops as the scores do" : "");
}

Trial supervise(const Baseline& baseline, const Hamiltonian& hamiltonian,
                const SolveOptions& options, double timeout) {
  const double limit = options.budget.time_limit.value_or(0);
  const NodeId nodes = hamiltonian.graph().node_count();
  ChildProcess child([&](const ChildProcess::Send& send) {
    run_until_killed(baseline, hamiltonian, options, send);
  });
  ReceivedRun run =
      receive_run(child, nodes, Deadline(std::max(timeout, limit), options.run.interrupt));
  if (run.status != TrialStatus::ok) return {run.status, run.cause};
  Trial trial;
  if (run.report.spins > 0) trial.note = spinglass_note(hamiltonian.graph(), run.report.spins);
  keep_if_better(run, hamiltonian, trial);
  if (limit == 0 || (baseline.abilities & can::vary) == 0) return trial;

  Solution& best = trial.solution;
  best.stopped_by = StopReason::time_limit;
  while (best.seconds < limit) {
    const Deadline deadline(limit - best.seconds, options.run.interrupt);
    run = receive_run(child, nodes, deadline);
    if (deadline.interrupted()) {
      best.stopped_by = StopReason::interrupt;
      break;
    }
    if (run.status == TrialStatus::timeout || run.report.seconds > limit) {
      best.seconds = limit;
    } else if (run.status == TrialStatus::ok) {
      keep_if_better(run, hamiltonian, trial);
    } else {
      trial.note = std::format("a restart {}: {}", name_of(run.status), run.cause);
      break;
    }
  }
  return trial;
}

}  // namespace
}  // namespace igraph

std::vector<std::string> baseline_names() {
  return igraph::all_baselines() | std::views::transform(&igraph::Baseline::name) |
         std::ranges::to<std::vector<std::string>>();
}

bool takes_resolution(std::string_view name) {
  return std::ranges::any_of(igraph::all_baselines(), [&](const igraph::Baseline& baseline) {
    return baseline.name == name && (baseline.abilities & igraph::can::resolution) != 0;
  });
}

std::string igraph_version_text() {
  const char* text = nullptr;
  igraph_version(&text, nullptr, nullptr, nullptr);
  return text;
}

Trial run_baseline(const Graph& graph, std::string_view name, const SolveOptions& options,
                   double timeout) {
  const auto baselines = igraph::all_baselines();
  const auto baseline = std::ranges::find(baselines, name, &igraph::Baseline::name);
  if (baseline == baselines.end()) throw UsageError(std::format("no baseline is called {}", name));
  const Hamiltonian hamiltonian(graph, options.model);
  if (const auto cause = obstacle(*baseline, graph, options.model, options.constraints)) {
    return {TrialStatus::unsupported, *cause};
  }
  if (graph.node_count() > baseline->max_nodes) {
    return {TrialStatus::skipped, std::format("takes at most {} nodes", baseline->max_nodes)};
  }
  return igraph::supervise(*baseline, hamiltonian, options, timeout);
}

}  // namespace spinodal
