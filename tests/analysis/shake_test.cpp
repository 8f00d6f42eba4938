#include "analysis/scan/shake.hpp"

#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("shakes raise and lower the number of communities, and spare distant ones") {
  const Graph graph = letter_graph(barbell + " gh");
  const SpinSystem system(Hamiltonian(graph, Model{}));
  Random random(1);
  std::set<std::string> results;
  for (int trial = 0; trial < 500; ++trial) {
    Labels spins{0, 0, 0, 1, 1, 1, 2, 2};
    shake(system, spins, random);
    CHECK(label_bound(spins) <= 8);
    results.insert(spell({spins.begin(), spins.end()}));
  }
  CHECK(results.contains("abcd|ef|gh"));
  CHECK(results.contains("abcdef|gh"));
  CHECK(results.contains("a|b|c|def|gh"));
  CHECK(!results.contains("a|b|c|def|g|h"));
}

TEST_CASE("a transplant founds one community of the donor, and leaves the other nodes") {
  const Labels donor{0, 0, 1, 1, 2, 2};
  Random random(1);
  std::set<std::string> results;
  for (int trial = 0; trial < 50; ++trial) {
    Labels spins{0, 0, 0, 5, 5, 5};
    transplant(donor, spins, random);
    CHECK(label_bound(spins) == 3);
    results.insert(spell({spins.begin(), spins.end()}));
  }
  CHECK(results == std::set<std::string>{"ab|c|def", "ab|cd|ef", "abc|d|ef"});
}

}  // namespace spinodal::test
