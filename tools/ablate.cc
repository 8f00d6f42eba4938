// Usage: spinodal_ablate HEURISTICS LENGTH SEEDS GRAPH[:MAX_SIZE]...
// Switches off each heuristic of the annealer in a list with commas, or `all`, and prints the
// modularity that this loses at equal time, in millionths, with its standard error. The time is
// LENGTH default runs on one thread. Times are of the processor, so other programs disturb them
// little.
#include <atomic>
#include <cmath>
#include <ctime>
#include <format>
#include <print>
#include <ranges>
#include <string>
#include <vector>

#include "search/search.hpp"
#include "spinodal/input.hpp"

namespace spinodal {
namespace {

struct Variant {
  const char* name;
  void (*change)(SearchParameters&);
};

constexpr std::size_t never = std::size_t{1} << 40;

const std::vector<Variant> variants{
    {"nothing", [](SearchParameters&) {}},
    {"early end of a futile sweep", [](SearchParameters& p) { p.first_up.futile_share = 0; }},
    {"sharp first pass", [](SearchParameters& p) { p.first_sharpness.most = 1; }},
    {"heat", [](SearchParameters& p) { p.cooling.sweeps = 0; }},
    {"heating by level", [](SearchParameters& p) { p.cooling.heating_per_level = 1; }},
    {"cycles as quick partitions", [](SearchParameters& p) { p.cycle_chance = 0; }},
    {"sharp agglomerations", [](SearchParameters& p) { p.sharp_chance = 0; }},
    {"tournament", [](SearchParameters& p) { p.most_anneals = 1; }},
    {"loosened limits", [](SearchParameters& p) { p.loosen_chance = 0; }},
    {"varied restarts", [](SearchParameters& p) { p.restart_resolution = {1, 1}; }},
    {"slow anneals", [](SearchParameters& p) { p.weak_pieces = most_nodes; }},
    {"growing slow anneals", [](SearchParameters& p) { p.slow_growth = 0; }},
    {"heated blocks", [](SearchParameters& p) { p.slow_block_heat = 0; }},
    {"islands", [](SearchParameters& p) { p.least_gain = -1; }},
    {"backbone", [](SearchParameters& p) { p.backbone_share = 0; }},
};

double processor_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// The modularity that had been reached after that many seconds.
double modularity_after(double seconds, const Graph& graph, SolveOptions options,
                        const Variant& variant) {
  SearchParameters parameters;
  variant.change(parameters);
  std::atomic<bool> stop = false;
  std::uint64_t work_in_time = 0;
  const double start = processor_seconds();
  options.run.interrupt = &stop;
  options.run.on_progress = [&](const Progress&) {
    stop = work_in_time > 0 && processor_seconds() - start > seconds;
    work_in_time += stop ? 0 : 1;
  };
  const Hamiltonian hamiltonian(graph, options.model);
  const Solution solution = with_run({.work = never}, options.run, [&](Run& run) {
    return solve({hamiltonian, options, parameters}, options, run);
  });
  const auto late = std::ranges::upper_bound(solution.trace, work_in_time, {}, &TracePoint::work);
  return -late[-1].energy / hamiltonian.total_weight();
}

void ablate(std::string_view chosen, double length, std::uint64_t seeds,
            std::span<const std::string> graphs) {
  std::vector<std::vector<double>> losses(variants.size());
  for (const std::string& name : graphs) {
    const std::size_t colon = name.find(':');
    const Graph graph = read_network(name.substr(0, colon)).graph;
    SolveOptions options{.run = {.threads = 1}};
    if (colon != std::string::npos)
      options.constraints.max_size = std::stoul(name.substr(colon + 1));
    const double start = processor_seconds();
    solve(graph, options);
    const double seconds = length * (processor_seconds() - start);
    for (options.run.seed = 1; options.run.seed <= seeds; ++options.run.seed) {
      const double whole = modularity_after(seconds, graph, options, variants[0]);
      for (auto&& [variant, lost] : std::views::zip(variants, losses) | std::views::drop(1)) {
        if (chosen != "all" &&
            !std::format(",{},", chosen).contains(std::format(",{},", variant.name)))
          continue;
        lost.push_back(1e6 * (whole - modularity_after(seconds, graph, options, variant)));
      }
    }
  }
  for (const auto& [variant, lost] : std::views::zip(variants, losses)) {
    if (lost.size() < 2) continue;
    const auto count = static_cast<double>(lost.size());
    const double mean = std::ranges::fold_left(lost, 0.0, std::plus()) / count;
    double spread = 0;
    for (const double loss : lost) spread = std::hypot(spread, loss - mean);
    std::println("{:28} {:8.0f} ± {:.0f}", variant.name, mean,
                 spread / std::sqrt(count * (count - 1)));
  }
}

}  // namespace
}  // namespace spinodal

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  spinodal::ablate(arguments.at(0), std::stod(arguments.at(1)), std::stoul(arguments.at(2)),
                   std::span(arguments).subspan(3));
} catch (const std::exception& error) {
  std::fprintf(stderr, "spinodal_ablate HEURISTICS LENGTH SEEDS GRAPH...: %s\n", error.what());
  return 1;
}
