#include "spinodal/agreement.hpp"

#include <algorithm>
#include <cmath>

#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("halves and thirds have their known agreement") {
  const Agreement found = agreement(letter_partition("abc|def"), letter_partition("ab|cd|ef"));
  CHECK(found.nmi == Approx(0.515804).margin(1e-6));
  CHECK(found.vi == Approx(0.867563).margin(1e-6));
  CHECK(found.ari == near(8.0 / 33));
  CHECK(found.entropy_first == near(std::log(2)));
  CHECK(found.entropy_second == near(std::log(3)));
  CHECK(found.first_given_second == near(std::log(2) / 3));
  CHECK(found.size_divergence ==
        near(-5.0 / 6 * std::log(5.0 / 12) + std::log(6) / 6 - std::log(6) / 2));
}

TEST_CASE("equal partitions agree fully under any labels, also where the formulas give 0/0") {
  for (const char* groups : {"a", "abcd", "a|b|c|d", "ad|b|c"}) {
    Partition renamed = letter_partition(groups);
    for (Label& label : renamed) label = 4'000'000'000 - label;
    const Agreement found = agreement(letter_partition(groups), renamed);
    CHECK((found.nmi == 1 && found.ami == 1 && found.ari == 1));
    CHECK((found.vi == 0 && found.size_divergence == 0));
  }
}

TEST_CASE("one community says nothing about any other partition") {
  for (const char* groups : {"ab|cd", "a|b|c|d"}) {
    const Agreement found = agreement(letter_partition("abcd"), letter_partition(groups));
    CHECK(found.nmi == near(0));
    CHECK(found.ami == near(0));
    CHECK(found.ari == near(0));
  }
}

TEST_CASE("agreement leaves out the nodes that a partition lacks") {
  const Partition lacking = {7, 7, 7, 9, 9, no_label};
  const Agreement found = agreement(letter_partition("abc|def"), lacking);
  CHECK(found.nodes == 5);
  CHECK(found.nmi == 1);
  CHECK_THROWS_AS(agreement(Partition{0, no_label}, Partition{no_label, 0}), InputError);
  CHECK_THROWS_AS(agreement(Partition{0}, Partition{0, 0}), InputError);
}

TEST_CASE("the adjusted scores average zero over every shuffle of the nodes") {
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    const Partition first = random_partition(7, 2 + random.below(3U), random);
    Partition second = random_partition(7, 2 + random.below(3U), random);
    std::ranges::sort(second);
    double ami = 0;
    double ari = 0;
    do {
      const Agreement found = agreement(first, second);
      ami += found.ami;
      ari += found.ari;
    } while (std::ranges::next_permutation(second).found);
    CHECK(ami == near(0));
    CHECK(ari == near(0));
  }
}

TEST_CASE("agreement has the values of scikit-learn on large uneven communities") {
  Partition first(20'000);
  Partition second(first.size());
  for (Label node = 0; node < first.size(); ++node) {
    first[node] = static_cast<Label>(std::sqrt(node));
    second[node] = node % 3 == 0 ? node % 7 : node / 500;
  }
  const Agreement found = agreement(first, second);
  CHECK(found.nmi == near(0.510446735373));
  CHECK(found.ami == near(0.492513381802));
  CHECK(found.ari == near(0.142594261967));
}

TEST_CASE("pairwise agreement lists each pair once, in order") {
  const std::vector partitions{letter_partition("abc|def"), letter_partition("ab|cd|ef"),
                               letter_partition("def|abc")};
  const std::vector<PairAgreement> pairs = pairwise_agreement(partitions);
  REQUIRE(pairs.size() == 3);
  CHECK(pairs[0].ari == near(8.0 / 33));
  CHECK(pairs[1].ari == near(1));
  CHECK(std::pair(pairs[2].first, pairs[2].second) == std::pair(1UZ, 2UZ));
}

}  // namespace spinodal::test
