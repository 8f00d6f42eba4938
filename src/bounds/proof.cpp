#include "bounds/proof.hpp"

#include <algorithm>

#include "bounds/columns/column_generation.hpp"
#include "bounds/cutting_planes.hpp"
#include "bounds/flows.hpp"

namespace spinodal::bounds {
namespace {

/// Parts wait their turn while others hold this many pairs in tables, or are this many.
constexpr double most_dense_pairs = 2.0 * most_dense_nodes * most_dense_nodes;
constexpr std::size_t most_teams = 256;
/// Columns close most parts that can be closed. The other methods give good bounds sooner.
constexpr double share_of_columns = 4;
/// Columns work alone for this long, which is enough for most small parts.
constexpr double head_start_steps = 1e8;

}  // namespace

Proof::Proof(const Hamiltonian& hamiltonian, Random random, Methods methods)
    : reduced_(reduce(hamiltonian)),
      random_(random),
      methods_(methods),
      next_large_(reduced_.parts.size()) {
  brackets_.reserve(reduced_.parts.size());
  for (const ReducedPart& one : reduced_.parts) brackets_.emplace_back(one.part, one.precision);
}

// A block goes where one of its nodes is.
void Proof::offer(std::span<const Label> partition) {
  Labels of_block(reduced_.blocks.count);
  for (NodeId node = 0; node < partition.size(); ++node) {
    of_block[reduced_.blocks.labels[node]] = partition[node];
  }
  for (std::size_t part = 0; part < brackets_.size(); ++part) {
    Labels labels;
    for (const Label block : reduced_.parts[part].blocks) labels.push_back(of_block[block]);
    brackets_[part].offer({std::from_range, number_by_size(labels)});
  }
}

void Proof::admit_parts() {
  while (next_small_ < next_large_) {
    const bool large = brackets_[next_large_ - 1].part().size() > most_dense_nodes;
    if (!large && (dense_pairs_ > most_dense_pairs || teams_.size() >= most_teams)) return;
    Team team{large ? --next_large_ : next_small_++};
    Bracket& bracket = brackets_[team.part];
    if (bracket.closed()) continue;
    const Random random = random_.stream(team.part);
    const auto enlist = [&](auto method, double share, double wait) {
      team.workers.emplace_back(Resumable(method(bracket, random)), share, wait / share_of_columns);
    };
    if (methods_.columns && !large) enlist(branch_and_price, share_of_columns, 0);
    if (methods_.flows) enlist(pack_cycles, 1, head_start_steps);
    if (methods_.cuts && !large) enlist(branch_and_cut, 1, head_start_steps);
    if (team.workers.empty()) continue;
    const double size = large ? 0 : bracket.part().size();
    dense_pairs_ += team.dense_pairs = size * size;
    teams_.emplace(0, std::move(team));
  }
}

double Proof::take_turn(Team& team) {
  const auto worker = std::ranges::min_element(team.workers, {}, &Worker::taken);
  const std::optional<double> steps = worker->method.resume();
  if (steps) {
    worker->taken += *steps / worker->share;
  } else {
    team.workers.erase(worker);
  }
  return steps.value_or(0);
}

void Proof::advance_to(double steps) {
  for (admit_parts(); steps_ < steps && !teams_.empty(); admit_parts()) {
    auto turn = teams_.extract(teams_.begin());
    Team& team = turn.mapped();
    const Bracket& bracket = brackets_[team.part];
    const double taken = take_turn(team);
    steps_ += taken;
    turn.key() += taken / static_cast<double>(bracket.part().links.entry_count());
    if (bracket.closed() || team.workers.empty()) {
      dense_pairs_ -= team.dense_pairs;
    } else {
      teams_.insert(std::move(turn));
    }
  }
}

bool Proof::finished() const {
  return (teams_.empty() && next_small_ == next_large_) ||
         std::ranges::all_of(brackets_, &Bracket::closed);
}

bool Proof::closed() const {
  return reduced_.keeps_optimum && std::ranges::all_of(brackets_, &Bracket::closed);
}

bool Proof::exact() const {
  return reduced_.keeps_optimum && std::ranges::all_of(brackets_, &Bracket::exact);
}

Labels Proof::best_partition() const {
  // A community takes the number of a block of its part.
  Labels of_block = singletons(reduced_.blocks.count);
  for (std::size_t part = 0; part < brackets_.size(); ++part) {
    const std::vector<Label>& blocks = reduced_.parts[part].blocks;
    for (NodeId node = 0; node < blocks.size(); ++node) {
      of_block[blocks[node]] = blocks[brackets_[part].best()[node]];
    }
  }
  Labels partition = reduced_.blocks.labels;
  for (Label& label : partition) label = of_block[label];
  return partition;
}

double Proof::best_value() const {
  double total = 0;
  for (const Bracket& bracket : brackets_) total += bracket.value();
  return total;
}

double Proof::energy_bound() const {
  double total = 0;
  for (const Bracket& bracket : brackets_) total += bracket.bound();
  return std::max(reduced_.base_energy - reduced_.unit * total - reduced_.rounding,
                  reduced_.trivial_energy_bound);
}

}  // namespace spinodal::bounds
