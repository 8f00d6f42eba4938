#include "model/hamiltonian.hpp"

#include <algorithm>
#include <cmath>
#include <mdspan>
#include <numeric>

#include "graph/labels.hpp"
#include "graph/link_sum.hpp"
#include "graph/row_tasks.hpp"
#include "model/coupling.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t numbers_per_task = 1 << 15;

template <class Term>
double sum_weights(const Adjacency& links, Term term) {
  if (!links.weighted()) return static_cast<double>(links.entry_count()) / 2;
  const double* const weights = links.weights.data();
  return parallel_sum(links.entry_count(), numbers_per_task, [&](auto begin, auto end) {
    return std::transform_reduce(weights + begin, weights + end, 0.0, std::plus(), term) / 2;
  });
}

double total_weight_of(const Graph& graph) {
  double total = graph.kind() == GraphKind::directed ? 2 * absolute_weight(graph.arcs())
                                                     : absolute_weight(graph.links());
  if (graph.is_signed()) {
    for (NodeId node = 0; node < graph.node_count(); ++node) total += std::abs(graph.loop(node));
  } else {
    total += graph.loop_weight();
  }
  if (!std::isfinite(4 * total)) throw InputError("the weights are too large to add up");
  return total;
}

const Graph& without_layers(const Graph* graph) {
  if (graph->layers() == nullptr) return *graph;
  throw UsageError("this analysis does not take a graph with layers");
}

void check_resolutions(const Model& model) {
  for (const double resolution : {model.resolution, model.negative_resolution}) {
    if (!std::isfinite(resolution) || resolution < 0) {
      throw UsageError("a resolution must be a finite number, 0 or more");
    }
  }
}

/// The moves take a community without mass for an empty one. If a linked node has none, a term
/// that charges nothing gives it some.
void give_linked_nodes_mass(const Adjacency& links, std::vector<NullTerm>& terms) {
  const auto lacks_mass = [&](NodeId node) {
    const auto is_zero = [&](const NullTerm& term) {
      return term.out[node] == 0 && (term.in.empty() || term.in[node] == 0);
    };
    return std::ranges::all_of(terms, is_zero) && links.degree(node) > 0;
  };
  const auto nodes = std::views::iota(NodeId{0}, links.node_count());
  if (!terms.empty() && std::ranges::none_of(nodes, lacks_mass)) return;
  Buffer<double> masses(links.node_count());
  std::ranges::transform(nodes, masses.begin(), lacks_mass);
  terms.emplace_back(0, std::move(masses));
}

/// Puts each node's masses side by side, so that one cache miss fetches them all.
Buffer<double> interleave(std::vector<Buffer<double>> columns) {
  if (columns.size() == 1) return std::move(columns[0]);
  Buffer<double> masses(columns.size() * columns[0].size());
  const std::mdspan table(masses.data(), columns[0].size(), columns.size());
  for (std::size_t node = 0; node < table.extent(0); ++node) {
    for (std::size_t row = 0; row < table.extent(1); ++row) table[node, row] = columns[row][node];
  }
  return masses;
}

}  // namespace

Hamiltonian::Hamiltonian(const Graph& graph, const Model& model)
    : Hamiltonian(without_layers(&graph), model, with_layers) {}

Hamiltonian::Hamiltonian(const Graph& graph, const Model& model, WithLayers /*tag*/)
    : graph_(&graph), offset_(-graph.loop_weight()), total_weight_(total_weight_of(graph)) {
  check_resolutions(model);
  if (graph.layers() != nullptr) {
    set_layer_terms(model);
  } else {
    set_terms(entry_of(model.null).terms(graph, model));
  }
  complete();
}

Hamiltonian::Hamiltonian(const Graph& graph, std::vector<NullTerm> terms)
    : graph_(&graph), offset_(-graph.loop_weight()), total_weight_(total_weight_of(graph)) {
  set_terms(std::move(terms));
  complete();
}

