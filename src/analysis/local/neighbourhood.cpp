#include "analysis/local/neighbourhood.hpp"

#include <algorithm>
#include <ranges>

namespace spinodal {

Neighbourhood::Neighbourhood(const Hamiltonian& hamiltonian, std::span<const NodeId> seeds)
    : hamiltonian_(&hamiltonian),
      seed_count_(static_cast<NodeId>(seeds.size())),
      mass_(hamiltonian.form().width()) {
  for (const NodeId seed : seeds) fix(place_of(seed));
  for (NodeId place = 0; place < seed_count_; ++place) flip(place);
}

std::vector<NodeId> Neighbourhood::members() const {
  auto nodes = records_ | std::views::filter(&Record::inside) |
               std::views::transform(&Record::node) | std::ranges::to<std::vector>();
  std::ranges::sort(nodes);
  return nodes;
}

double Neighbourhood::affinity(NodeId place) const {
  const Record& record = records_[place];
  const double* const own = hamiltonian_->mass(record.node);
  return joining_gain(record.linked, hamiltonian_->form().charges(own), [&](std::size_t row) {
    return record.inside ? mass_[row] - own[row] : mass_[row];
  });
}

double Neighbourhood::expected_alone(NodeId place) const {
  const double* const mass = hamiltonian_->mass(records_[place].node);
  return hamiltonian_->form().expected(mass, mass);
}

std::span<const NodeId> Neighbourhood::flip(NodeId place) {
  const NodeId node = records_[place].node;
  const bool joins = records_[place].inside = !records_[place].inside;
  size_ = joins ? size_ + 1 : size_ - 1;
  add_node_mass(mass_, *hamiltonian_, node, joins ? 1 : -1);
  touched_.clear();
  graph().links().for_each_link(node, [&](NodeId other, double weight) {
    touched_.push_back(place_of(other));
    Record& neighbour = records_[touched_.back()];
    neighbour.linked += joins ? weight : -weight;
    if (weight > 0) neighbour.friends = joins ? neighbour.friends + 1 : neighbour.friends - 1;
  });
  return touched_;
}

std::vector<NodeId> Neighbourhood::cut_off() const {
  std::vector<bool> reached(records_.size(), false);
  std::vector<NodeId> pending;
  const auto reach = [&](NodeId place) {
    if (records_[place].inside && !reached[place]) pending.push_back(records_[place].node);
    reached[place] = true;
  };
  for (NodeId place = 0; place < seed_count_; ++place) reach(place);
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    graph().links().for_each_link(node, [&](NodeId other, double weight) {
      if (weight > 0) reach(places_.at(other));
    });
  }
  return std::views::iota(NodeId{0}, place_count()) | std::views::filter([&](NodeId place) {
           return records_[place].inside && !reached[place];
         }) |
         std::ranges::to<std::vector>();
}

NodeId Neighbourhood::place_of(NodeId node) {
  const auto [entry, added] = places_.try_emplace(node, place_count());
  if (added) records_.push_back({node});
  return entry->second;
}

}  // namespace spinodal
