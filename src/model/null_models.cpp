#include "model/null_models.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph/row_tasks.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

using Terms = std::vector<NullTerm>;

/// The edges of one sign: their weight at each node, and in all.
struct Strengths {
  Buffer<double> out;
  Buffer<double> in{};  ///< Empty in an undirected graph.
  double total = 0;
};

/// The usual case, which needs no look at an edge's sign or direction.
Strengths row_sums(const GraphPart& part) {
  const Graph& graph = part.graph;
  const Adjacency& links = graph.links();
  Strengths strengths{Buffer<double>(part.size)};
  double* const sums = strengths.out.data();
  const auto fill = [&](NodeId begin, NodeId end) {
    const double* const weights = links.weighted() ? links.weights.data() : nullptr;
    double* sum = sums + begin;
    for (NodeId node = part.first + begin, last = part.first + end; node < last; ++node) {
      const double linked =
          weights != nullptr
              ? std::reduce(weights + links.offsets[node], weights + links.offsets[node + 1])
              : static_cast<double>(static_cast<std::int64_t>(links.degree(node)));
      *sum++ = linked + 2 * graph.loop(node);
    }
    return std::reduce(sums + begin, sums + end) / 2;
  };
  strengths.total = parallel_sum(part.size, rows_per_task(links), fill);
  return strengths;
}

/// Of the positive edges and, in a signed graph, of the negative ones. A bipartite edge counts as
/// an arc from the first side to the second.
std::vector<Strengths> strengths_by_sign(const GraphPart& part) {
  const Graph& graph = part.graph;
  const bool undirected = graph.kind() == GraphKind::undirected;
  std::vector<Strengths> by_sign(graph.is_signed() ? 2 : 1);
  if (undirected && !graph.is_signed()) {
    by_sign[0] = row_sums(part);
    return by_sign;
  }
  for (Strengths& strengths : by_sign) {
    strengths.out.assign(part.size, 0.0);
    strengths.in.assign(undirected ? 0 : part.size, 0.0);
  }
  const auto add = [&](NodeId from, NodeId to, double weight) {
    Strengths& strengths = by_sign[weight < 0 ? 1 : 0];
    strengths.out[from - part.first] += std::abs(weight);
    (undirected ? strengths.out : strengths.in)[to - part.first] += std::abs(weight);
    strengths.total += std::abs(weight);
  };
  for (NodeId node = 0; node < part.size; ++node) graph.for_each_edge_from(part.first + node, add);
  return by_sign;
}

/// The product of the strengths (Newman and Girvan 2004; Leicht and Newman 2008; Barber 2007), with
/// a term for each sign (Traag and Bruggeman 2009).
Terms configuration_terms(const GraphPart& part, const Model& model) {
  const Graph& graph = part.graph;
  Terms terms;
  for (Strengths& strengths : strengths_by_sign(part)) {
    const double resolution = terms.empty() ? model.resolution : -model.negative_resolution;
    const double divisor = strengths.total * (graph.kind() == GraphKind::undirected ? 4 : 1);
    terms.emplace_back(divisor > 0 ? resolution / divisor : 0, std::move(strengths.out),
                       std::move(strengths.in));
  }
  return terms;
}

/// The term that charges 1 for each pair of nodes that could be linked, and the number of those.
std::pair<Terms, double> count_pairs(const GraphPart& part) {
  const Graph& graph = part.graph;
  const double nodes = part.size;
  const Buffer<double> ones(part.size, 1.0);
  if (graph.kind() != GraphKind::bipartite) {
    return {{{.factor = 0.5, .out = ones, .expects_loops = false}}, nodes * (nodes - 1) / 2};
  }
  NullTerm term{1, ones, ones};
  for (NodeId node = 0; node < part.size; ++node) {
    (graph.side(part.first + node) == 0 ? term.in : term.out)[node] = 0;
  }
  const double first_side = std::reduce(term.out.begin(), term.out.end());
  return {{std::move(term)}, first_side * (nodes - first_side)};
}

/// The graph's density (Reichardt and Bornholdt 2006).
Terms uniform_terms(const GraphPart& part, const Model& model) {
  const std::vector<Strengths> by_sign = strengths_by_sign(part);
  const double negative = part.graph.is_signed() ? by_sign[1].total : 0;
  const double weight = model.resolution * by_sign[0].total - model.negative_resolution * negative;
  auto [terms, pairs] = count_pairs(part);
  terms[0].factor *= pairs > 0 ? weight / pairs : 0;
  return std::move(terms);
}

/// The resolution itself, for each edge or arc that could be (Traag, Van Dooren and Nesterov 2011).
Terms constant_terms(const GraphPart& part, const Model& model) {
  Terms terms = count_pairs(part).first;
  terms[0].factor *= model.resolution * (part.graph.kind() == GraphKind::directed ? 2 : 1);
  return terms;
}

constexpr auto null_model_table = std::to_array<NullModelEntry>({
    {NullModel::configuration, "configuration", configuration_terms, true},
    {NullModel::uniform, "uniform", uniform_terms, true},
    {NullModel::constant, "constant", constant_terms, false},
});

}  // namespace

std::span<const NullModelEntry> null_models() {
  return null_model_table;
}

const NullModelEntry& entry_of(NullModel null) {
  return *std::ranges::find(null_model_table, null, &NullModelEntry::id);
}

NullModel matching_weight(NullModel null) {
  return entry_of(null).matches_weight ? null : NullModel::uniform;
}

}  // namespace spinodal