std::vector<Buffer<double>> Hamiltonian::add_rows(std::vector<NullTerm> terms) {
  std::vector<Buffer<double>> columns;
  for (NullTerm& term : terms) {
    const auto add_row = [&](Buffer<double>& masses, double factor, std::size_t partner) {
      columns.push_back(std::move(masses));
      form_.rows.emplace_back(factor, partner);
      loopless_.rows.emplace_back(term.expects_loops ? 0 : factor, partner);
    };
    const std::size_t row = form_.width();
    if (term.in.empty()) {
      add_row(term.out, 2 * term.factor, row);
    } else {
      add_row(term.out, term.factor, row + 1);
      add_row(term.in, term.factor, row);
    }
    has_refunds_ |= !term.expects_loops;
  }
  return columns;
}

void Hamiltonian::set_terms(std::vector<NullTerm> terms) {
  give_linked_nodes_mass(graph_->links(), terms);
  masses_ = std::make_shared<Buffer<double>>(interleave(add_rows(std::move(terms))));
  total_mass_ = sum_masses(*masses_, form_.width());
}

void Hamiltonian::set_layer_terms(const Model& model) {
  const Layers& layers = *graph_->layers();
  if (!(model.coupling >= 0)) throw UsageError("the coupling must be 0 or more");
  ties_copies_ = std::isinf(model.coupling);
  coupling_ = ties_copies_ ? 0 : model.coupling;
  total_weight_ += coupling_ * coupled_pairs(layers);
  if (!std::isfinite(16 * total_weight_))
    throw UsageError("the coupling is too large to add up; inf gives each node one community");
  SparseMasses masses;
  for (LayerId layer = 0; layer < layers.count(); ++layer) {
    const GraphPart part(*graph_, layers.begin(layer), layers.end(layer));
    const std::size_t first_row = form_.width();
    const auto columns = add_rows(entry_of(model.null).terms(part, model));
    for (NodeId copy = 0; copy < part.size; ++copy) {
      for (std::size_t column = 0; column < columns.size(); ++column) {
        masses.add(first_row + column, columns[column][copy]);
      }
      masses.end_list();
    }
  }
  masses.width = form_.width();
  total_mass_ = masses.totals();
  masses_ = std::make_shared<Buffer<double>>();
  layer_masses_ = std::make_shared<SparseMasses>(std::move(masses));
}

void Hamiltonian::complete() {
  // No community can be charged more than one that held every mass.
  for (const auto [charge, mass] :
       std::views::zip(form_.charges(total_mass_.data()), total_mass_)) {
    if (!std::isfinite(16 * charge * mass)) {
      throw UsageError("the resolution is too high for weights of this size: the energy overflows");
    }
  }
  if (!has_refunds_) return;
  offset_ -= parallel_sum(graph_->node_count(), numbers_per_task, [&](NodeId begin, NodeId end) {
    double sum = 0;
    for (NodeId node = begin; node < end; ++node) sum += refund(node);
    return sum;
  });
}

double Hamiltonian::energy(std::span<const Label> labels) const {
  if (layer_masses_) {
    return offset_ + expected_weight(*layer_masses_, form_, labels) -
           inner_weight(graph_->links(), labels) -
           coupling_ * pairs_together(*graph_->layers(), labels);
  }
  return offset_ + expected_weight(masses(), form_, labels) - inner_weight(graph_->links(), labels);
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

std::vector<double> sum_masses(std::span<const double> masses, std::size_t width) {
  std::vector<double> totals(width);
  for (std::size_t row = 0; row < width; ++row) {
    totals[row] = parallel_sum(masses.size() / width, numbers_per_task, [&](auto begin, auto end) {
      if (width == 1) return std::reduce(masses.data() + begin, masses.data() + end);
      double sum = 0;
      for (std::size_t node = begin; node < end; ++node) sum += masses[node * width + row];
      return sum;
    });
  }
  return totals;
}

double net_weight(const Adjacency& links) {
  return sum_weights(links, std::identity());
}

double absolute_weight(const Adjacency& links) {
  return sum_weights(links, [](double weight) { return std::abs(weight); });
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

double expected_weight(std::span<const double> masses, const NullForm& form,
                       std::span<const Label> labels) {
  const std::size_t width = form.width();
  const Buffer<double> totals = community_masses(masses, width, labels, label_bound(labels));
  double expected = 0;
  for (std::size_t start = 0; start < totals.size(); start += width) {
    expected += form.expected(&totals[start], &totals[start]);
  }
  return expected / 2;
}

}  // namespace spinodal
