#include "spinodal/generate.hpp"

#include <format>
#include <string>

#include "generate/kinds.hpp"
#include "graph/labels.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace generators {

void demand(bool condition, std::string_view message) {
  if (!condition) throw UsageError(std::string(message));
}

void check_size(double nodes, double degree) {
  demand(nodes <= max_generated_edges && nodes * degree / 2 <= max_generated_edges,
         std::format("a generated graph has at most {:.0f} million nodes and as many edges",
                     max_generated_edges / 1e6));
}

Shape::Shape(const GenerateOptions& options)
    : nodes(options.nodes.value_or(1000)),
      degree(options.degree.value_or(20)),
      mixing(options.mixing.value_or(0.3)) {
  demand(degree > 0 && degree <= nodes - 1.0,
         std::format("the degree ({}) must be above 0 and below the number of nodes ({})",
                     real_text(degree), nodes));
  demand(mixing >= 0 && mixing <= 1, "the mixing must be from 0 to 1");
  check_size(nodes, degree);
}

namespace {

PlantedEdges edges_of_kind(const GenerateOptions& options, Random random) {
  demand(options.kind == Generator::lfr ||
             !(options.max_degree || options.min_size || options.max_size ||
               options.degree_exponent || options.size_exponent),
         "only lfr graphs take a largest degree, community sizes or exponents");
  demand(options.kind == Generator::planted || !options.ratio, "only planted graphs take a ratio");
  demand(options.kind != Generator::lfr || !options.groups,
         "lfr graphs take community sizes, not a number of groups");
  demand(options.kind != Generator::ring || !options.mixing, "a ring of cliques takes no mixing");
  if (options.kind == Generator::ring) return ring(options);
  return options.kind == Generator::lfr ? lfr(options, random) : planted(options, random);
}

/// Joins the pieces, calling node v names[v].
GeneratedGraph assemble(PlantedEdges drawn, const Labels& names) {
  std::vector<std::size_t> starts = {0};
  for (const Pairs& piece : drawn.pieces) starts.push_back(starts.back() + piece.size());
  EdgeList edges{.node_count = static_cast<NodeId>(names.size()),
                 .from = Buffer<NodeId>(starts.back()),
                 .to = Buffer<NodeId>(starts.back())};
  parallel_for(drawn.pieces.size(), [&](std::size_t piece) {
    std::size_t edge = starts[piece];
    for (const auto& [from, to] : std::exchange(drawn.pieces[piece], {})) {
      edges.from[edge] = names[from];
      edges.to[edge++] = names[to];
    }
  });
  Partition truth(names.size());
  for (NodeId node = 0; node < names.size(); ++node) truth[names[node]] = drawn.truth[node];
  return {std::move(edges), number_by_size(truth)};
}

}  // namespace
}  // namespace generators

GeneratedGraph generate(const GenerateOptions& options) {
  GeneratedGraph graph;
  with_threads(options.threads, [&] {
    Random random(options.seed);
    generators::PlantedEdges drawn = generators::edges_of_kind(options, random.stream(0));
    // Numbers that followed the communities would hand a solver the answer, and a warm cache.
    Labels names = singletons(static_cast<NodeId>(drawn.truth.size()));
    if (options.kind != Generator::ring) random.shuffle(names);
    graph = generators::assemble(std::move(drawn), names);
  });
  return graph;
}

double mixing_of(const GeneratedGraph& graph) {
  const EdgeList& edges = graph.edges;
  std::size_t between = 0;
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    between += graph.truth[edges.from[edge]] != graph.truth[edges.to[edge]] ? 1 : 0;
  }
  return between == 0 ? 0 : static_cast<double>(between) / static_cast<double>(edges.from.size());
}

}  // namespace spinodal
