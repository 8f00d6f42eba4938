#include "model/spin_system.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "model/coupling.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t masses_per_task = 1 << 15;

using Totals = std::span<const double>;

/// Multiples of a power of two so coarse that a row's sum needs no more than 53 bits.
class MassGrid {
 public:
  explicit MassGrid(double total) : top_(total > 0 ? std::ldexp(1.0, std::ilogb(total) + 1) : 1) {}

  /// No mass may vanish, since a community without mass counts as empty.
  [[nodiscard]] double round(double mass) const {
    return mass > 0 ? std::max(step_, (mass + top_) - top_) : 0;
  }

 private:
  double top_;
  double step_ = top_ * std::numeric_limits<double>::epsilon();
};

Buffer<double> round_to_grid(std::span<const double> masses, std::size_t width, Totals totals) {
  Buffer<double> rounded(masses.size());
  for (std::size_t row = 0; row < width; ++row) {
    const MassGrid grid(totals[row]);
    parallel_ranges(
        masses.size() / width, masses_per_task, [&](std::size_t begin, std::size_t end) {
          for (std::size_t index = begin * width + row; index < end * width; index += width) {
            rounded[index] = grid.round(masses[index]);
          }
        });
  }
  return rounded;
}

void round_to_grid(SparseMasses& sparse) {
  std::vector<MassGrid> grids;
  for (const double total : sparse.totals()) grids.emplace_back(total);
  for (auto [row, mass] : std::views::zip(sparse.rows, sparse.masses))
    mass = grids[row].round(mass);
}

bool are_counts(std::span<const double> masses, Totals totals) {
  const auto fractions = [&](std::size_t begin, std::size_t end) {
    return std::transform_reduce(
        masses.data() + begin, masses.data() + end, 0.0, std::plus(),
        [](double mass) { return mass - static_cast<std::int32_t>(mass); });
  };
  return std::reduce(totals.begin(), totals.end()) < std::numeric_limits<std::int32_t>::max() &&
         parallel_sum(masses.size(), masses_per_task, fractions) == 0;
}

}  // namespace

SpinSystem::SpinSystem(const Hamiltonian& hamiltonian)
    : links_(std::shared_ptr<void>(), &hamiltonian.graph().links()),
      link_weight_(net_weight(*links_)),
      offset_(hamiltonian.offset()),
      form_(hamiltonian.form()),
      masses_(hamiltonian.shared_masses()),
      total_mass_(std::from_range, hamiltonian.total_mass()),
      masses_are_counts_(hamiltonian.layer_masses() == nullptr &&
                         are_counts(*masses_, total_mass_)),
      is_signed_(hamiltonian.graph().is_signed() || form_.attracts()) {
  if (hamiltonian.layer_masses() != nullptr) {
    set_layers(hamiltonian);
    return;
  }
  if (masses_are_counts_) return;
  masses_ = std::make_shared<Buffer<double>>(round_to_grid(*masses_, width(), total_mass_));
  total_mass_ = sum_masses(*masses_, width());
}

void SpinSystem::set_layers(const Hamiltonian& hamiltonian) {
  const Graph& graph = hamiltonian.graph();
  SparseMasses masses = *hamiltonian.layer_masses();
  if (const double coupling = hamiltonian.coupling(); coupling > 0) {
    links_ = std::make_shared<Adjacency>(with_coupling_links(graph, coupling));
    link_weight_ = net_weight(*links_);
    offset_ += add_coupling_terms(*graph.layers(), coupling, form_, masses);
    is_signed_ |= form_.attracts();
  }
  round_to_grid(masses);
  total_mass_ = masses.totals();
  layer_masses_ = std::make_shared<SparseMasses>(std::move(masses));
  if (hamiltonian.ties_copies()) *this = contracted(blocks_of_nodes(*graph.layers()));
}

double SpinSystem::energy(std::span<const Label> spins, double inner) const {
  const double expected = layered() ? expected_weight(*layer_masses_, form_, spins)
                                    : expected_weight(*masses_, form_, spins);
  return offset_ + expected - inner;
}

State SpinSystem::evaluate(Labels spins) const {
  State state{std::move(spins)};
  if (allows(state.spins)) state.energy = energy(state.spins, inner_weight(state.spins));
  return state;
}

