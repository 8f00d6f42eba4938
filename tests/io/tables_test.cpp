// What a table means: the rules of docs/input.md, and the advice that their refusals give.
#include <algorithm>
#include <array>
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

/// Rows for the 24 edges of a wheel; {0} counts them, and {1} and {2} are the ends.
std::string wheel_like(std::string_view form) {
  std::string text;
  for (int row = 0; row < 24; ++row) {
    const int from = 21 + row / 2;
    const int to = row % 2 == 0 ? 40 : 21 + (row / 2 + 1) % 12;
    text += std::vformat(form, std::make_format_args(row, from, to)) + '\n';
  }
  return text;
}

const std::string named_triangles = "g1-g2 g1-g3 g2-g3 g3-g4 g4-g5 g4-g6 g5-g6";

TEST_CASE("a table is read as it declares, or as its cells show") {
  const FileCase file = GENERATE(values<FileCase>(
      {{"Source,Target,Type\na,b,Directed\nc,b,Directed\n", "a>b c>b"},
       {"Source,Target,Type,Weight\na,b,Directed,2\nc,b,Undirected,3\n", "a>b:2 b>c:3 c>b:3"},
       {"Source,Target,Type\nb,a,Undirected\n", "a-b"},
       {"origin,sender,recipient\nx,a,b\ny,b,c\n", "a-b b-c"},
       {"origin,sector,recipient\na,x,b\nb,y,c\n", "a-b b-c"},
       {"from,to,kind,note\n2001,2003,x,p\n2003,2002,y,q\n", "2001-2003 2002-2003"},
       {"from_group,to_group,from,to\nx,x,1,2\nx,y,2,3\n", "1-2 2-3"},
       {"#VERTICES\n#EDGES\n1 2\n2 3\n", "1-2 2-3"},
       {"from,to,kind,note\n1,2,x,p\n2,3,y,q\n", "1-2 2-3"},
       {"Source,Target,Type\nb,a,Directed\n", "a-b", {.directed = false}},
       {"source,target,type\nb,a,friend\n", "a-b"},
       {"from,to,directed\nb,a,TRUE\n", "b>a"},
       {"# Directed graph: votes\n# FromNodeId\tToNodeId\n2\t1\n2\t3\n", "2>1 2>3"},
       {"# Directed graph: papers\n2\t1\n1\t2\n", "1-2"},
       {"#Pair ID\tGene A\tGene B\tSymbol A\tSymbol B\n" + rows_like("{0}\t{1}\t{2}\tg{1}\tg{2}"),
        two_triangles},
       {"# t i j\n" + rows_like("{0}0 {1} {2}"), two_triangles, {.unweighted = true}},
       {"# Weighted, directed\n2 1 5\n", "2>1:5"},
       {"# Directed by Ann\n2 1\n", "1-2"},
       {"Person A,Person B\n" + rows_like("g{1},g{2}"), named_triangles},
       {"id1,name1,id2,name2\n" + rows_like("{1},g{1},{2},g{2}"), two_triangles},
       {"from_id,from_name,to_id,to_name\n" + rows_like("{1},g{1},{2},g{2}"), two_triangles},
       {"user,item\nann,tea\nbo,tea\nbo,jam\n", "ann-tea bo-jam bo-tea", {.header = true}},
       {"\"Lee, A\" \"Chess\"\n\"Kim, B\" \"Chess\"\n", "Chess-Kim, B Chess-Lee, A"},
       {"1001.0234 1002.1111\n1002.1111 1003.0001\n1003.0001 1001.0234\n",
        "1001.0234-1002.1111 1001.0234-1003.0001 1002.1111-1003.0001"},
       {"1 2 -3 1289241911.7\n2 3 4 1289241941.5\n", "1-2:-3 2-3:4"},
       {"Lee, A\tKim, B\tDay, C\n", "Day, C-Lee, A Kim, B-Lee, A", {.format = Format::adjlist}},
       {R"({"directed": true, "elements": {"edges": [{"data": {"source": 2, "target": 1}}]}})",
        "2>1"},
       {"a,b,weight\n1,2,1\n3,4,1\n5,6,1\n7,8,1\n9,10,2\n", "1-2 3-4 5-6 7-8 9-10:2"},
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
  if (words.back().ends_with("header")) options.header = words.back() == "--header";
  options.bipartite = words.back() == "--bipartite";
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
       {rows_like("{0},{1},{2},1.0"), "--columns 2,3,4", two_triangles},
       {rows_like("{1} pp {2}"), "--columns 1,3", two_triangles},
       {rows_like("{1} {2} 199{2}"), "--unweighted", two_triangles},
       {rows_like("{1} {2} 128924191{0}.5"), "--unweighted", two_triangles},
       {rows_like("{1} {2} {0}0") + "1 2 95\n", "--unweighted", "1-2:2" + two_triangles.substr(3)},
       {"year,exporter,importer,value\n1990,a,b,2\n1990,b,c,3\n1991,c,a,4\n", "--columns 2,3,4",
        "a-b:2 a-c:4 b-c:3"},
       {"exporter,importer,gdp1,gdp2\n" + rows_like("g{1},g{2},{1}0,{2}0"), "--columns FROM,TO",
        named_triangles, "--columns 1,2"},
       {"node1,node2,start,end\n" + rows_like("g{1},g{2},{0},{0}0"), "--columns FROM,TO",
        named_triangles, "--columns 1,2"},
       {"person,firm,from,to\na,x,2001-02-03,2005-01-01\nb,y,2002-02-03,2006-01-01\n",
        "--columns FROM,TO", "a-x b-y", "--columns 1,2"},
       {"layer,a,b\n" + rows_like("{1},{1},{2}"), "--columns FROM,TO", two_triangles,
        "--columns 2,3"},
       {"winner,loser\n" + rows_like("g{1},g{2}"), "--header", named_triangles},
       {"userId,movieId,rating\n1,1,4\n1,2,5\n2,1,3\n", "--bipartite", "1=1:4 1=2:5 2=1:3"},
       {"a,b,c\n0,2,1\n2,0,0\n1,0,0\n", "--format matrix", "a-b:2 a-c"},
       {"name,x,y,z\nann,1,0,2\nbo,0,1,1\n", "--format matrix --bipartite",
        "ann=x ann=z:2 bo=y bo=z"},
       {"1\t2,3\n2\t3\n3\t4\n4\t5,6\n5\t6\n", "--format adjlist", two_triangles},
       {"node,links\n1,\"[2, 3]\"\n2,[3]\n3,[4]\n4,\"[5, 6]\"\n5,[6]\n6,[]\n",
        "--format adjlist --header", two_triangles},
       {"a\tb\tx\nb\tc\tx\nb\td\tx\ty\n", "--columns FROM,TO", "a-b b-c b-d", "--columns 1,2"},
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
       {",Ann,Bo,Child1,Child2,Count\nAnn,0,1,0,0,1\nBo,1,0,1,1,0\n0,0,1,0,1,0\n",
        "--format matrix"},
       {"V1,V2,V3,V4,V5\n0,1,0,0,1\n1,0,1,1,0\n", "--format matrix"},
       {"from,to\n1,2\n3,NA\n4,NA\n", "missing value"},
       {"Id,Label,party\nAnn,Ann,left\nBo,Bo,left\n", "a table of nodes"},
       {"Id,Label,party\n0,Ann,left\n1,Bo,left\n", "a table of nodes"},
       {"id,paper,kind\n" + wheel_like("s{0},Times {0},{2}"), "a table of nodes"},
       {"x,y\n" + wheel_like("{1},{2}"), "coordinates of a point"},
       {"good,seller,buyer,value\n" + wheel_like("g{1},s{0},b{2},5"), "which two"},
       {"x y,b\nx\u00A0y,c\n", "no-break space"},
       {"Source,Target,Type\n" + rows_like("{1},{2},Directed") + "7,8,Directd\n",
        ":9: expected Directed"},
       {"item,a,b,c,d\nx,1,2,0,4\ny,3,1,1,0\n", "--format matrix"},
       {"a b 2\nb c 3\nTotal 5\n", "the last row"},
       {"c made by hand\np edge 2 1\ne 1 2\n", "DIMACS"}}));
  CAPTURE(file.text);
  CHECK_THROWS_WITH(network_in(file.text), mentions(file.expected) && !mentions("--unweighted"));
  CHECK_THROWS_AS(network_in(file.text, {.unweighted = true}), InputError);
}

