#pragma once

#include <cstdint>
#include <optional>

#include "spinodal/graph.hpp"

namespace spinodal {

enum class Generator {
  lfr,      ///< Degrees and community sizes follow power laws (Lancichinetti et al. 2008).
  planted,  ///< Equal groups; each pair is linked with chance p_in or p_out.
  ring,     ///< Cliques of degree + 1 nodes, each joined to the next by one edge.
};

/// Unset values take defaults that suit the others. Setting one that the kind lacks is an error.
struct GenerateOptions {
  Generator kind = Generator::lfr;
  std::optional<NodeId> nodes{};   ///< 1,000; for a ring, 30 cliques.
  std::optional<double> degree{};  ///< The mean: 20; for a ring, 5.
  std::optional<double> mixing{};  ///< LFR, planted: the share of edges between groups; 0.3.
  /// Planted: groups of about 100 nodes, at least two. 1 gives a plain random graph.
  /// Ring: the number of cliques.
  std::optional<NodeId> groups{};
  std::optional<double> ratio{};            ///< Planted: p_out / p_in, in place of the mixing.
  std::optional<NodeId> max_degree{};       ///< LFR: 2.5 times the degree.
  std::optional<NodeId> min_size{};         ///< LFR: the degree, and at least 10.
  std::optional<NodeId> max_size{};         ///< LFR: twice the largest degree, and at least 50.
  std::optional<double> degree_exponent{};  ///< LFR: 2.
  std::optional<double> size_exponent{};    ///< LFR: 1.
  std::uint64_t seed = 1;
  unsigned threads = 0;  ///< 0 for every core. It does not bear on the result.
};

struct GeneratedGraph {
  EdgeList edges;   ///< Without loops or repeats.
  Partition truth;  ///< Numbered from 0, largest first.
};

inline constexpr double max_generated_edges = 250e6;

/// Takes time linear in the edges. Throws UsageError for parameters that no graph meets.
GeneratedGraph generate(const GenerateOptions& options);

/// The share of edges that join two communities.
double mixing_of(const GeneratedGraph& graph);

}  // namespace spinodal