State SpinSystem::split_communities(Labels spins) const {
  if (!form_.attracts()) {
    double inner = 0;
    Labels apart = connected_pieces(*links_, spins, &inner).labels;
    if (!allows(apart)) return evaluate(std::move(spins));
    const double energy_apart = energy(apart, inner);
    return {std::move(apart), energy_apart};
  }
  Labels apart = spins;
  for (NodeId node = 0; node < size(); ++node) {
    // A copy without edges has no mass, but its couplings hold it.
    const bool is_idle =
        layered() ? degree(node) == 0 && std::ranges::none_of(layer_masses_->of(node).masses,
                                                              [](double each) { return each > 0; })
                  : std::ranges::max(std::span(mass(node), width())) == 0;
    if (is_idle) apart[node] = size() + node;
  }
  compact_labels(apart, std::size_t{2} * size());
  return evaluate(allows(apart) ? std::move(apart) : std::move(spins));
}

Buffer<Load> SpinSystem::community_loads(std::span<const Label> spins, Label label_count) const {
  Buffer<Load> totals(label_count);
  for (NodeId node = 0; node < size(); ++node) {
    totals[spins[node]] = totals[spins[node]] + loads()[node];
  }
  return totals;
}

Labels SpinSystem::idle_spins() const {
  Labels idle;
  if (form_.attracts() || constrained()) return idle;
  const std::span<const std::size_t> offsets = links().offsets;
  for (auto row = offsets.begin(); (row = std::adjacent_find(row, offsets.end())) != offsets.end();
       ++row) {
    idle.push_back(static_cast<NodeId>(row - offsets.begin()));
  }
  return idle;
}

SpinSystem SpinSystem::contracted(const Pieces& blocks, Repeats repeats) const {
  SpinSystem coarse = *this;
  coarse.links_ =
      std::make_shared<Adjacency>(contract(links(), blocks.labels, blocks.count, repeats));
  coarse.link_weight_ = net_weight(*coarse.links_);
  coarse.offset_ -= link_weight_ - coarse.link_weight_;
  if (layered()) {
    coarse.layer_masses_ =
        std::make_shared<SparseMasses>(layer_masses_->summed(blocks.labels, blocks.count));
  } else {
    coarse.masses_ = std::make_shared<Buffer<double>>(
        community_masses(*masses_, width(), blocks.labels, blocks.count));
  }
  return constrained() ? coarse.with_loads(community_loads(blocks.labels, blocks.count)) : coarse;
}

SpinSystem SpinSystem::sharpened(double factor) const {
  SpinSystem sharper = *this;
  for (NullForm::Row& row : sharper.form_.rows) row.factor *= row.factor > 0 ? factor : 1;
  return sharper;
}

SpinSystem SpinSystem::with_massless_spins(const Adjacency& further_links) const {
  Adjacency links;
  const auto add = [&](NodeId other, double weight) {
    links.targets.push_back(other);
    links.weights.push_back(weight);
  };
  for (NodeId spin = 0; spin < further_links.node_count(); ++spin) {
    if (spin < size()) for_each_link(spin, add);
    further_links.for_each_link(spin, add);
    links.offsets.push_back(links.targets.size());
  }
  SpinSystem larger = *this;
  larger.links_ = std::make_shared<Adjacency>(std::move(links));
  larger.link_weight_ = net_weight(*larger.links_);
  Buffer<double> masses = *masses_;
  masses.resize(larger.size() * width(), 0.0);
  larger.masses_ = std::make_shared<Buffer<double>>(std::move(masses));
  if (layered()) {
    SparseMasses sparse = *layer_masses_;
    sparse.offsets.resize(larger.size() + std::size_t{1}, sparse.rows.size());
    larger.layer_masses_ = std::make_shared<SparseMasses>(std::move(sparse));
  }
  return larger;
}

SpinSystem SpinSystem::with_loads(Buffer<Load> loads) const {
  SpinSystem loaded = *this;
  loaded.loads_ = std::make_shared<Buffer<Load>>(std::move(loads));
  return loaded;
}

SpinSystem SpinSystem::with_limits(const Limits& limits) const {
  SpinSystem limited = *this;
  limited.limits_ = limits;
  return limited;
}

}  // namespace spinodal
