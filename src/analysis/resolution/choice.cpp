#include "analysis/resolution/choice.hpp"

#include <algorithm>
#include <ranges>

#include "graph/labels.hpp"
#include "spinodal/agreement.hpp"

namespace spinodal {
namespace {

/// A rival saves this share of the bits that the choice saves,
constexpr double rival_saving = 0.9;
/// at a resolution that differs by this factor or more,
constexpr double rival_distance = 2;
/// with a partition that agrees with it at less than this AMI.
constexpr double rival_agreement = 0.9;
/// Sums over communities differ by this share with the order of their terms.
constexpr double tie_tolerance = 1e-9;
constexpr double lopsided_share = 0.9;

/// Worst first.
enum class Standing { shattered, whole, lopsided, losing, paying };

bool divides(const Contender& contender) {
  return contender.triviality == Triviality::Kind::none && contender.description.cost > 0;
}

/// One community, or the graph's components if they do better.
Description baseline_of(std::span<const Contender> contenders) {
  Description baseline;
  for (const Contender& each : contenders) {
    if (each.triviality == Triviality::Kind::one_community &&
        each.description.saving() > baseline.saving()) {
      baseline = each.description;
    }
  }
  return baseline;
}

std::optional<Contender> rival_of(const Contender& chosen, std::span<const Contender> contenders) {
  const double baseline = baseline_of(contenders).saving();
  const auto saving = [&](const Contender& each) { return each.description.saving() - baseline; };
  std::vector<Contender> others(std::from_range, contenders);
  std::ranges::stable_sort(others, std::greater(), saving);
  for (const Contender& other : others) {
    if (saving(other) <= std::max(0.0, rival_saving * saving(chosen))) break;
    const auto [low, high] = std::minmax(other.resolution, chosen.resolution);
    if (high >= rival_distance * low &&
        agreement(other.partition, chosen.partition).ami < rival_agreement) {
      return other;
    }
  }
  return std::nullopt;
}

}  // namespace

Contender contender(const Graph& graph, const Describer& describer, double resolution,
                    std::span<const Label> partition) {
  const Triviality trivial = triviality(graph, partition);
  const auto largest = static_cast<double>(std::ranges::count(partition, 0U));
  return {resolution, partition, describer.describe(partition), trivial.kind,
          largest >= lopsided_share * trivial.linked};
}

// Partitions that do not pay compete by the share of their cost that they earn back, since the
// least loss would go to whichever splits off the least.
std::size_t best_contender(std::span<const Contender> contenders) {
  const double baseline = baseline_of(contenders).saving();
  const auto merit = [&](const Contender& each) {
    const Description& description = each.description;
    using enum Standing;
    if (!divides(each))
      return std::pair(each.triviality == Triviality::Kind::one_community ? whole : shattered, 0.0);
    if (description.saving() > baseline) return std::pair(paying, description.saving());
    return std::pair(each.is_lopsided ? lopsided : losing, description.gain / description.cost);
  };
  const auto best = std::ranges::max(contenders | std::views::transform(merit));
  std::vector<std::size_t> tied;
  for (std::size_t place = 0; place < contenders.size(); ++place) {
    const auto [rank, value] = merit(contenders[place]);
    if (rank == best.first && value >= best.second - tie_tolerance * std::abs(best.second))
      tied.push_back(place);
  }
  return tied[(tied.size() - 1) / 2];
}

bool pays(const Contender& chosen, std::span<const Contender> contenders) {
  return divides(chosen) && chosen.description.saving() > baseline_of(contenders).saving();
}

Scale scale_of(const Contender& contender, const Describer& describer) {
  return {contender.resolution, label_bound(contender.partition),
          describer.length(contender.description)};
}

ScaleChoice judge_choice(const Contender& chosen, std::span<const Contender> contenders,
                         const Describer& describer) {
  ScaleChoice choice{scale_of(chosen, describer)};
  if (divides(chosen)) {
    const double dependence = describer.dependence(chosen.partition);
    choice.evidence =
        chosen.description.evidence(dependence) - baseline_of(contenders).evidence(dependence);
  }
  if (const auto rival = rival_of(chosen, contenders)) choice.rival = scale_of(*rival, describer);
  return choice;
}

}  // namespace spinodal
