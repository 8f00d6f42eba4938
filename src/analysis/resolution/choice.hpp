// The one rule by which a scale is chosen, for --resolution auto, scan and hierarchy alike.
#pragma once

#include <span>

#include "scores/description.hpp"
#include "scores/triviality.hpp"
#include "spinodal/resolution.hpp"

namespace spinodal {

/// A partition that stands for a resolution.
struct Contender {
  double resolution = 0;
  std::span<const Label> partition{};  ///< Numbered from 0, largest first.
  Description description{};
  Triviality::Kind triviality = Triviality::Kind::none;
  bool is_lopsided = false;  ///< Nearly all nodes are in one community.
};

Contender contender(const Graph& graph, const Describer& describer, double resolution,
                    std::span<const Label> partition);

/// The place of the best. Of several that tie, it is the middle one. There must be a contender.
std::size_t best_contender(std::span<const Contender> contenders);

/// Whether it divides the graph, and describes it in fewer bits than one community or its
/// components.
bool pays(const Contender& chosen, std::span<const Contender> contenders);

Scale scale_of(const Contender& contender, const Describer& describer);

/// The chosen one, its support and its rival.
ScaleChoice judge_choice(const Contender& chosen, std::span<const Contender> contenders,
                         const Describer& describer);

}  // namespace spinodal
