#include "model/hamiltonian.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/labels.hpp"
#include "graph/link_sum.hpp"
#include "graph/row_tasks.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

struct NullTerms {
  Coupling coupling;
  Buffer<double> masses;
  double offset = 0;
};

/// Strengths by layer (positive, then negative) and, within a layer, by direction (out, then in).
struct Strengths {
  std::size_t directions = 1;
  std::size_t width = 1;
  Buffer<double> values;
  std::array<double, 2> layer_weights{};
};

Strengths measure_strengths(const Graph& graph) {
  Strengths strengths;
  strengths.directions = graph.kind() == GraphKind::undirected ? 1 : 2;
  strengths.width = strengths.directions * (graph.is_signed() ? 2 : 1);
  strengths.values.resize(graph.node_count() * strengths.width);
  if (strengths.width == 1) {
    const auto fill = [&](NodeId begin, NodeId end) {
      const Adjacency& links = graph.links();
      const double* const weights = links.weighted() ? links.weights.data() : nullptr;
      double* const values = strengths.values.data();
      for (std::size_t node = begin; node < end; ++node) {
        const std::size_t first = links.offsets[node];
        const std::size_t last = links.offsets[node + 1];
        const double linked = weights != nullptr
                                  ? std::reduce(weights + first, weights + last)
                                  : static_cast<double>(static_cast<std::int64_t>(last - first));
        values[node] = linked + 2 * graph.loop(static_cast<NodeId>(node));
      }
      return std::reduce(values + begin, values + end) / 2;
    };
    strengths.layer_weights[0] =
        parallel_sum(graph.node_count(), rows_per_task(graph.links()), fill);
    return strengths;
  }
  std::ranges::fill(strengths.values, 0.0);
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    const std::size_t layer = weight < 0 ? 1 : 0;
    const std::size_t out = layer * strengths.directions;
    strengths.values[from * strengths.width + out] += std::abs(weight);
    strengths.values[to * strengths.width + out + strengths.directions - 1] += std::abs(weight);
    strengths.layer_weights[layer] += std::abs(weight);
  });
  return strengths;
}

NullTerms configuration_terms(Strengths strengths, const Model& model) {
  Coupling coupling{.width = strengths.width, .swap = strengths.directions - 1};
  for (std::size_t row = 0; row < coupling.width; ++row) {
    const std::size_t layer = row / strengths.directions;
    const double ends = strengths.layer_weights[layer] * (strengths.directions == 1 ? 2 : 1);
    const double resolution = layer == 0 ? model.resolution : -model.negative_resolution;
    coupling.factors[row] = ends > 0 ? resolution / ends : 0;
  }
  return {coupling, std::move(strengths.values)};
}

/// The uniform and constant models, which charge the same for each pair that could be linked.
NullTerms pair_terms(const Graph& graph, const Strengths& strengths, const Model& model) {
  const auto charge_for = [&](double pairs) {
    if (model.null == NullModel::constant) {
      return model.resolution * (graph.kind() == GraphKind::directed ? 2 : 1);
    }
    const double expected = model.resolution * strengths.layer_weights[0] -
                            model.negative_resolution * strengths.layer_weights[1];
    return pairs > 0 ? expected / pairs : 0;
  };
  const double nodes = graph.node_count();
  if (graph.kind() != GraphKind::bipartite) {
    const double charge = charge_for(nodes * (nodes - 1) / 2);
    return {{.factors = {charge}}, Buffer<double>(graph.node_count(), 1.0), -charge * nodes / 2};
  }
  Buffer<double> masses(std::size_t{2} * graph.node_count(), 0.0);
  double second_side = 0;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    masses[std::size_t{2} * node + static_cast<std::size_t>(graph.side(node))] = 1;
    second_side += graph.side(node);
  }
  const double charge = charge_for((nodes - second_side) * second_side);
  return {{.width = 2, .factors = {charge, charge}, .swap = 1}, std::move(masses)};
}

}  // namespace

Hamiltonian::Hamiltonian(const Graph& graph, const Model& model) : graph_(&graph) {
  for (const double resolution : {model.resolution, model.negative_resolution}) {
    if (!std::isfinite(resolution) || resolution < 0) {
      throw UsageError("a resolution must be a finite number, 0 or more");
    }
  }
  Strengths strengths = measure_strengths(graph);
  total_weight_ = strengths.layer_weights[0] + strengths.layer_weights[1];
  if (!std::isfinite(4 * total_weight_)) throw InputError("the weights are too large to add up");
  NullTerms terms = model.null == NullModel::configuration
                        ? configuration_terms(std::move(strengths), model)
                        : pair_terms(graph, strengths, model);
  coupling_ = terms.coupling;
  masses_ = std::make_shared<Buffer<double>>(std::move(terms.masses));
  // No community can be charged more than one that held every mass.
  const double reach =
      model.null == NullModel::configuration ? 4 * total_weight_ : graph.node_count();
  for (const double factor : coupling_.factors) {
    if (!std::isfinite(4 * (factor * reach) * reach)) {
      throw UsageError("the resolution is too high for weights of this size: the energy overflows");
    }
  }
  offset_ = terms.offset - graph.loop_weight();
}

double Hamiltonian::energy(std::span<const Label> labels) const {
  return offset_ + expected_weight(masses(), coupling_, labels) -
         inner_weight(graph_->links(), labels);
}

Buffer<double> community_masses(std::span<const double> masses, std::size_t width,
                                std::span<const Label> labels, Label label_count) {
  const std::size_t grain = grain_for_tables(labels.size(), 8 * std::size_t{label_count});
  const std::size_t size = label_count * width;
  Buffer<double> totals(std::max<std::size_t>(1, piece_count(labels.size(), grain)) * size, 0.0);
  parallel_ranges(labels.size(), grain, [&](std::size_t begin, std::size_t end) {
    double* const table = totals.data() + begin / grain * size;
    for (std::size_t row = 0; row < width; ++row) {
      for (std::size_t node = begin; node < end; ++node) {
        table[labels[node] * width + row] += masses[node * width + row];
      }
    }
  });
  for (std::size_t start = size; start < totals.size(); start += size) {
    for (std::size_t cell = 0; cell < size; ++cell) totals[cell] += totals[start + cell];
  }
  totals.resize(size);
  return totals;
}

double inner_weight(const Adjacency& links, std::span<const Label> labels) {
  return parallel_sum(links.node_count(), rows_per_task(links), [&](NodeId begin, NodeId end) {
    double sum = 0;
    for (NodeId node = begin; node < end; ++node) {
      const Label own = labels[node];
      double row = 0;
      links.for_each_link(node, [&](NodeId other, double weight) {
        row += weight_if(labels[other] == own, weight);
      });
      sum += row;
    }
    return sum / 2;
  });
}

double expected_weight(std::span<const double> masses, const Coupling& coupling,
                       std::span<const Label> labels) {
  const std::size_t width = coupling.width;
  const Buffer<double> totals = community_masses(masses, width, labels, label_bound(labels));
  double expected = 0;
  for (std::size_t start = 0; start < totals.size(); start += width) {
    expected += coupling.expected(&totals[start], &totals[start]);
  }
  return expected / 2;
}

}  // namespace spinodal
