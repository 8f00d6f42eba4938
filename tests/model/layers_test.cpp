#include "spinodal/layers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/community_totals.hpp"
#include "spinodal/agreement.hpp"
#include "spinodal/cheeger.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/hierarchy.hpp"
#include "spinodal/resolution.hpp"
#include "spinodal/sample.hpp"
#include "spinodal/scan.hpp"
#include "spinodal/scores.hpp"
#include "spinodal/significance.hpp"
#include "spinodal/update.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"
#include "support/solving.hpp"

namespace spinodal::test {
namespace {

constexpr double infinite_coupling = std::numeric_limits<double>::infinity();

/// H from a dense matrix for each layer and a list of all coupled pairs.
class MultisliceEnergy {
 public:
  MultisliceEnergy(const Graph& graph, const Model& model)
      : layers_(*graph.layers()), coupling_(model.coupling) {
    for (LayerId layer = 0; layer < layers_.count(); ++layer) {
      const NodeId first = layers_.begin(layer);
      EdgeList edges{layers_.end(layer) - first, graph.kind()};
      for (NodeId copy = first; copy < layers_.end(layer); ++copy) {
        graph.for_each_edge_from(copy, [&](NodeId from, NodeId to, double weight) {
          edges.add(from - first, to - first, weight);
        });
        if (graph.kind() == GraphKind::bipartite)
          edges.sides.push_back(graph.side(copy) == 0 ? 0 : 1);
      }
      of_layers_.emplace_back(Graph(std::move(edges)), model);
    }
    for (NodeId copy = 0; copy < graph.node_count(); ++copy) {
      for (NodeId later = copy + 1; later < graph.node_count(); ++later) {
        if (layers_.node_of(copy) != layers_.node_of(later)) continue;
        pairs_.emplace_back(copy, later);
        if (layers_.ordered()) break;
      }
    }
  }

  double operator()(const Partition& partition) const {
    double energy = 0;
    for (LayerId layer = 0; layer < layers_.count(); ++layer) {
      energy += of_layers_[layer](
          {partition.begin() + layers_.begin(layer), partition.begin() + layers_.end(layer)});
    }
    for (const auto& [first, second] : pairs_) {
      const bool together = partition[first] == partition[second];
      if (std::isinf(coupling_) && !together) return coupling_;
      if (!std::isinf(coupling_) && together) energy -= coupling_;
    }
    return energy;
  }

