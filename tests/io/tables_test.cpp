// What a table means: the rules of docs/input.md, and the advice that their refusals give.
#include <algorithm>
#include <ranges>

#include "io/files.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "tasks/random.hpp"

namespace spinodal::test {
namespace {

const std::string two_triangles = "1-2 1-3 2-3 3-4 4-5 4-6 5-6";

/// A row for each edge of two_triangles; {0} counts the rows, and {1} and {2} are the ends.
std::string rows_like(std::string_view form) {
  std::string text;
  int row = 0;
  for (const auto& [from, to] : {std::pair(1, 2), {1, 3}, {2, 3}, {4, 5}, {4, 6}, {5, 6}, {3, 4}}) {
    ++row;
    text += std::vformat(form, std::make_format_args(row, from, to)) + '\n';
  }
  return text;
}

TEST_CASE("a table is read as it declares, or as its cells show") {
  const FileCase file = GENERATE(values<FileCase>(
      {{"Source,Target,Type\na,b,Directed\nc,b,Directed\n", "a>b c>b"},
       {"Source,Target,Type,Weight\na,b,Directed,2\nc,b,Undirected,3\n", "a>b:2 b>c:3 c>b:3"},
       {"Source,Target,Type\nb,a,Undirected\n", "a-b"},
       {"Source,Target,Type\nb,a,Directed\n", "a-b", {.directed = false}},
       {"source,target,type\nb,a,friend\n", "a-b"},
       {"from,to,directed\nb,a,TRUE\n", "b>a"},
       {"# Directed graph: votes\n# FromNodeId\tToNodeId\n2\t1\n2\t3\n", "2>1 2>3"},
       {"# Directed graph: papers\n2\t1\n1\t2\n", "1-2"},
       {"#Pair ID\tGene A\tGene B\tSymbol A\tSymbol B\n" + rows_like("{0}\t{1}\t{2}\tg{1}\tg{2}"),
        two_triangles},
       {"# t i j\n" + rows_like("{0}0 {1} {2}"), two_triangles, {.unweighted = true}},
       {"a b\na c\nc d 10\n", "a-b a-c c-d:10"},
       {"a b 2\nb c 3\nc d\n", "a-b:2 b-c:3 c-d"},
       {"source,target\n#ai,ann\n#ml,ann\nnews,cy\n", "#ai-ann #ml-ann cy-news"},
       {"source,target,weight\n#ai,ann,2\n", "#ai-ann:2"},
       {"#ai ann\n#ml ann\nnews cy\n", "#ai-ann #ml-ann cy-news"},
       {"source,target\n#a,c\na,b\n", "a-b"},
       {"#my graph\na b\n", "a-b"},
       {"source,target\n1.1,1.2\n1.2,1.3\n", "1.1-1.2 1.2-1.3"},
       {"a;b;1,234\nb;c;0,5\n", "a-b:1.234 b-c:0.5"},
       {",a,b,c\na,NaN,0.5,0\nb,0.5,NaN,2\nc,0,2,NaN\n", "a-b:0.5 b-c:2"},
       {",a,b,c\na,inf,0.5,0\nb,0.5,inf,2\nc,0,2,inf\n", "a-b:0.5 b-c:2"},
       {",a,b\na,0.99998,0.5\nb,0.50000003,1.00002\n", "a-b:0.50000003"}}));
  CAPTURE(file.text);
  CHECK(edges_of(network_in(file.text, file.options)) == file.expected);
}

/// The options that a piece of advice spells.
InputOptions options_in(const std::string& advice) {
  const auto words = advice | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
  InputOptions options{.unweighted = words[0] == "--unweighted"};
  if (words[0] == "--columns")
    options.columns =
        words[1] | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
  if (words[0] == "--format") options.format = parse_format(words[1]);
  if (words[0] == "--weight") options.weight = words[1];
  if (words[0] == "--duplicates") options.duplicates = Duplicates::max;
  if (words[0].ends_with("header")) options.header = words[0] == "--header";
  return options;
}

TEST_CASE("following the advice of a refusal gives the right graph") {
  struct Doubt {
    std::string text, advice, graph;
    std::string filled_in{};  ///< The advice, with a value for its placeholder.
  };
  const std::string periods =
      "<gexf><graph><attributes class='edge'><attribute id='w' title='Weight'/></attributes><node "
      "id='a'/><node id='b'/>"
      "<edge source='a' target='b'><attvalue for='w' value='9' end='1'/><attvalue for='w' "
      "value='2' start='1'/></edge></graph></gexf>";
  const Doubt doubt = GENERATE_COPY(values<Doubt>(
      {{rows_like("{0}0\t{1}\t{2}"), "--columns 2,3", two_triangles},
       {rows_like("{0} {1} {2}"), "--columns 2,3", two_triangles},
       {rows_like("2020-01-0{0},{1},{2}"), "--columns 2,3", two_triangles},
       {rows_like("X,10,{1}x,{1},{2}x,{2},,0,JET"), "--columns 3,5",
        "1x-2x 1x-3x 2x-3x 3x-4x 4x-5x 4x-6x 5x-6x"},
       {rows_like("{1} pp {2}"), "--columns 1,3", two_triangles},
       {rows_like("{1} {2} {0}00"), "--unweighted", two_triangles},
       {rows_like("{1} {2} 199{2}"), "--unweighted", two_triangles},
       {"a b 1999\nb c 2001\n", "--columns 1,2,3", "a-b:1999 b-c:2001"},
       {"a b 2 7\nb c 3 5\n", "--columns 1,2,WEIGHT", "a-b:7 b-c:5", "--columns 1,2,4"},
       {"a,b,friend\nb,c,foe\n", "--columns FROM,TO", "a-b b-c", "--columns 1,2"},
       {"source,target,year\na,b,1999\n", "--unweighted", "a-b"},
       {"source,target,km\na,b,12\n", "--columns 1,2,3", "a-b:12"},
       {"source,target,count,score\na,b,2,3\n", "--weight NAME", "a-b:3", "--weight score"},
       {"source,target,weight\na,b,2\nb,c,\n", "--columns 1,2", "a-b b-c"},
       {"1 2 3\n2 1 3\n3 1 2 4\n4 3 5 6\n5 4 6\n6 4 5\n", "--format adjlist", two_triangles},
       {"1 2 3\n2 1 3\n3 1 2\n4 5 6\n5 4 6\n6 4 5\n", "--format adjlist",
        "1-2 1-3 2-3 4-5 4-6 5-6"},
       {"1 2 3\n2 3 4\n3 4 1\n4 1 2\n", "--format edges", "1-2:3 1-4:2 2-3:4 3-4"},
       {"5 4\n2 3 4 5\n1\n1\n1\n1\n", "--format metis", "1-2 1-3 1-4 1-5"},
       {"3 2\n1 2 5\n2 3 4\n", "--header", "1-2:5 2-3:4"},
       {"3 3 2\n1 2 5\n2 3 4\n", "--header", "1-2:5 2-3:4"},
       {"x y\na b 5\nb c 4\n", "--no-header", "a-b:5 b-c:4 x-y"},
       {"#ai,ann\nnews,cy\n", "--no-header", "#ai-ann cy-news"},
       {"0 1 1\n1 0 1\n1 1 0\n", "--format matrix", "0-1 0-2 1-2"},
       {"graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 value 2 count 3 ] ]",
        "--weight NAME", "1-2:3", "--weight count"},
       {periods, "--duplicates max", "a-b:9"},
       {periods, "--unweighted", "a-b"}}));
  CAPTURE(doubt.text);
  CHECK_THROWS_WITH(network_in(doubt.text), mentions(doubt.advice));
  const InputOptions options = options_in(doubt.filled_in.empty() ? doubt.advice : doubt.filled_in);
  CHECK(edges_of(network_in(doubt.text, options)) == doubt.graph);
}

TEST_CASE("a table that no option mends is refused with its cause, even as unweighted") {
  const FileCase file = GENERATE(values<FileCase>(
      {{"Ann Lee Bo Kim\nAnn Lee Cy Day\nBo Kim Cy Day\n", "if names contain blanks"},
       {"Rome Paris\nParis Oslo\nNew York Rome\nOslo Rome\n", "if names contain blanks"},
       {"UMAP1,UMAP2\n0.31,-1.27\n2.84,0.66\n", "coordinates of a point"},
       {"cell,x,y\nc1,0.31,-1.27\nc2,2.84,0.66\n", "coordinates of a point"},
       {"x,y\n1,12\n3,14\n5,16\n7,18\n9,20\n", "coordinates of a point"},
       {"from,to\n1,1e+05\n100000,4\n", "'1e+05' and '100000'"},
       {"from,to\n1,2\n2.0,3\n3,1\n", "'2.0' and '2'"},
       {"source,target,weight\na,b,1,234\nb,c,2\n", "header"},
       {"source,target,weight\n1,2,1,234\n2,3,2\n", "header"},
       {"source,target,weight,\na,b,1,234\nb,c,2,\n", "thousands separator"},
       {"a,b,1,234\nb,c,2\n", "thousands separator"},
       {"x y,b\nx\u00A0y,c\n", "no-break space"},
{"Source,Target,Type\n" + rows_like("{1},{2},Directed") + "7,8,Directd\n", ":9: expected Directed"},
{"item,a,b,c,d\nx,1,2,0,4\ny,3,1,1,0\n", "--format matrix"},
{"a b 2\nb c 3\nTotal 5\n", "the last row"},
       {"c made by hand\np edge 2 1\ne 1 2\n", "DIMACS"}}));
  CAPTURE(file.text);
  CHECK_THROWS_WITH(network_in(file.text), mentions(file.expected) && !mentions("--unweighted"));
  CHECK_THROWS_AS(network_in(file.text, {.unweighted = true}), InputError);
}

TEST_CASE("a long list of numbers is judged by all its rows") {
  Random random(1);
  std::string contacts;
  std::string complete;
  for (int row = 0; row < 2000; ++row)
    contacts +=
        std::format("{} {} {}\n", 5000 + row / 3 * 20, random.below(4000), random.below(4000));
  for (int from = 0; from < 60; ++from) {
    for (int to = from + 1; to < 60; ++to)
      complete += std::format("{} {} {}\n", from, to, 1 + random.below(60));
  }
  CHECK_THROWS_WITH(network_in(contacts), mentions("--columns 2,3"));
  CHECK(network_in(complete).graph.edge_count() == 60 * 59 / 2);
}

TEST_CASE("counts between two kinds of node are not taken for nodes") {
  std::string visits;
  for (int row = 0; row < 40; ++row) visits += std::format("{} {} {}\n", 100 + row / 8, row % 8, row % 2 == 0 ? 1 : row % 7);
  CHECK(network_in(visits).names.size() == 13);
}

TEST_CASE("rows that are left out or filled in get a note") {
  const FileCase file =
      GENERATE(values<FileCase>({{"34\na b\nb c\n", "titles: 1, from '34'"},
                                 {"a b\n#a c\n", "skipped as comments: 1, from line 2"},
                                 {"a b\nb c 2\n", "without a weight, which weigh 1: 1"}}));
  CHECK_THAT(network_in(file.text).report.notes.at(0), mentions(file.expected));
}

TEST_CASE("names that look alike stay apart, and get a note with an example") {
  using Pair = std::pair<std::string, std::string>;
  const auto [first, second] = GENERATE(values<Pair>({{"TP53", "Tp53"},
                                                      {"Zoe\u0308", "Zo\u00EB"},
                                                      {"\u00C9", "\u00E9"},
                                                      {"x", "x "},
                                                      {"007", "7"},
                                                      {"1e+05", "100000"}}));
  const Network network = network_in(std::format("\"{}\",hub\n\"{}\",hub\n", first, second));
  CHECK(network.names.size() == 3);
  CHECK_THAT(network.report.notes.at(0), mentions(std::format("'{}' and '{}'", first, second)));
  CHECK(network_in("1000000000000000001 1000000000000000002\na b\n").report.notes.empty());
  CHECK(network_in("a a\nb a\n", {.bipartite = true}).report.notes.empty());
}

TEST_CASE("a table in memory follows the rules of files") {
  const TableMeaning gephi = interpret_table(
      {{"Id", "Target", "Source", "Type", "Weight"}, {}, {{"0", "a", "b", "Directed", "2"}}});
  CHECK(std::tuple(gephi.matrix, gephi.from, gephi.to, gephi.direction, gephi.weight) ==
        std::tuple(false, 2U, 1U, 3U, 4U));
  CHECK(interpret_table({.rows = {{"a", "b"}}}).weight == std::nullopt);
  CHECK(interpret_table({.rows = {{"a", "b", "2"}}}).weight == 2U);
  CHECK(interpret_table({{"2", "1"}, {"1", "2"}, {{"1", "0"}, {"0", "1"}}}).matrix);
  CHECK_THROWS_WITH(interpret_table({{"x", "y"}, {}, {{"0.5", "1.5"}}}), mentions("point"));
  CHECK_THROWS_WITH(interpret_table({.rows = {{"a", "b", "1999"}, {"b", "c", "2000"}}}),
                    mentions("years"));
  std::vector<std::string> keys{"year", "value", "Weight"};
  CHECK(choose_weight_attribute(keys) == 2U);
  keys[2] = "count";
  CHECK_THROWS_WITH(choose_weight_attribute(keys), mentions("'value', 'count'"));
}

}  // namespace
}  // namespace spinodal::test
