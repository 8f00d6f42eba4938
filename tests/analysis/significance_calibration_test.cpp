// Small versions of the families in tools/calibrate_significance.py.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <numeric>
#include <string>

#include "analysis/significance/null_graphs.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/significance.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {
namespace {

/// The parts that the families are made of. Node i is in group i % 4, if there are groups.
class FamilyDraw {
 public:
  static constexpr NodeId nodes = 40;

  FamilyDraw(unsigned seed, bool grouped) : random_(seed), grouped_(grouped) {
    for (NodeId node = 0; node < nodes; ++node) activity_.push_back(random_.log_uniform(0.3, 4));
    series_.resize(nodes + 5);
    for (auto& values : series_) {
      std::ranges::generate_n(std::back_inserter(values), 60, [&] { return normal(); });
    }
  }

  [[nodiscard]] double boost(NodeId a, NodeId b, double factor) const {
    return !grouped_ ? 1 : (a % 4 == b % 4 ? factor : 1) * 4 / (factor + 3);
  }
  [[nodiscard]] double gravity(NodeId a, NodeId b) const { return activity_[a] * activity_[b]; }
  double chance(double probability) { return random_.uniform() < probability ? 1 : 0; }
  double noise() { return -std::log(1 - random_.uniform()); }
  double count(double mean) {
    double events = 0;
    while ((mean -= noise()) > 0) ++events;
    return events;
  }

  /// Of noise, with a factor for each group and a common one of that weight.
  [[nodiscard]] double correlation(NodeId a, NodeId b, double common = 0) const {
    const auto product = [&](NodeId first, NodeId second) {
      double sum = 0;
      for (std::size_t step = 0; step < series_[0].size(); ++step) {
        const auto value = [&](NodeId node) {
          return series_[node][step] + common * std::sqrt(activity_[node]) * series_.back()[step] +
                 (grouped_ ? series_[nodes + node % 4][step] : 0);
        };
        sum += value(first) * value(second);
      }
      return sum;
    };
    return product(a, b) / std::sqrt(product(a, a) * product(b, b));
  }

 private:
  double normal() {
    const double radius = std::sqrt(2 * noise());
    return radius * std::cos(2 * std::numbers::pi * random_.uniform());
  }

  Random random_;
  bool grouped_;
  std::vector<double> activity_;
  std::vector<std::vector<double>> series_;
};

struct GraphFamily {
  NullKind null;
  GraphKind kind;
  std::function<double(FamilyDraw&, NodeId, NodeId)> weight;

  /// In a directed graph, half of the links are mutual.
  [[nodiscard]] Graph draw(unsigned seed, bool grouped) const {
    FamilyDraw parts(seed, grouped);
    EdgeList edges{.node_count = FamilyDraw::nodes, .kind = kind};
    for (NodeId a = 0; a < FamilyDraw::nodes; ++a) {
      if (kind == GraphKind::bipartite) edges.sides.push_back(a < 16 ? 0 : 1);
      for (NodeId b = 0; b < a; ++b) {
        if (kind == GraphKind::bipartite && edges.sides[a] == edges.sides[b]) continue;
        const double value = weight(parts, a, b);
        edges.add(a, b, value);
        if (kind == GraphKind::directed) edges.add(b, a, value * parts.chance(0.5));
      }
    }
    return Graph(std::move(edges));
  }
};

const std::map<std::string, GraphFamily>& graph_families() {
  using enum NullKind;
  using enum GraphKind;
  using Draw = FamilyDraw;
  static const std::map<std::string, GraphFamily> families{
      {"mutual arcs",
       {degrees, directed,
        [](Draw& d, NodeId a, NodeId b) { return d.chance(0.15 * d.boost(a, b, 20)); }}},
      {"signs",
       {degrees, undirected,
        [](Draw& d, NodeId a, NodeId b) { return 2 * d.chance(0.3 * d.boost(a, b, 9)) - 1; }}},
      {"activity",
       {strengths, undirected,
        [](Draw& d, NodeId a, NodeId b) {
          return d.chance(0.25 * d.boost(a, b, 20)) * d.gravity(a, b);
        }}},
      {"weights",
       {strengths, undirected,
        [](Draw& d, NodeId a, NodeId b) {
          return d.boost(a, b, 6) * d.gravity(a, b) * d.noise();
        }}},
      {"count table",
       {strengths, bipartite,
        [](Draw& d, NodeId a, NodeId b) { return d.count(d.boost(a, b, 6) * d.gravity(a, b)); }}},
      {"correlations",
       {correlations, undirected, [](Draw& d, NodeId a, NodeId b) { return d.correlation(a, b); }}},
      {"common factor",
       {correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return d.correlation(a, b, 1); }}},
      {"covariances without a diagonal",
       {correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return d.gravity(a, b) * d.correlation(a, b); }}},
      {"positive correlations",
       {thresholded_correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return std::max(0.0, d.correlation(a, b)); }}},
      {"rounded correlations",
       {correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return std::round(10 * d.correlation(a, b)) / 10; }}},
      {"squared correlations",
       {thresholded_correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return std::pow(d.correlation(a, b), 2); }}},
      {"absolute correlations",
       {thresholded_correlations, undirected,
        [](Draw& d, NodeId a, NodeId b) { return std::abs(d.correlation(a, b)); }}}};
  return families;
}

}  // namespace

TEST_CASE("each kind of input gets its null, which raises few false alarms and finds groups",
          "[slow]") {
  constexpr unsigned seeds = 12;
  int false_alarms = 0;
  int false_rows = 0;
  for (const auto& [name, family] : graph_families()) {
    CAPTURE(name);
    double mean_z = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
      const SignificanceOptions options{.budget = {.effort = Effort::fast}, .run = {.seed = seed}};
      const Significance none = significance(family.draw(seed, false), options);
      CHECK(none.null_kind == family.null);
      mean_z += none.z.value_or(0) / seeds;
      false_alarms += none.significant ? 1 : 0;
      false_rows += std::ranges::any_of(none.communities, &CommunitySignificance::significant);
      if (seed < 2) CHECK(significance(family.draw(seed, true), options).significant);
    }
    CHECK(mean_z < 1);
  }
  // Of 120 graphs.
  CHECK(false_alarms <= 12);
  CHECK(false_rows <= 12);
}

TEST_CASE("a rotated correlation matrix keeps each variable's strength") {
  const Graph graph = graph_families().at("common factor").draw(1, true);
  const Deadline never;
  Task task{Random(1), never};
  const Graph rotated = null_graphs(graph, NullKind::correlations)(task);
  const auto strength = [](const Graph& of, NodeId node) {
    double sum = 0;
    of.links().for_each_link(node, [&](NodeId, double weight) { sum += weight; });
    return sum;
  };
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    CHECK(strength(rotated, node) == Approx(strength(graph, node)));
  }
}

TEST_CASE("the unit of other weights does not make them correlations, but the user can") {
  const Graph graph = graph_families().at("weights").draw(1, false);
  for (double unit = 1; unit > 1e-4; unit /= 2) {
    EdgeList edges{.node_count = graph.node_count()};
    graph.for_each_edge([&](NodeId a, NodeId b, double weight) { edges.add(a, b, unit * weight); });
    CHECK(choose_null(Graph(edges), {}) == NullKind::strengths);
  }
  CHECK(choose_null(graph, true) == NullKind::thresholded_correlations);
  CHECK(choose_null(graph_families().at("correlations").draw(1, false), false) ==
        NullKind::strengths);
  CHECK_THROWS_AS(choose_null(letter_graph(barbell), true), UsageError);
}

}  // namespace spinodal::test