 private:
  const Layers& layers_;
  double coupling_;
  std::vector<PairwiseEnergy> of_layers_;
  std::vector<std::pair<NodeId, NodeId>> pairs_;
};

/// Successive trials go through every kind of graph, of layers and of null model. In each layer
/// but the first, one node is absent.
TinyProblem random_layers(int trial, NodeId nodes, LayerId layers, Random& random) {
  const auto kind = static_cast<GraphKind>(trial % 3);
  LayeredEdges listed{.edges = {nodes, kind}, .kind = static_cast<LayerKind>(trial % 2)};
  for (NodeId node = 0; kind == GraphKind::bipartite && node < nodes; ++node)
    listed.edges.sides.push_back(node % 2 == 0 ? 0 : 1);
  for (LayerId layer = 0; layer < layers; ++layer) {
    const NodeId absent = layer == 0 ? no_node : random.below(nodes);
    for (NodeId from = 0; from < nodes; ++from) {
      if (from != absent) listed.copies.emplace_back(from, layer);
      for (NodeId to = 0; to < nodes; ++to) {
        const bool may_link = kind != GraphKind::bipartite || from % 2 < to % 2;
        if (from == absent || to == absent || !may_link || random.uniform() < 0.5) continue;
        listed.edges.add(from, to, random.uniform() + (trial % 5 < 2 ? -0.4 : 0.1));
        listed.layers.push_back(layer);
      }
    }
  }
  const std::array couplings{0.1, 0.4, 0.0, 1.0, infinite_coupling, 0.2, 0.03};
  return {layered_graph(std::move(listed)),
          {static_cast<NullModel>(trial / 6 % 3), 0.3 + random.uniform(), 0.5 + random.uniform(),
           couplings.at(static_cast<std::size_t>(trial) % couplings.size())}};
}

struct PlantedLayers {
  Graph graph;
  Partition truth;  ///< Of the copies.
};

/// Four groups. From layer to layer a node drifts to a random one with that chance.
PlantedLayers drifting_groups(NodeId nodes, LayerId layers, LayerKind kind, double inside,
                              double drift) {
  Random random(7);
  LayeredEdges listed{.edges = {nodes}, .kind = kind};
  Partition groups = random_partition(nodes, 4, random);
  Partition truth;
  for (LayerId layer = 0; layer < layers; ++layer) {
    for (NodeId from = 0; from < nodes; ++from) {
      listed.copies.emplace_back(from, layer);
      for (NodeId to = 0; to < from; ++to) {
        if (random.uniform() >= inside * (groups[from] == groups[to] ? 1 : 0.12)) continue;
        listed.edges.add(from, to);
        listed.layers.push_back(layer);
      }
    }
    truth.append_range(groups);
    for (Label& group : groups) group = random.uniform() < drift ? random.below(4U) : group;
  }
  return {layered_graph(std::move(listed)), truth};
}

/// A text for each slice, with a digit for each node's community or a dot where it is absent.
std::pair<Layers, Partition> spelled_slices(const std::vector<std::string>& slices,
                                            LayerKind kind = LayerKind::slices) {
  std::vector<NodeId> starts{0};
  std::vector<NodeId> nodes;
  Partition partition;
  for (const std::string& slice : slices) {
    for (NodeId node = 0; node < slice.size(); ++node) {
      if (slice[node] == '.') continue;
      nodes.push_back(node);
      partition.push_back(static_cast<Label>(slice[node] - '0'));
    }
    starts.push_back(static_cast<NodeId>(nodes.size()));
  }
  return {Layers(kind, starts, nodes), partition};
}

std::string spelled_events(const std::vector<std::string>& slices) {
  const auto [layers, partition] = spelled_slices(slices);
  std::string text;
  for (const CommunityEvent& event : community_events(layers, partition)) {
    text += std::to_string(event.slice) + ":" + "BDMS"[static_cast<int>(event.kind)] +
            std::to_string(event.community);
    text += event.other == no_label ? " " : std::to_string(event.other) + " ";
  }
  return text;
}

/// Each group is a ring in which a node is linked with the next four. One link joins each to the
/// next.
Graph linked_rings(const std::vector<NodeId>& sizes) {
  EdgeList edges{std::ranges::fold_left(sizes, NodeId{0}, std::plus())};
  NodeId first = 0;
  for (const NodeId size : sizes) {
    for (NodeId node = 0; node < size; ++node) {
      for (NodeId step = 1; step <= 4; ++step)
        edges.add(first + node, first + (node + step) % size);
    }
    edges.add(first, (first + size + 1) % edges.node_count);
    first += size;
  }
  return Graph(std::move(edges));
}

}  // namespace

TEST_CASE("every solver finds the ground state of tiny layers, and scores give its energy") {
  Random random(11);
  for (int trial = 0; trial < 36; ++trial) {
    const auto [graph, model] = random_layers(trial, 3, 3, random);
    const MultisliceEnergy energy_of(graph, model);
    SolveOptions options{.model = model,
                         .method = all_methods.at(static_cast<std::size_t>(trial / 4) % 3),
                         .budget = {.work = 60}};
    if (trial % 4 == 1) options.constraints.communities = 2;
    if (trial % 8 == 2)
      options.constraints.pins = {0, 1, no_label, no_label, no_label, no_label, no_label};
    double lowest = infinite_coupling;
    for_each_partition(graph.node_count(), [&](const Partition& partition) {
      if (meets(partition, options.constraints)) lowest = std::min(lowest, energy_of(partition));
    });
    const Solution solution = solve(graph, options);
    CAPTURE(trial);
    CHECK(meets(solution.partition, options.constraints));
    CHECK(solution.energy == near(lowest));
    CHECK(energy_of(solution.partition) == near(lowest));
    CHECK(score(graph, solution.partition, model).energy == near(lowest));
  }
}

TEST_CASE("moves in layers are priced exactly, whether links or a term couple the copies") {
  Random random(12);
  for (int trial = 0; trial < 12; ++trial) {
    auto [graph, model] = random_layers(trial, 5, trial < 8 ? 6 : 90, random);
    model.coupling = 0.05;
    const MultisliceEnergy energy_of(graph, model);
    const Hamiltonian hamiltonian(graph, model, with_layers);
    const SpinSystem system(hamiltonian);
    // So many labels that the totals are hashed.
    const Label labels = graph.node_count();
    Partition spins = random_partition(graph.node_count(), 6, random);
    CommunityTotals totals(system, spins, labels);
    double energy = energy_of(spins);
    for (int move = 0; move < 500; ++move) {
      const NodeId spin = random.below(system.size());
      const Label to = random.below(move % 2 == 0 ? labels : 6);
      if (to == spins[spin]) continue;
      const auto link_to = [&](Label label) {
        double link = 0;
        system.for_each_link(
            spin, [&](NodeId other, double weight) { link += spins[other] == label ? weight : 0; });
        return link;
      };
      const auto charges = totals.charges_of(spin);
      energy -= totals.gain_of_joining(charges, to, link_to(to)) -
                totals.gain_of_staying(charges, spin, spins[spin], link_to(spins[spin]));
      totals.move(spin, spins[spin], to);
      spins[spin] = to;
    }
    CAPTURE(trial);
    CHECK(energy == near(energy_of(spins)));
    CHECK(hamiltonian.energy(spins) == near(energy));
    CHECK(system.evaluate({spins.begin(), spins.end()}).energy == near(energy));
    CHECK(score(graph, spins, model).energy == near(energy));
  }
}

TEST_CASE("many layers find groups that no one of them shows, at any thread count", "[slow]") {
  const auto [graph, truth] = drifting_groups(24, 80, LayerKind::layers, 0.25, 0);
  const double coupling = GENERATE(0.05, infinite_coupling);
  SolveOptions options{
      .model = {.coupling = coupling}, .budget = {.work = 40}, .run = {.threads = 1}};
  const Partition found = solve(graph, options).partition;
  CHECK(score(graph, found, options.model).energy <=
        score(graph, truth, options.model).energy + 1e-9);
  CHECK(agreement(found, truth).ami > 0.8);
  options.run.threads = 3;
  CHECK(solve(graph, options).partition == found);
}

TEST_CASE("the chosen coupling follows drifting groups better than none or an infinite one",
          "[slow]") {
  const auto [graph, truth] = drifting_groups(120, 12, LayerKind::slices, 0.14, 0.1);
  const auto match = [&](double coupling) {
    return agreement(solve(graph, {.model = {.coupling = coupling}}).partition, truth).ami;
  };
  CHECK(match(choose_coupling(graph)) > std::max(match(0), match(infinite_coupling)) + 0.15);
}

TEST_CASE("samples of tiny layers follow the Boltzmann distribution", "[slow]") {
  Random random(13);
  const auto [graph, model] = random_layers(GENERATE(1, 4, 6), 3, 3, random);
  const MultisliceEnergy energy_of(graph, model);
  const Sampling result = sample(
      graph,
      {.model = model, .spins = 2, .temperature = 0.7, .sweeps = 1500, .pairs = PairChoice::all});
  for (const CoAssignment& pair : result.pairs) {
    std::array<double, 2> weights{};
    for (unsigned state = 0; state < 1U << graph.node_count(); ++state) {
      Partition spins(graph.node_count());
      for (NodeId copy = 0; copy < spins.size(); ++copy) spins[copy] = (state >> copy) & 1;
      weights.at(spins[pair.first] == spins[pair.second] ? 1 : 0) +=
          std::exp(-energy_of(spins) / 0.7);
    }
    CHECK(pair.chance == Approx(weights[1] / (weights[0] + weights[1])).margin(0.05));
  }
}

TEST_CASE("confidence in drifting groups is near the share of copies that are right", "[slow]") {
  const auto [graph, truth] = drifting_groups(120, 8, LayerKind::slices, 0.2, 0.1);
  const Sampling result = sample(graph, {.budget = {Effort::fast}});
  std::vector<std::array<double, 4>> counts(graph.node_count());
  for (NodeId copy = 0; copy < truth.size(); ++copy)
    ++counts[result.consensus[copy]].at(truth[copy]);
  double right = 0;
  for (const auto& count : counts) right += std::ranges::max(count) / graph.node_count();
  CHECK(result.diagnosis.structured);
  CHECK(result.mean_confidence.value_or(0) == Approx(right).margin(0.05));
}

TEST_CASE("analyses that cannot take layers say so") {
  const auto [graph, truth] = drifting_groups(16, 2, LayerKind::layers, 0.9, 0);
  CHECK_THROWS_WITH(scan(graph), mentions("layers"));
  CHECK_THROWS_WITH(hierarchy(graph), mentions("layers"));
  CHECK_THROWS_WITH(cheeger(graph), mentions("layers"));
  CHECK_THROWS_WITH(significance(graph), mentions("layers"));
  CHECK_THROWS_WITH(solve_auto(graph), mentions("layers"));
  CHECK_THROWS_WITH(description_length(graph, truth), mentions("layers"));
  CHECK_THROWS_AS(Graph(letter_graph("ab"), Layers(LayerKind::layers, {0, 1, 2}, {0, 0})),
                  InputError);
  CHECK_THROWS_AS(Layers(LayerKind::layers, {0, 2}, {0, 0}), InputError);
}

TEST_CASE("flexibility is the share of a node's coupled pairs that are apart") {
  const std::vector<std::string> labels{"0000", "01..", "011.", "001."};
  using Shares = std::vector<std::optional<double>>;
  const auto [slices, partition] = spelled_slices(labels);
  CHECK(flexibility(slices, partition) == Shares{0, 2.0 / 3, 0.5, std::nullopt});
  CHECK(flexibility(spelled_slices(labels, LayerKind::layers).first, partition) ==
        Shares{0, 4.0 / 6, 2.0 / 3, std::nullopt});
}

TEST_CASE("events tell how communities appear and disappear") {
  CHECK(spelled_events({"000...", "000111", "...111"}) == "1:B1 2:D0 ");
  CHECK(spelled_events({"000000", "000011", "000000"}) == "1:S10 2:M10 ");
  CHECK(spelled_events({"000000", "111122"}) == "1:S10 1:S20 ");
  CHECK(spelled_events({"000111", "222222"}) == "1:M02 1:M12 ");
  // Communities that were there before take the nodes, and so have no event themselves.
  CHECK(spelled_events({"0000000012", "1111222212"}) == "1:D0 ");
  CHECK(spelled_events({"1111222212", "0000000012"}) == "1:B0 ");
  // An absence, a change of label and a node that moves are no events.
  CHECK(spelled_events({"000111", "000...", "000111", "222111", "221111"}).empty());
}

TEST_CASE("an update keeps labels, places new nodes and splits what has come apart") {
  const Graph graph = linked_rings(std::vector<NodeId>(40, 10));
  Partition expected(graph.node_count());
  for (NodeId node = 0; node < expected.size(); ++node) expected[node] = 500 - 3 * (node / 10);
  Partition old = expected;
  CHECK(update(graph, old).partition == old);

  old[15] = no_label;
  old[25] = old[395];
  std::fill_n(old.begin(), 10, old[10]);
  std::fill_n(expected.begin(), 10, old[10] + 1);
  // Of two equal parts either may keep the label, so the second gets the larger share.
  old[0] = old[1] = no_label;
  const Solution solution = update(graph, old);
  CHECK(solution.partition == expected);
  CHECK(solution.energy == near(score(graph, expected).energy));
  CHECK_THROWS_AS(update(graph, old, {.constraints = {.spins = 3}}), UsageError);
}

TEST_CASE("an update leaves a node that would gain next to nothing") {
  // Node g has a link to each triangle, and the one that it is with is slightly heavier.
  const Graph graph = letter_graph("ab:1.02 ac bc de df ef cg dg");
  const Partition old = letter_partition("abcg|def");
  REQUIRE(spell(solve(graph).partition) == "abc|defg");
  CHECK(update(graph, old).partition == old);
}

}  // namespace spinodal::test
