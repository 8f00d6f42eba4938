#include "spinodal/cheeger.hpp"

#include <format>
#include <mutex>
#include <tuple>

#include "cuts/search.hpp"
#include "graph/subgraph.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

void require_plain_graph(const Graph& graph) {
  const auto refuse = [](const char* found) {
    throw UsageError(
        std::format("Cheeger cuts take undirected graphs with positive weights and one kind of "
                    "node; this one is {}",
                    found));
  };
  if (graph.is_signed()) refuse("signed");
  if (graph.kind() == GraphKind::directed) refuse("directed, so read it with --undirected");
  if (graph.kind() == GraphKind::bipartite) refuse("bipartite");
}

void describe_cut(const Graph& graph, const Cut& cut, CheegerCut& result) {
  const auto bulk = [&](Side side) {
    return std::tuple(cut.totals.masses[side], cut.totals.sizes[side], cut.sides[0] == side);
  };
  const Side smaller = bulk(1) < bulk(0) ? 1 : 0;
  const Buffer<double> volumes = cut_masses(graph, CutMeasure::volume);
  result.sides.reserve(graph.node_count());
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    const Label side = cut.sides[node] == smaller ? 1 : 0;
    result.sides.push_back(side);
    ++result.sizes[side];
    result.volumes[side] += volumes[node];
  }
  result.value = cut.rank.cost;
  result.cut = cut.totals.weight;
}

Graph induced_graph(const Graph& graph, const Subgraphs& communities, Label community) {
  const std::span<const NodeId> nodes = communities.nodes(community);
  const Adjacency links = communities.links(community);
  EdgeList edges{.node_count = links.node_count()};
  for (NodeId node = 0; node < links.node_count(); ++node) {
    if (graph.loop(nodes[node]) != 0) edges.add(node, node, graph.loop(nodes[node]));
    links.for_each_link(node, [&](NodeId other, double weight) {
      if (node < other) edges.add(node, other, weight);
    });
  }
  return Graph(std::move(edges));
}

InnerCheeger enclose_constant(const Graph& community, const RunOptions& run) {
  const CheegerCut cut = cheeger(
      community,
      {.budget = {.effort = Effort::fast}, .run = {.seed = run.seed, .interrupt = run.interrupt}});
  return {cut.optimal ? cut.value : cut.lower_bound, cut.value};
}

}  // namespace

CheegerCut cheeger(const Graph& graph, const CheegerOptions& options) {
  require_plain_graph(graph);
  if (!(options.min_share >= 0 && options.min_share <= 0.5)) {
    throw UsageError("the least share of a side must be from 0 to 0.5");
  }
  if (graph.node_count() < 2) throw InputError("a cut needs two nodes or more");
  return with_run(options.budget, options.run, [&](Run& run) {
    const Buffer<double> masses = cut_masses(graph, options.by);
    const CutProblem problem(graph.links(), masses, options.by, options.min_share);
    CutSearch search(graph, problem, options, run);
    CheegerCut result = search.search();
    const Cut& best = search.best();
    if (!best.feasible()) {
      throw UsageError(
          std::format("no cut {} a share of {} on each side; the most even one has {:.6g}",
                      result.optimal ? "has" : "that was found has", real_text(options.min_share),
                      best.totals.masses[best.totals.lighter_side()] / problem.total_mass()));
    }
    describe_cut(graph, best, result);
    result.seconds = run.seconds();
    return result;
  });
}

std::vector<InnerCheeger> inner_cheeger(const Graph& graph, const Partition& partition,
                                        const RunOptions& run) {
  require_plain_graph(graph);
  if (partition.size() != graph.node_count() || std::ranges::count(partition, no_label) > 0) {
    throw UsageError("a partition must give every node a community");
  }
  if (partition.empty()) return {};
  const Partition labels = number_by_size(partition);
  std::vector<InnerCheeger> bounds(std::ranges::max(labels) + std::size_t{1});
  const Subgraphs communities(graph.links(), labels, static_cast<Label>(bounds.size()));
  std::mutex reporting;
  double nodes_done = 0;
  with_threads(run.threads, [&] {
    parallel_for(bounds.size(), [&](std::size_t index) {
      const auto community = static_cast<Label>(index);
      const std::size_t size = communities.nodes(community).size();
      if (size > 1)
        bounds[index] = enclose_constant(induced_graph(graph, communities, community), run);
      const std::scoped_lock lock(reporting);
      nodes_done += static_cast<double>(size);
      if (run.on_progress) run.on_progress({.fraction = nodes_done / graph.node_count()});
    });
  });
  return bounds;
}

}  // namespace spinodal
