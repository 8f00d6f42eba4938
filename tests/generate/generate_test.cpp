#include "spinodal/generate.hpp"

#include <algorithm>
#include <cmath>

#include "model/hamiltonian.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

double mean_degree(const GeneratedGraph& made) {
  return 2.0 * static_cast<double>(made.edges.from.size()) / made.edges.node_count;
}

bool is_simple(const GeneratedGraph& made) {
  return Graph(made.edges).links().entry_count() == 2 * made.edges.from.size();
}

}  // namespace

TEST_CASE("generated graphs are simple, with the degree and mixing asked for") {
  const auto kind = GENERATE(Generator::lfr, Generator::planted);
  const double degree = GENERATE(4.5, 20.0);
  const double mixing = GENERATE(0.0, 0.1, 0.5, 0.9);
  CAPTURE(kind, degree, mixing);
  const auto made = generate({.kind = kind, .nodes = 4000, .degree = degree, .mixing = mixing});
  CHECK(is_simple(made));
  CHECK(mean_degree(made) == Approx(degree).epsilon(0.03));
  CHECK(mixing_of(made) == Approx(mixing).margin(0.015));
}

TEST_CASE("LFR degrees and community sizes keep their bounds and follow their power laws") {
  const auto made = generate({.nodes = 10'000, .max_degree = 50, .min_size = 10, .max_size = 50});
  CHECK(mean_degree(made) == Approx(20).epsilon(0.005));
  CHECK(mixing_of(made) == Approx(0.3).margin(0.003));
  const Graph graph(made.edges);
  std::vector<double> degrees;
  std::vector<double> sizes(std::ranges::max(made.truth) + 1);
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    degrees.push_back(static_cast<double>(graph.links().degree(node)));
    ++sizes[made.truth[node]];
  }
  std::ranges::sort(degrees);
  CHECK(degrees.back() == Approx(50).margin(1));
  // With exponent 2 the median is the harmonic mean of the bounds; with 1, the geometric mean.
  CHECK(degrees[degrees.size() / 2] == Approx(2 / (1 / 10.0 + 1 / 50.0)).margin(1));
  CHECK((sizes.back() >= 10 && sizes.front() <= 50));
  CHECK(sizes[sizes.size() / 2] == Approx(std::sqrt(10 * 50)).margin(3));
}

TEST_CASE("an LFR graph may have just two communities") {
  const auto made = generate({.nodes = 400, .max_degree = 20, .min_size = 200, .max_size = 200});
  CHECK(is_simple(made));
  CHECK(mixing_of(made) == Approx(0.3).margin(0.01));
}

TEST_CASE("a planted graph takes a ratio of chances, and one group is a random graph") {
  const auto made = generate(
      {.kind = Generator::planted, .nodes = 9001, .degree = 6, .groups = 4, .ratio = 0.22});
  CHECK(std::ranges::max(made.truth) == 3);
  CHECK(mixing_of(made) == Approx(3 * 0.22 / (1 + 3 * 0.22)).margin(0.01));
  const auto plain =
      generate({.kind = Generator::planted, .nodes = 5000, .degree = 5, .groups = 1});
  CHECK(mean_degree(plain) == Approx(5).epsilon(0.03));
  CHECK(generate({.kind = Generator::planted, .nodes = 9, .degree = 8, .groups = 1})
            .edges.from.size() == 36);
}

TEST_CASE("the ring of 30 six-cliques has modularity 217/240") {
  const auto made = generate({.kind = Generator::ring});
  CHECK(made.edges.from.size() == 480);
  CHECK(Hamiltonian(Graph(made.edges), Model{}).energy(made.truth) == near(-480 * 217.0 / 240));
  CHECK(generate({.kind = Generator::ring, .nodes = 180, .groups = 30}).truth == made.truth);
  CHECK(is_simple(generate({.kind = Generator::ring, .degree = 1, .groups = 2})));
}

TEST_CASE("the seed alone decides a generated graph") {
  GenerateOptions options{.kind = GENERATE(Generator::lfr, Generator::planted),
                          .nodes = 9000,
                          .degree = 6,
                          .threads = 1};
  const auto first = generate(options);
  options.threads = 3;
  const auto again = generate(options);
  CHECK((first.edges.from == again.edges.from && first.edges.to == again.edges.to));
  CHECK((first.truth == again.truth));
  options.seed = 2;
  CHECK((first.edges.to != generate(options).edges.to));
}

TEST_CASE("parameters that no graph meets are refused") {
  const std::vector<GenerateOptions> impossible = {
      {.nodes = 10},
      {.mixing = 1.5},
      {.degree = std::nan("")},
      {.nodes = 4'000'000'000},
      {.groups = 4},
      {.max_degree = 5},
      {.min_size = 300, .max_size = 310},
      {.min_size = 5, .max_size = 8},
      {.kind = Generator::planted, .groups = 500},
      {.kind = Generator::planted, .groups = 0},
      {.kind = Generator::planted, .mixing = 0.2, .ratio = 0.2},
      {.kind = Generator::planted, .max_size = 50},
      {.kind = Generator::ring, .nodes = 100},
      {.kind = Generator::ring, .mixing = 0.1}};
  for (const GenerateOptions& options : impossible) CHECK_THROWS_AS(generate(options), UsageError);
}

}  // namespace spinodal::test
