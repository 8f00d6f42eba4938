#include "scores/triviality.hpp"

#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("only nodes with a positive link count towards a trivial partition") {
  using enum Triviality::Kind;
  const auto kind = [](const std::string& edges, std::string_view groups) {
    return triviality(letter_graph(edges), letter_partition(groups)).kind;
  };
  CHECK(kind(barbell, "abc|def") == none);
  CHECK(kind(barbell, "abcde|f") == none);
  CHECK(kind(barbell + " g", "abcdef|g") == one_community);
  CHECK(kind(barbell + " ag:-1", "abcdef|g") == one_community);
  CHECK(kind(barbell, "a|b|c|d|e|f") == single_nodes);
  CHECK(kind("ab cd e f g h i j k l m n o p q r s t u v w x y z",
             "ab|cd|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|u|v|w|x|y|z") == none);
  CHECK(kind("ab:-1 cc", "a|b|c") == no_links);
}

TEST_CASE("a stray pair does not hide a trivial partition") {
  const Graph graph = letter_graph("ab bc cd de ef fg gh hi ij jk kl lm mn no op pq qr rs st uv");
  const Triviality giant = triviality(graph, letter_partition("abcdefghijklmnopqrst|uv"));
  CHECK(giant.kind == Triviality::Kind::one_community);
  CHECK(giant.nodes == 20);
  CHECK(giant.linked == 22);
  CHECK(triviality(graph, letter_partition("a|b|c|d|e|f|g|h|i|j|k|l|m|n|o|p|q|r|s|t|uv")).kind ==
        Triviality::Kind::single_nodes);
}

}  // namespace spinodal::test
