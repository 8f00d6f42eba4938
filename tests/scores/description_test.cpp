#include "scores/description.hpp"

#include <cmath>
#include <ranges>

#include "spinodal/errors.hpp"
#include "spinodal/resolution.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/solving.hpp"

namespace spinodal::test {

TEST_CASE("the description of two triangles and a bridge agrees with a sum by hand") {
  const Graph graph = letter_graph(barbell);
  // Products of degrees add up to 16 within each triangle, and to 49 between them.
  const double gain = 6 * std::log2(3 / (7 * 16 / 81.0)) + std::log2(1 / (7 * 49 / 81.0));
  // Five ways to give two sizes, ten to fill them, and three rates.
  const double cost = std::log2(5 * 10) + (2 * std::log2(1 + 3.5) + std::log2(1 + 7)) / 2;
  const Describer describer(graph, NullModel::configuration, Weights::counts);
  const Description description = describer.describe(letter_partition("abc|def"));
  CHECK(description.gain == near(gain));
  CHECK(description.cost == near(cost));
  const double plain = 2 * std::log2(81 / 4.0) + 4 * std::log2(81 / 6.0) + std::log2(81 / 9.0);
  CHECK(describer.length(describer.describe(letter_partition("abcdef"))) == near(plain));
}

TEST_CASE("a description does not depend on the unit of the weights, or on the labels") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    EdgeList scaled{graph.node_count(), graph.kind()};
    graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
      scaled.add(from, to, weight * (trial % 2 == 0 ? 1e-7 : 3e5));
    });
    for (NodeId node = 0; graph.kind() == GraphKind::bipartite && node < graph.node_count(); ++node)
      scaled.sides.push_back(static_cast<std::uint8_t>(graph.side(node)));
    Partition partition = random_partition(graph.node_count(), 3, random);
    const double length = description_length(graph, partition, model.null);
    for (Label& label : partition) label = 1000 - 7 * label;
    CAPTURE(trial);
    const Graph other_unit(std::move(scaled));
    CHECK(description_length(other_unit, partition, model.null) == near(length));
  }
  CHECK_THROWS_AS(description_length(letter_graph(barbell), {0, 0}), UsageError);
}

TEST_CASE("the saving of a piece is the difference between two whole descriptions") {
  Random random(4);
  for (int trial = 0; trial < 60; ++trial) {
    const auto [graph, model] = random_tiny_problem(trial, random);
    const Describer describer(graph, model.null);
    const Partition partition = letter_partition("abcde|fgh");
    const Pieces pieces{Labels(std::from_range, letter_partition("ab|cde|f|gh")), 4};
    const std::vector<double> savings = describer.savings_apart(partition, pieces);
    const Description together = describer.describe(partition);
    const auto is_alone = [&](NodeId node) { return graph.links().degree(node) == 0; };
    if (std::ranges::any_of(std::views::iota(0U, graph.node_count()), is_alone)) continue;
    for (Label piece = 0; piece < pieces.count; ++piece) {
      Partition parted = partition;
      for (NodeId node = 0; node < parted.size(); ++node) {
        if (pieces.labels[node] == piece) parted[node] = 2;
      }
      CAPTURE(trial, piece);
      CHECK(savings[piece] == near(describer.describe(parted).saving() - together.saving()));
    }
  }
}

}  // namespace spinodal::test
