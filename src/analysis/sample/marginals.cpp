#include "analysis/sample/marginals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr std::size_t voters_per_task = 256;
constexpr double most_spread = 0.1;
constexpr double highest_r_hat = 1.2;

/// Counts labels in time that follows those seen, however many there could be.
class Ballot {
 public:
  explicit Ballot(Label label_count) : votes_(label_count, 0) {}

  void add(Label label) {
    if (votes_[label]++ == 0) seen_.push_back(label);
  }
  void clear() {
    for (const Label label : seen_) votes_[label] = 0;
    seen_.clear();
  }
  [[nodiscard]] std::span<const Label> seen() const { return seen_; }
  [[nodiscard]] double votes(Label label) const { return votes_[label]; }

  /// Among the labels that pass the test; no_label if none does.
  template <class Test>
  [[nodiscard]] Label winner(Test test) const {
    Label best = no_label;
    for (const Label label : seen_) {
      if (test(label) && (best == no_label || votes_[label] > votes_[best])) best = label;
    }
    return best;
  }

 private:
  std::vector<std::uint32_t> votes_;
  std::vector<Label> seen_;
};

/// Matches labels one to one, the pairs that share most nodes first.
void align_labels(Labels& spins, const Members& reference) {
  const Label count = reference.label_count();
  std::vector<std::pair<Label, Label>> pairs;
  Labels shares;
  Ballot ballot(count);
  for (Label name = 0; name < count; ++name, ballot.clear()) {
    for (const NodeId node : reference.of(name)) ballot.add(spins[node]);
    for (const Label spin : ballot.seen()) {
      pairs.emplace_back(spin, name);
      shares.push_back(static_cast<Label>(ballot.votes(spin)));
    }
  }
  const Members by_share(shares, label_bound(shares));
  Labels names(count, no_label);
  std::vector<bool> taken(count);
  for (std::size_t rank = pairs.size(); rank-- > 0;) {
    const auto [spin, name] = pairs[by_share.all()[rank]];
    if (names[spin] != no_label || taken[name]) continue;
    names[spin] = name;
    taken[name] = true;
  }
  Label spare = 0;
  for (Label& name : names) {
    while (name == no_label && taken[spare]) ++spare;
    if (name == no_label) name = spare++;
  }
  for (Label& spin : spins) spin = names[spin];
}

/// Calls visit(node, ballot) with each node's votes from these samples.
template <class Visit>
void poll_nodes(std::span<State* const> samples, Label spin_count, Visit visit) {
  PerThread<Ballot> ballots;
  parallel_ranges(samples[0]->spins.size(), voters_per_task,
                  [&](std::size_t begin, std::size_t end) {
                    Ballot& ballot = ballots.local(spin_count);
                    for (std::size_t node = begin; node < end; ++node, ballot.clear()) {
                      for (const State* sample : samples) ballot.add(sample->spins[node]);
                      visit(node, ballot);
                    }
                  });
}

std::vector<State*> samples_of(std::span<ChainRecord> chains) {
  std::vector<State*> samples;
  for (ChainRecord& chain : chains) {
    for (State& sample : chain.samples) samples.push_back(&sample);
  }
  return samples;
}

/// The lowest state is a noisy guide, so the samples are aligned again to their first consensus.
Labels align_to_consensus(std::span<State* const> samples, Label spin_count) {
  Labels consensus = std::ranges::min(samples, {}, &State::energy)->spins;
  for (int pass = 0; pass < 2; ++pass) {
    const Members reference(consensus, spin_count);
    parallel_for(samples.size(),
                 [&](std::size_t index) { align_labels(samples[index]->spins, reference); });
    poll_nodes(samples, spin_count, [&](std::size_t node, const Ballot& ballot) {
      consensus[node] = ballot.winner([](Label) { return true; });
    });
  }
  return consensus;
}

std::optional<double> r_hat_of(std::span<const ChainRecord> chains) {
  const auto count = static_cast<double>(chains.size());
  const double origin = chains[0].samples[0].energy;
  double within = 0;
  double sum = 0;
  double squares = 0;
  for (const ChainRecord& chain : chains) {
    const auto length = static_cast<double>(chain.samples.size());
    double mean = 0;
    for (const State& sample : chain.samples) mean += (sample.energy - origin) / length;
    for (const State& sample : chain.samples)
      within += std::pow(sample.energy - origin - mean, 2) / length / count;
    sum += mean;
    squares += mean * mean;
  }
  const double between = std::max(0.0, squares - sum * sum / count) / (count - 1);
  const double r_hat = std::sqrt(1 + between / within);
  return std::isfinite(r_hat) ? std::optional(r_hat) : std::nullopt;
}

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         static_cast<double>(std::max<std::size_t>(values.size(), 1));
}

