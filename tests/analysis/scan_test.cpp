#include "spinodal/scan.hpp"

#include <algorithm>
#include <limits>

#include "analysis/scan/envelope.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "support/oracles.hpp"

namespace spinodal::test {
namespace {

double height_at(const ScanRange& line, double resolution) {
  return line.intercept + line.slope * resolution;
}

std::vector<std::pair<double, Partition>> corners_of(const Scan& result) {
  std::vector<std::pair<double, Partition>> corners;
  corners.reserve(result.ranges.size());
  for (const ScanRange& range : result.ranges) corners.emplace_back(range.from, range.partition);
  return corners;
}

/// Four groups, each of four six-cliques that are linked more to each other than to the rest.
Graph two_level_graph() {
  EdgeList edges{.node_count = 96};
  for (NodeId node = 0; node < 96; ++node) {
    for (NodeId other = 0; other < node; ++other) {
      if (node / 6 == other / 6) edges.add(node, other);
      if (node / 24 == other / 24 && node % 6 == other % 6) edges.add(node, other, 0.5);
    }
  }
  for (NodeId node = 0; node < 96; node += 24) edges.add(node, (node + 25) % 96);
  return Graph(std::move(edges));
}

}  // namespace

TEST_CASE("a scan of the barbell has exact breakpoints, at any scale of weight", "[slow]") {
  const std::string weight = GENERATE("1", "1e-9", "0.1", "1e9");
  std::string edges;
  for (const char* edge : {"ab", "ac", "bc", "de", "df", "ef", "cd"}) {
    edges += edge + (":" + weight + " ");
  }
  const Scan result = scan(letter_graph(edges), {.from = GENERATE(0.0, 0.1), .to = 5});
  REQUIRE(result.ranges.size() == 4);
  CHECK(result.ranges[0].to == Approx(2.0 / 7).epsilon(1e-14));
  CHECK(result.ranges[1].to == Approx(7.0 / 3).epsilon(1e-14));
  CHECK(result.ranges[2].to == Approx(3.5).epsilon(1e-14));
  CHECK(result.ranges[3].to == 5);
  CHECK(result.ranges[0].communities == 1);
  CHECK(spell(result.ranges[1].partition) == "abc|def");
  CHECK(result.ranges[1].modularity.value() == near(5.0 / 14));
  CHECK(result.ranges[2].communities == 4);
  CHECK(result.ranges[3].communities == 6);
  CHECK(!result.ranges[0].plateau);
  CHECK(result.ranges[1].plateau == 0U);
  CHECK(!result.ranges[3].plateau);
}

TEST_CASE("a scan finds the envelope of all partitions, in every model", "[slow]") {
  const auto kind = GENERATE(GraphKind::undirected, GraphKind::directed, GraphKind::bipartite);
  const auto null = GENERATE(NullModel::configuration, NullModel::uniform, NullModel::constant);
  const bool negative = GENERATE(false, true);
  Random random(7);
  const Graph graph = random_graph({7, 0.6, kind, true, negative, true}, random);
  Model model{.null = null, .negative_resolution = 0.7};
  const Scan result = scan(graph, {.model = model, .budget = {.work = 300}});
  for (const ScanRange& range : result.ranges) {
    CHECK(range.from < range.to);
    for (const double resolution : {range.from, range.to}) {
      model.resolution = resolution;
      const PairwiseEnergy energy(graph, model);
      double lowest = std::numeric_limits<double>::infinity();
      for_each_partition(7,
                         [&](const Partition& each) { lowest = std::min(lowest, energy(each)); });
      CHECK(energy(range.partition) == near(lowest));
      CHECK(height_at(range, resolution) == near(lowest));
    }
  }
}

TEST_CASE("the envelope is the least of its lines, with no gaps or empty ranges") {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Envelope envelope(0.5, 3);
    std::vector<ScanRange> lines;
    for (int count = 0; count < 30; ++count) {
      // Thirds make many lines parallel, equal or concurrent, but for rounding.
      const double slope = random.below(12);
      lines.push_back(
          {.intercept = (random.below(3) - slope * (24 - slope) / 6) / 3, .slope = slope / 3});
      envelope.offer(lines.back());
    }
    double end = 0.5;
    bool sound = true;
    for (const ScanRange& range : envelope.ranges()) {
      sound = sound && range.from == end && range.to > range.from + 1e-6;
      end = range.to;
      for (const ScanRange& line : lines) {
        sound = sound && height_at(range, range.from) <= height_at(line, range.from) + 1e-9 &&
                height_at(range, range.to) <= height_at(line, range.to) + 1e-9;
      }
    }
    CHECK(sound);
    CHECK(end == 3);
    double least_gap = height_at(lines[0], 3) - height_at(envelope.ranges().back(), 3);
    for (const ScanRange& range : envelope.ranges()) {
      least_gap =
          std::min(least_gap, height_at(lines[0], range.from) - height_at(range, range.from));
    }
    CHECK(envelope.approach(lines[0]).gap == near(least_gap));
  }
}

