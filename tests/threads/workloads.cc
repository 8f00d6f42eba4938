// Work for the thread sanitizer, on graphs just large enough for the loops to be cut into several
// tasks. The sanitizer is the judge.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "spinodal/cheeger.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/hierarchy.hpp"
#include "spinodal/input.hpp"
#include "spinodal/output.hpp"
#include "spinodal/sample.hpp"
#include "spinodal/scan.hpp"
#include "spinodal/scores.hpp"
#include "spinodal/significance.hpp"
#include "spinodal/solve.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr Budget quick{.effort = Effort::fast};

Graph lfr_graph(NodeId nodes) {
  return Graph(generate({.nodes = nodes, .degree = 12}).edges);
}

Graph signed_arcs(NodeId nodes, double degree = 12) {
  EdgeList edges =
      generate({.kind = Generator::planted, .nodes = nodes, .degree = degree, .groups = 1}).edges;
  edges.kind = GraphKind::directed;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    edges.weights.push_back(edge % 7 == 0 ? -0.5 : 1.5);
  }
  return Graph(std::move(edges));
}

void read_and_write_files() {
  const std::string path =
      std::filesystem::temp_directory_path() / ("spinodal-threads-" + std::to_string(getpid()));
  const Graph graph = lfr_graph(60'000);
  OutputFile file(path);
  write_edge_list(graph, file);
  file.commit();
  read_network(path);
  std::ofstream text(path);
  graph.for_each_edge([&](NodeId from, NodeId to, double /*weight*/) {
    text << "node" << from << " node" << to << ' ' << 0.5 + to % 3 << '\n';
  });
  text.close();
  read_network(path);
  std::filesystem::remove(path);
}

void solve_every_way() {
  for (const Graph& large : {lfr_graph(60'000), signed_arcs(40'000)}) {
    score(large, solve(large, {.budget = quick}).partition);
  }
  const Graph small = lfr_graph(300);
  const Graph dense = signed_arcs(210, 40);
  for (const Method method : {Method::anneal, Method::temper, Method::cross_entropy}) {
    const SolveOptions options{
        .method = method, .budget = {.work = 80}, .run = {.on_progress = [](const Progress&) {}}};
    solve(small, options);
    solve(dense, {.method = method, .budget = {.work = 20}});
  }
  solve(small, {.budget = {.time_limit = 0.5}});
}

void solve_with_constraints() {
  const Graph graph = lfr_graph(300);
  Partition pins(graph.node_count(), no_label);
  for (NodeId node = 0; node < 20; ++node) pins[node] = node % 4;
  solve(graph, {.constraints = {.communities = 5}, .budget = {.work = 12}});
  solve(graph,
        {.constraints = {.min_size = 5, .max_size = 40, .pins = pins}, .budget = {.work = 12}});
}

void cut_in_two() {
  const Graph graph = lfr_graph(1000);
  cheeger(graph, {.budget = {.work = 24}});
  inner_cheeger(graph, solve(graph, {.budget = quick}).partition);
  cheeger(lfr_graph(10'000), {.method = CutMethod::spectral});
}

void analyse() {
  const Graph graph = lfr_graph(300);
  sample(graph, {.budget = quick});
  scan(graph, {.budget = quick});
  hierarchy(graph, {.max_size = 10, .effort = Effort::fast});
  solve_auto(graph, {.budget = quick});
  significance(graph, {.budget = quick});
  find_optima(graph, {.budget = quick}, 8);
}

/// Shows that the sanitizer sees through the loops.
void plant_race() {
  volatile std::size_t sum = 0;
  parallel_for(2, [&](std::size_t index) { sum = sum + index; });
}

}  // namespace
}  // namespace spinodal

int main(int count, char** words) {
  using namespace spinodal;
  const std::map<std::string, void (*)()> workloads = {{"files", read_and_write_files},
                                                       {"solve", solve_every_way},
                                                       {"constraints", solve_with_constraints},
                                                       {"cheeger", cut_in_two},
                                                       {"analyses", analyse},
                                                       {"planted-race", plant_race}};
  for (int word = 1; word < count; ++word) workloads.at(words[word])();
}