/// Pairs of samples that agree on a node, summed over labels.
double agreeing_pairs(const Ballot& ballot) {
  double pairs = 0;
  for (const Label label : ballot.seen()) pairs += std::pow(ballot.votes(label), 2);
  return pairs;
}

/// The chance that two nodes drawn from two samples have the same label.
double chance_overlap(std::span<State* const> samples, Label spin_count) {
  std::vector<double> shares(spin_count, 0.0);
  for (const State* sample : samples) {
    for (const Label spin : sample->spins) ++shares[spin];
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  return total > 0
             ? std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0) / total / total
             : 1;
}

/// Fitted from above to random graphs at their glass temperature, where small ones fluctuate most.
double overlap_of_random_graphs(std::size_t nodes) {
  return std::min(0.35, 0.13 + 1.2 / std::sqrt(static_cast<double>(nodes + 1)));
}

/// Only pairs of samples from different chains count, since those of one chain are alike anyway.
ChainDiagnosis diagnose(std::span<ChainRecord> chains, std::span<const Label> consensus,
                        std::span<const double> confidence, Label spin_count) {
  const std::vector<State*> samples = samples_of(chains);
  std::vector<double> agreeing(consensus.size());
  std::vector<double> gaps(consensus.size(), 0.0);
  double pairs = std::pow(static_cast<double>(samples.size()), 2);
  poll_nodes(samples, spin_count, [&](std::size_t node, const Ballot& ballot) {
    agreeing[node] = agreeing_pairs(ballot);
  });
  for (ChainRecord& chain : chains) {
    const auto length = static_cast<double>(chain.samples.size());
    pairs -= length * length;
    poll_nodes(samples_of({&chain, 1}), spin_count, [&](std::size_t node, const Ballot& ballot) {
      agreeing[node] -= agreeing_pairs(ballot);
      gaps[node] += std::abs(ballot.votes(consensus[node]) / length - confidence[node]);
    });
  }
  const double chance = chance_overlap(samples, spin_count);
  ChainDiagnosis diagnosis{
      .overlap = chance < 1 ? (mean_of(agreeing) / pairs - chance) / (1 - chance) : 0,
      .spread = mean_of(gaps) / static_cast<double>(chains.size()),
      .r_hat = r_hat_of(chains)};
  diagnosis.agree = diagnosis.spread <= most_spread && diagnosis.r_hat.value_or(1) <= highest_r_hat;
  diagnosis.structured = diagnosis.overlap > overlap_of_random_graphs(consensus.size());
  return diagnosis;
}

}  // namespace

Sampling summarise_chains(std::span<ChainRecord> chains, Label spin_count) {
  const std::vector<State*> samples = samples_of(chains);
  const Labels consensus = align_to_consensus(samples, spin_count);
  Sampling result;
  result.samples = samples.size();
  result.consensus = number_by_size(consensus);
  Labels numbers(spin_count, no_label);
  for (std::size_t node = 0; node < consensus.size(); ++node)
    numbers[consensus[node]] = result.consensus[node];
  result.confidence.resize(consensus.size());
  result.runner_up.resize(consensus.size());
  poll_nodes(samples, spin_count, [&](std::size_t node, const Ballot& ballot) {
    result.confidence[node] = ballot.votes(consensus[node]) / static_cast<double>(samples.size());
    const Label second = ballot.winner(
        [&](Label label) { return label != consensus[node] && numbers[label] != no_label; });
    result.runner_up[node] = second == no_label ? no_label : numbers[second];
  });
  result.diagnosis = diagnose(chains, consensus, result.confidence, spin_count);
  return result;
}

void measure_co_assignment(std::span<const ChainRecord> chains, std::span<CoAssignment> pairs) {
  parallel_ranges(pairs.size(), 4096, [&](std::size_t begin, std::size_t end) {
    const std::span<CoAssignment> part = pairs.subspan(begin, end - begin);
    double samples = 0;
    for (const ChainRecord& chain : chains) {
      for (const State& sample : chain.samples) {
        ++samples;
        for (CoAssignment& pair : part) {
          pair.chance += static_cast<double>(sample.spins[pair.first] == sample.spins[pair.second]);
        }
      }
    }
    for (CoAssignment& pair : part) pair.chance /= samples;
  });
}

}  // namespace spinodal
