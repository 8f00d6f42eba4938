#include "moves/shake.hpp"

#include <set>

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("shakes raise and lower the number of communities, and spare distant ones") {
  const Graph graph = letter_graph(barbell + " gh");
  const SpinSystem system(Hamiltonian(graph, {}));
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

}  // namespace spinodal::test
