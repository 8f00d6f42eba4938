#include "analysis/sample/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace spinodal::sampling {
namespace {

constexpr double most_spread = 0.1;
constexpr double standard_errors_for_structure = 3;

template <class Values>
double mean_of(const Values& values) {
  return std::ranges::fold_left(values, 0.0, std::plus()) /
         static_cast<double>(std::max<std::size_t>(values.size(), 1));
}

double variance_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares / static_cast<double>(std::max<std::size_t>(values.size(), 2) - 1);
}

std::optional<double> r_hat_of(const ChainRun& run) {
  std::vector<double> means(run.chains.size());
  std::vector<double> variances(run.chains.size());
  parallel_for(run.chains.size(), [&](std::size_t chain) {
    std::vector<double> energies;
    for (const Labels& state : run.chains[chain]) {
      energies.push_back(run.ensemble.hamiltonian.energy(state) / run.ensemble.temperature);
    }
    means[chain] = mean_of(energies);
    const auto [lowest, highest] = std::ranges::minmax(energies);
    variances[chain] = lowest < highest ? variance_of(energies) : 0;
  });
  const double r_hat = std::sqrt(1 + variance_of(means) / mean_of(variances));
  return std::isfinite(r_hat) ? std::optional(r_hat) : std::nullopt;
}

/// Pairs of samples that agree on a node.
double agreeing_pairs(const Tally& tally) {
  double pairs = 0;
  for (const Label label : tally.seen()) pairs += tally.votes(label) * tally.votes(label);
  return pairs;
}

/// The chance that two nodes drawn from two samples have the same community.
double chance_overlap(const ChainRun& run, const Votes& votes) {
  std::vector<double> sizes(votes.community_count(), 0.0);
  double total = 0;
  std::size_t sample = 0;
  for (const Labels& state : run.chains | std::views::join) {
    for (const Label spin : state) {
      const Label community = votes.community(sample, spin);
      if (community != no_label) ++sizes[community];
    }
    total += static_cast<double>(state.size());
    ++sample;
  }
  double chance = 0;
  for (const double size : sizes) chance += (size / total) * (size / total);
  return chance;
}

}  // namespace

double mean_gain(std::span<const float> gains) {
  return mean_of(gains);
}

double advantage(std::span<const float> gains, std::span<const float> others) {
  std::vector<double> gaps(gains.begin(), gains.end());
  for (auto&& [gap, other] : std::views::zip(gaps, others)) gap -= other;
  const double mean = mean_of(gaps);
  return mean == 0 ? 0 : mean / std::sqrt(variance_of(gaps) / static_cast<double>(gaps.size()));
}

bool shows_structure(std::span<const float> gains) {
  return advantage(gains) > standard_errors_for_structure;
}

// Only pairs of samples from different chains count, since those of one chain are alike anyway.
ChainDiagnosis diagnose(const ChainRun& run, const Votes& votes, std::span<const Label> consensus,
                        std::span<const float> gains, bool compresses) {
  const std::size_t length = run.chains[0].size();
  const auto all = static_cast<double>(votes.sample_count());
  const auto own = static_cast<double>(length);
  std::vector<double> agreeing(consensus.size());
  std::vector<double> shares(consensus.size());
  std::vector<double> gaps(consensus.size(), 0.0);
  votes.poll(0, votes.sample_count(), [&](std::size_t node, const Tally& tally) {
    agreeing[node] = agreeing_pairs(tally);
    shares[node] = tally.votes(consensus[node]) / all;
  });
  for (std::size_t first = 0; first < votes.sample_count(); first += length) {
    votes.poll(first, length, [&](std::size_t node, const Tally& tally) {
      agreeing[node] -= agreeing_pairs(tally);
      gaps[node] += std::abs(tally.votes(consensus[node]) / own - shares[node]);
    });
  }
  const double chance = chance_overlap(run, votes);
  const double spread = mean_of(gaps) / static_cast<double>(run.chains.size());
  const double agreement = mean_of(agreeing) / (all * (all - own));
  const double overlap = chance < 1 ? (agreement - chance) / (1 - chance) : 0;
  // A few dozen links cannot show a gain clearly, nor can chains too cold to move. Their agreement
  // must then speak for it.
  const bool structured =
      shows_structure(gains) || (overlap > 0.5 && (mean_gain(gains) > 0 || compresses));
  return {.overlap = overlap,
          .spread = spread,
          .r_hat = r_hat_of(run),
          .agree = spread <= most_spread,
          .predictive_gain = mean_gain(gains),
          .structured = structured};
}

}  // namespace spinodal::sampling