TEST_CASE("counts above a list, or numbers beside it, are not taken for nodes") {
  const std::string edges = wheel_like("{1} {2}");
  const std::string wheel = edges_of(network_in(edges));
  for (const char* counts : {"40 24\n", "40 12\n"}) {
    CHECK_THROWS_WITH(network_in(counts + edges), mentions("--header"));
    CHECK(edges_of(network_in(counts + edges, {.header = true})) == wheel);
  }
  const std::string numbered = wheel_like("{0} {1}0 {2}0");
  CHECK_THROWS_WITH(network_in(numbered), mentions("--columns 2,3"));
  std::string path;
  for (int node = 0; node < 30; ++node)
    path += std::format("{} {} {}\n", node, node + 1, 100 + node * 7 % 11);
  CHECK(network_in(path).graph.edge_count() == 30);
}

TEST_CASE("a rising column is the weight, unless it has the marks of ids or times") {
  std::string path;
  for (int node = 1; node <= 1000; ++node) path += std::format("{} {} {}\n", node - 1, node, node);
  const Network graded = network_in(path);
  CHECK(edges_of(graded).ends_with("998-999:999 999-1000:1000"));
  CHECK(graded.report.notes.empty());

  const Network sorted = network_in(rows_like("{1} {2} {0}.5"));
  CHECK(edges_of(sorted) == "1-2:1.5 1-3:2.5 2-3:3.5 3-4:7.5 4-5:4.5 4-6:5.5 5-6:6.5");
  CHECK_THAT(sorted.report.notes.at(0), mentions("the weights rise"));

  CHECK_THROWS_WITH(network_in(wheel_like("{1} {2} 54{0:02}") + "1 2 5500\n"), mentions("times"));
  const std::string numbered = wheel_like("{1}0 {2}0 {0}");
  CHECK_THROWS_WITH(network_in(numbered), mentions("equal steps") && mentions("--unweighted"));
  CHECK(edges_of(network_in(numbered, {.unweighted = true})) ==
        edges_of(network_in(wheel_like("{1}0 {2}0"))));
}

