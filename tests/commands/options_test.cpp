#include "frontend/options/options.hpp"

#include "commands/commands.hpp"
#include "frontend/options/suggestions.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"

namespace spinodal::test {

TEST_CASE("a number option takes only numbers in its range") {
  OptionSet options;
  double share = 0.5;
  std::optional<unsigned> count;
  options.number("elite-share", "F", share, {.low = 0, .high = 1, .excludes_low = true}, "");
  options.number("count", "N", count, at_least(1), "");
  for (const char* text : {"0", "1.5", "nan", "inf", "", "0.5x", "0,5"}) {
    CHECK_THROWS_WITH(options.set("elite-share", text),
                      mentions("--elite-share takes a number above 0 up to 1"));
  }
  for (const char* text : {"0", "-1", "2.5", "4294967296", "1e30", "two"}) {
    CHECK_THROWS_WITH(options.set("count", text), mentions("a whole number from 1"));
  }
  CHECK(options.values().dump() == R"({"elite_share":0.5,"count":null})");
  options.set("elite_share", "1");
  options.set("count", "1e6");
  CHECK(share == 1);
  CHECK(count == 1'000'000U);
}

TEST_CASE("typed values meet the same checks as text") {
  const auto assigned = [](std::string_view name, const OptionValue& value) {
    Command command = compare_command();
    command.options().assign(name, value);
    return command.options().find(name)->value().dump();
  };
  CHECK(assigned("resolution", 0.1 + 0.2) == "0.30000000000000004");
  CHECK(assigned("resolution", std::uint64_t{2}) == "2.0");
  CHECK(assigned("runs", 1e3) == "1000");
  CHECK(assigned("undirected", true) == "false");
  CHECK(assigned("columns", std::vector<std::string>{"a,b", "c"}) == R"(["a,b","c"])");
  CHECK(assigned("trace", true) == "true");
  CHECK_THROWS_WITH(assigned("runs", 2.5), mentions("a whole number from 1"));
  CHECK_THROWS_WITH(assigned("resolution", std::numeric_limits<double>::infinity()),
                    mentions("a number from 0"));
  CHECK_THROWS_AS(assigned("runs", true), OptionTypeError);
  CHECK_THROWS_AS(assigned("report", true), OptionTypeError);
  CHECK_THROWS_AS(assigned("directed", std::uint64_t{1}), OptionTypeError);
  CHECK_THROWS_AS(assigned("effort", std::vector<std::string>{"fast"}), OptionTypeError);
}

TEST_CASE("any one slip of the keys in an option's name suggests that option") {
  const std::vector<std::string> names = detect_command().options().names();
  for (const std::string& name : names) {
    for (std::size_t place = 0; place < name.size(); ++place) {
      INFO(name << " at " << place);
      CHECK(std::ranges::contains(similar_names(std::string(name).erase(place, 1), names), name));
      CHECK(std::ranges::contains(similar_names(std::string(name).replace(place, 1, "q"), names),
                                  name));
    }
  }
  CHECK(similar_names("colour", names).empty());
  CHECK(similar_names("", names).empty());
}

TEST_CASE("a seed keeps all of its 64 bits") {
  Command command = detect_command();
  command.options().set("seed", "18446744073709551615");
  CHECK(command.options().values()["seed"].text() == "18446744073709551615");
}

TEST_CASE("an option answers to its aliases and its negation, once") {
  Command command = detect_command();
  OptionSet& options = command.options();
  options.set("gamma", "2");
  options.set("no_header", "true");
  CHECK(options.given("resolution"));
  CHECK(options.values()["resolution"].number() == 2);
  CHECK(options.values()["header"].text() == "false");
  CHECK_THROWS_WITH(options.set("resolution", "3"), mentions("twice"));
  CHECK_THROWS_WITH(options.set("header", "true"), mentions("one of --header and --no-header"));
  CHECK_THROWS_WITH(options.set("resolutoin", "3"), mentions("resolutoin"));
  CHECK_THROWS_WITH(options.set("effort", "max"), mentions("one of fast, normal, strong"));
}

TEST_CASE("a command runs on a graph and labels in memory") {
  Context context;
  context.network = [](const InputOptions&) {
    return std::make_shared<Network>(Network{letter_graph(barbell), NodeNames::numbered(6)});
  };
  context.labels = [](const std::string&, const Network&, const LabelOptions&) {
    return NodeLabels{letter_partition("abc|def"), {"left", "right"}};
  };
  Command command = detect_command();
  command.options().set("truth", "known");
  const Outcome outcome = command.run(context);
  CHECK(outcome.table.row_count() == 6);
  CHECK(outcome.summary["modularity"].number() == near(5.0 / 14));
  CHECK(outcome.summary["agreement.nmi"].number() == near(1));
  CHECK_THROWS_WITH(detect_command().run(), mentions("needs GRAPH"));
}

TEST_CASE("JSON has no NaN, and no bytes that are not text") {
  Json json;
  json.set("a.b", std::numeric_limits<double>::quiet_NaN()).set("c", "\xff");
  json.merge(Json().set("a.d", 1));
  CHECK(json.dump() == "{\"a\":{\"b\":null,\"d\":1},\"c\":\"\uFFFD\"}");
}

}  // namespace spinodal::test