TEST_CASE("the levels of a hierarchy are plateaus, and nest") {
  const Scan result = scan(two_level_graph(), {.from = 0.1, .to = 8});
  REQUIRE(result.plateaus.size() == 2);
  CHECK(result.ranges[result.plateaus[0].range].communities == 4);
  CHECK(result.plateaus[0].nesting.empty());
  REQUIRE(result.plateaus[1].nesting.size() == 16);
  for (Label clique = 0; clique < 16; ++clique) {
    CHECK(result.plateaus[1].nesting[clique].parent == clique / 4);
    CHECK(result.plateaus[1].nesting[clique].shared == 6);
  }
}

TEST_CASE("a range that was not searched is no plateau") {
  const Scan result = scan(two_level_graph(), {.budget = {.work = 1}});
  CHECK(result.ranges.size() == 1);
  CHECK(result.plateaus.empty());
  CHECK(result.stopped_by == StopReason::work);
}

TEST_CASE("a scan's work replays it at any thread count") {
  const Graph graph(generate({.nodes = 200, .degree = 8}).edges);
  const Scan timed = scan(graph, {.budget = {.time_limit = 0.02}, .run = {.threads = 3}});
  CHECK(timed.stopped_by == StopReason::time_limit);
  const Scan replayed = scan(graph, {.budget = {.work = timed.work}, .run = {.threads = 1}});
  CHECK(corners_of(timed) == corners_of(replayed));
}

TEST_CASE("an interrupted scan still covers its span") {
  const std::atomic<bool> interrupt = true;
  const Scan result = scan(letter_graph(barbell), {.run = {.interrupt = &interrupt}});
  CHECK(result.stopped_by == StopReason::interrupt);
  CHECK(result.ranges.front().from == 0.25);
  CHECK(result.ranges.back().to == 4);
}

TEST_CASE("a scan takes graphs without edges, and checks its ends") {
  const Scan result = scan(letter_graph("a b c"));
  REQUIRE(result.ranges.size() == 1);
  CHECK(result.ranges[0].communities == 3);
  CHECK(!result.ranges[0].modularity);
  CHECK(scan(Graph()).ranges.size() == 1);

  const Graph graph = letter_graph(barbell);
  CHECK(scan(graph, {.from = 10}).ranges.back().to == 160);
  CHECK(scan(graph, {.to = 0.16}).ranges.front().from == 0.01);
  CHECK(scan(graph, {.model = {NullModel::constant}}).ranges.back().to == near(4 * 7.0 / 15));
  CHECK_THROWS_AS(scan(graph, {.from = 2, .to = 1}), UsageError);
  CHECK_THROWS_AS(scan(graph, {.from = -1}), UsageError);
}

}  // namespace spinodal::test