TEST_CASE("small whole weights on a star, a tree or a ring are not taken for nodes") {
  const unsigned size = GENERATE(30U, 800U);
  Random random(size);
  std::array<std::string, 4> lists;
  for (unsigned node = 1; node <= size; ++node) {
    const auto weight = 1 + random.below(size);
    lists[0] += std::format("0 {} {}\n", node, weight);
    lists[1] += std::format("{} 0 {}\n", node, weight);
    lists[2] += std::format("{} {} {}\n", node, random.below(node), weight);
    lists[3] += std::format("{} {} {}\n", node, node % size + 1, node < 10 ? 20 : 5);
  }
  for (const std::string& list : lists) {
    const Network network = network_in(list);
    CHECK(network.graph.edge_count() == size);
    CHECK(network.report.weight == "column 3");
  }
}

TEST_CASE("a first row of new names is an edge among other such pairs") {
  CHECK(network_in("winner,loser\n" + rows_like("a{0},b{0}")).graph.edge_count() == 8);
}

TEST_CASE("a long list of numbers is judged by all its rows") {
  Random random(1);
  std::string contacts;
  std::string complete;
  for (int row = 0; row < 2000; ++row)
    contacts +=
        std::format("{} {} {}\n", 5000 + row / 3 * 20, random.below(4000), random.below(4000));
  std::string triples;
  for (int row = 0; row < 2000; ++row)
    triples += std::format("{} {} {}\n", random.below(900), random.below(9), random.below(900));
  for (int from = 0; from < 60; ++from) {
    for (int to = from + 1; to < 60; ++to)
      complete += std::format("{} {} {}\n", from, to, 1 + random.below(60));
  }
  CHECK_THROWS_WITH(network_in(contacts), mentions("--columns 2,3"));
  CHECK_THROWS_WITH(network_in(triples), mentions("--columns 1,3"));
  CHECK(network_in(complete).graph.edge_count() == 60 * 59 / 2);
}

TEST_CASE("counts between two kinds of node are not taken for nodes") {
  std::string visits;
  for (int row = 0; row < 40; ++row)
    visits += std::format("{} {} {}\n", 100 + row / 8, row % 8, row % 2 == 0 ? 1 : row % 7);
  CHECK(network_in(visits).names.size() == 13);
}

TEST_CASE("a weight that follows the second node is not taken for a node") {
  const int size = GENERATE(4, 40);
  std::string rows;
  for (int row = 0; row < size * size; ++row)
    rows += std::format("{} {} {}\n", row / size, 50 + row % size, 51 + row % size);
  CHECK(edges_of(network_in(rows)).starts_with("0-50:51 0-51:52"));
}

TEST_CASE("rows that are left out or filled in get a note") {
  const FileCase file =
      GENERATE(values<FileCase>({{"34\na b\nb c\n", "titles: 1, from '34'"},
                                 {"a b\n#a c\n", "skipped as comments: 1, from line 2"},
                                 {"a b\nb NA\n", "'NA' was read as a node"},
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
