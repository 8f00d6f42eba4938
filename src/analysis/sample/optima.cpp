#include <algorithm>
#include <map>

#include "graph/labels.hpp"
#include "spinodal/sample.hpp"
#include "tasks/parallel.hpp"
#include "tasks/task_sequence.hpp"

namespace spinodal {
namespace {

constexpr std::size_t runs_per_batch = 32;

/// Node v becomes names[v].
Graph with_nodes_renamed(const Graph& graph, std::span<const NodeId> names) {
  EdgeList edges{graph.node_count(), graph.kind()};
  graph.for_each_edge(
      [&](NodeId from, NodeId to, double weight) { edges.add(names[from], names[to], weight); });
  if (graph.kind() == GraphKind::bipartite) edges.sides.resize(names.size());
  for (NodeId node = 0; node < edges.sides.size(); ++node) {
    edges.sides[names[node]] = static_cast<std::uint8_t>(graph.side(node));
  }
  return Graph(std::move(edges));
}

/// A search breaks ties by node order whatever its seed, and would always miss some tied optima.
Solution solve_in_random_order(const Graph& graph, SolveOptions options, Random& random) {
  Labels names = singletons(graph.node_count());
  random.shuffle(names);
  for (Partition* labels : {&options.constraints.pins, &options.constraints.initial}) {
    if (labels->size() != names.size()) continue;
    const Partition before = *labels;
    for (NodeId node = 0; node < names.size(); ++node) (*labels)[names[node]] = before[node];
  }
  options.run = {.seed = random(), .interrupt = options.run.interrupt};
  Solution solution = solve(with_nodes_renamed(graph, names), options);
  for (NodeId& name : names) name = solution.partition[name];
  solution.partition = number_by_size(names);
  return solution;
}

std::vector<Optimum> ranked_optima(std::map<Partition, Optimum> found) {
  std::vector<Optimum> optima;
  while (!found.empty()) {
    auto entry = found.extract(found.begin());
    optima.push_back({std::move(entry.key()), entry.mapped().energy, entry.mapped().runs});
  }
  std::ranges::stable_sort(optima, {}, &Optimum::energy);
  return optima;
}

}  // namespace

Optima find_optima(const Graph& graph, const SolveOptions& options, std::size_t runs) {
  const Deadline deadline(std::nullopt, options.run.interrupt);
  const Budget budget;
  TaskSequence sequence(budget, options.run, deadline, std::max<std::size_t>(runs, 1),
                        graph.links().entry_count());
  Optima optima;
  std::map<Partition, Optimum> found;
  std::vector<Solution> batch(runs_per_batch);
  const auto solve_once = [&](std::size_t place, Drive& drive) {
    batch[place] = solve_in_random_order(graph, options, drive.random);
    drive.deadline.abandon_if_passed();
  };
  with_threads(options.run.threads, [&] {
    while (sequence.work() < runs && sequence.open()) {
      for (const Solution& solution :
           std::span(batch).first(sequence.run(batch.size(), solve_once))) {
        ++found.try_emplace(solution.partition, Optimum{{}, solution.energy}).first->second.runs;
        optima.work += solution.work;
      }
    }
  });
  optima.distinct = ranked_optima(std::move(found));
  optima.runs = sequence.work();
  optima.stopped_by = sequence.stopped_by();
  return optima;
}

}  // namespace spinodal
