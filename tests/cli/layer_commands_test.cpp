#include "spinodal/layers.hpp"

#include <format>

#include "io/files.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace spinodal::test {
namespace {

/// "1: a-b:2 c | 2: a>b", where c is a copy without an edge. A refusal gives its message.
std::string layers_in_file(const FileCase& file) {
  try {
    const Network network = network_in(file.text, file.options, file.name);
    const Graph& graph = network.graph;
    std::string text;
    for (LayerId layer = 0; layer < graph.layers()->count(); ++layer) {
      text += std::format("{}{}:", layer == 0 ? "" : " | ", network.layer_names[layer]);
      for (NodeId copy = graph.layers()->begin(layer); copy < graph.layers()->end(layer); ++copy) {
        if (graph.links().degree(copy) == 0) text += std::format(" {}", network.names[copy]);
        graph.for_each_edge_from(copy, [&](NodeId from, NodeId to, double weight) {
          text +=
              std::format(" {}{}{}{}", network.names[from], "->="[static_cast<int>(graph.kind())],
                          network.names[to], weight == 1 ? "" : ":" + real_text(weight));
        });
      }
    }
    return text;
  } catch (const std::exception& error) {
    return error.what();
  }
}

std::string dynamic_gexf(const std::string& nodes, const std::string& edges) {
  return "<gexf><graph mode='dynamic'><attributes class='edge'><attribute id='w' title='Weight' "
         "type='float'/></attributes><nodes><node id='a'/><node id='b'/>" +
         nodes + "</nodes><edges>" + edges + "</edges></graph></gexf>";
}

/// One edge, whose attribute of that name is 9 at time 1 and 1 at time 2.
std::string changing_gexf(std::string_view name) {
  return std::format(
      "<gexf><graph><attributes class='edge'><attribute id='0' title='{}'/></attributes><nodes>"
      "<node id='a'/><node id='b'/></nodes><edges><edge source='a' target='b' start='1' end='2'>"
      "<attvalue for='0' value='9' timestamp='1'/><attvalue for='0' value='1' timestamp='2'/>"
      "</edge></edges></graph></gexf>",
      name);
}

}  // namespace

TEST_CASE("layers and slices are read from tables and graph formats") {
  const InputOptions by_time{.slices = "t"};
  const auto windows = [](const std::string& width) { return InputOptions{.window = width}; };
  const std::vector<FileCase> files{
      {"kind,from,to,weight\nwork,a,b,2\nhome,b,c,-1\nwork,b,a,1\n",
       "home: b-c:-1 | work: a-b:3",
       {.layers = "kind"}},
      {"a b 10\nb c 9\na c 9.0\na b -1\n", "-1: a-b | 9: a-c b-c | 10: a-b", {.slices = "3"}},
      {"a b 1 5\nb a 2 7\n", "1: a>b:5 | 2: b>a:7", {.directed = true, .slices = "3"}},
      {"x x 1\nx y 2\n", "1: x=x | 2: x=y", {.bipartite = true, .layers = "3"}},
      {"a b 1\nb c 2\nx y 2\n", "1: a-b | 2: b-c", {.largest_component = true, .layers = "3"}},
      {"t,u,v\n2024-1-10,a,b\n2024-1-9,b,c\n", "2024-1-9: b-c | 2024-1-10: a-b", by_time},
      {"t,u,v\n1/2/2024,a,b\n12/31/2023,b,c\n", "12/31/2023: b-c | 1/2/2024: a-b", by_time},
      {"t,u,v\n2024-01-01T12:00Z,a,b\n2024-01-01 13:00+02:00,b,c\n",
       "2024-01-01 13:00+02:00: b-c | 2024-01-01T12:00Z: a-b", by_time},
      {"t,u,v\nweek 10,a,b\nweek 9,b,c\n", "week 9: b-c | week 10: a-b", by_time},
      {"20 1 2 A B\n40 1 2 A B\n60 2 3 B A\n",
       "0: 1-2:2 | 60: 2-3",
       {.slices = "1", .window = "1m"}},
      {"time,u,v\n0.3,a,b\n0.29,b,c\n", "0.2: b-c | 0.3: a-b", windows("0.1")},
      {"date,u,v\n2024-03-10,a,b\n2024-03-11,b,c\n", "2024-03-04: a-b | 2024-03-11: b-c",
       windows("1w")},
      {"date,u,v\n20240331,a,b\n20240401,b,c\n", "2024-01-01: a-b | 2024-04-01: b-c",
       windows("3mo")},
      {"date,u,v\n20240131,a,b\n20240201,b,c\n", "2024-01-31: a-b | 2024-02-01: b-c", windows("1")},
      {"a b 1700000000000\nb c 1700003600000\n",
       "2023-11-14T22:00:00: a-b | 2023-11-14T23:00:00: b-c", windows("1h")},
      {"1 1 2 1\n2 2 3 4\n", "1: 1-2 | 2: 2-3:4", {}, "x_multiplex.edges"},
      {"layerID nodeID nodeID weight\n1 1 2 1\n2 2 3 4\n",
       "1: 1-2 | 2: 2-3:4",
       {},
       "x_multiplex.edges"},
      {"1 1 2\n2 2 3\n", "1: 1-2 | 2: 2-3", {.format = Format::multiplex}},
      {"time,u,v\n20240304093000,a,b\n20240311093000,b,c\n", "2024-03-04: a-b | 2024-03-11: b-c",
       windows("1d")},
      {"time,u,v\n2024030409,a,b\n2024030509,b,c\n", "2024-03-04: a-b | 2024-03-05: b-c",
       windows("1d")},
      {"node1,node2,start,end\na,b,2001,2005\nb,c,2002,2006\n",
       "2001: a-b | 2002: b-c",
       {.unweighted = true, .slices = "start"}},
      {"#LAYERS\nx,UNDIRECTED\n#EDGES\na,b,x\nb,c,y\n", "x: a-b | y: b-c"},
      {"#EDGE "
       "ATTRIBUTES\nyear,NUMERIC\nx,weight,NUMERIC\n#EDGES\na,b,x,2,1999\nb,a,x,2.0,2000\na,b,x,3,"
       "2001\n",
       "x: a-b:5"},
      {changing_gexf("count"), "1: a-b:9 | 2: a-b", {.weight = "count", .slices = "time"}},
      {"a,b,work\nb,a,work\nb,c,home\n", "home: b-c | work: a-b", {}, "x.mpx"},
      {"#LAYERS\nx,DIRECTED\ny,UNDIRECTED\n#EDGE ATTRIBUTES\nx,weight,NUMERIC\n#VERTICES\nc,y\n-- "
       "a remark\n#EDGES\na,b,x,3\na,b,y\n",
       "x: a>b:3 | y: a>b b>a c",
       {},
       "x.mpx"},
      {"graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 kind \"x\" ] edge [ source 1 "
       "target 2 kind \"y\" weight 2 ] ]",
       "x: 1-2 | y: 1-2:2",
       {.layers = "kind"}},
      {dynamic_gexf("<node id='c' start='2' end='3'/>",
                    "<edge source='a' target='b' start='1' endopen='3'/><edge source='b' "
                    "target='c'><spells><spell end='2'/></spells></edge>"),
       "1: a-b | 2: a-b b-c | 3: c", by_time},
      {dynamic_gexf(
           "",
           "<edge source='a' target='b'><attvalues><attvalue for='w' value='5' start='10' "
           "end='30'/><attvalue for='w' value='2' start='0' end='10'/></attvalues></edge>"),
       "0: a-b:2 | 10: a-b:5 | 20: a-b:5 | 30: a-b:5", windows("10")},
      {dynamic_gexf("", "<edge source='a' target='b' timestamps='&lt;[1, 2, 7]&gt;'/>"),
       "0: a-b:2 | 5: a-b", windows("5")}};
  for (const FileCase& file : files) {
    CAPTURE(file.text);
    CHECK(layers_in_file(file) == file.expected);
  }
}

TEST_CASE("layers and times that are in doubt are refused") {
  const InputOptions by_time{.slices = "t"};
  const std::vector<FileCase> files{
      {"t,u,v\nspring,a,b\nfall,b,c\n", "use --layers", by_time},
      {"t,u,v\n1,a,b\nlate,b,c\n", ":3: slices must all be numbers", by_time},
      {"t,u,v\nwork,a,b\nNA,b,c\n", ":3: a layer or time is missing", {.layers = "t"}},
      {"t,u,v\n45320,a,b\n45340,b,c\n", "all fall in one window", {.window = "1w"}},
      {"t,u,v\n2024-02-01,a,b\n2024-02-30,b,c\n", "'2024-02-30'", by_time},
      {"t,u,v\n1/2/2024,a,b\n2/1/2024,b,c\n", "the day or the month", by_time},
      {"u,t,v\na,,b\n", ":2: a layer or time is missing", by_time},
      {"from,to\na,b\n", "no column 't'", by_time},
      {"a b 1\n", "--slices COLUMN", {.window = "5"}},
      {"a b 1\n", "--window takes", {.slices = "3", .window = "0"}},
      {"a b 1\n", "needs dates", {.slices = "3", .window = "1y"}},
      {"a b 1\n", "do not go with", {.layers = "3", .window = "5"}},
      {"a b 1\n", "cannot hold both", {.columns = {"1", "2", "3"}, .layers = "3"}},
      {"*Vertices 2\n*Edges\n1 2\n", "--slices does not apply", by_time},
      {"graph { a -- b [t=1]; b -- c }", "no attribute 't'", by_time},
      {"year,month,plant,bee\n2020,5,a,x\n2021,6,b,y\n", "which two of", {.slices = "year"}},
      {"employee,colleague,relation\na,b,x\nb,c,x\nc,a,y\n",
       "--header or --no-header",
       {.layers = "3"}},
      {"1 1 2\n2 2 3\n", "--format multiplex", {}, "x_multiplex.edges"},
      {"a,b,x,4\n", "more values than", {}, "x.mpx"},
      {"a,b,x\n", "has its own layers", {.slices = "year"}, "x.mpx"},
      {changing_gexf("count"), "--weight 'count'", {.slices = "time"}},
      {changing_gexf("kind"), "one layer only", {.layers = "kind"}},
      {changing_gexf("note"), "no attribute 'nose'", {.layers = "nose"}},
      {"#TYPE multilayer\n#EDGES\na,x,a,y\n", "between layers", {}, "x.mpx"},
      {dynamic_gexf("", "<edge source='a' target='b'/>"), "not dynamic", by_time}};
  for (const FileCase& file : files) {
    CAPTURE(file.text);
    CHECK_THAT(layers_in_file(file), mentions(file.expected));
  }
}

TEST_CASE("layers in memory keep their order, and nodes without an edge") {
  const std::vector<std::string> names{"c", "b", "a"};
  const EdgeLayers layers{
      .names = {"spring", "fall"}, .of_edges = {1, 0}, .copies = {{0, 1}}, .in_order = true};
  const Network network =
      make_layered_network(names, {.from = {1, 0}, .to = {2, 1}}, layers, {.slices = "layer"});
  CHECK(network.layer_names[0] == "spring");
  CHECK(edges_of(network) == "b-c a-b");
  CHECK(network.graph.layers()->copies_of(2).size() == 2);
}

TEST_CASE("detect, score and sample agree on slices") {
  const Sandbox box;
  const std::string graph = " data/office.tsv --window 1w";
  REQUIRE(box.run("spinodal detect" + graph +
                  " -o found.csv --summary found.json --write-events events.tsv")
              .status == 0);
  const Json found = box.json("found.json");
  CHECK(found["nodes"].number() == 16);
  CHECK(found["layers"].number() == 6);
  CHECK(box.run("cat events.tsv").column("event") ==
        std::vector<std::string>{"split", "birth", "merge"});
  CHECK(box.run("spinodal score" + graph + " found.csv").number("modularity") ==
        near(found["modularity"].number()));
  CHECK_THAT(box.run("spinodal score" + graph + " found.csv --coupling inf").err,
             mentions("forbids"));
  const Finished sampled = box.run("spinodal sample" + graph + " found.csv --effort fast");
  CHECK(sampled.column("community") == box.run("tr , '\\t' <found.csv").column("community"));

  REQUIRE(box.run("spinodal sample" + graph + " --coupling inf --effort fast --summary tied.json")
              .status == 0);
  CHECK(box.json("tied.json")["flexibility"].number() == 0);
  CHECK(box.json("tied.json")["coupling"].text() == "inf");
}

TEST_CASE("a label without a layer is for every copy of its node") {
  const Sandbox box;
  box.write("g.txt", "a b 1\nc d 1\na b 2\n");
  box.write_groups("groups.tsv", "ab|cd");
  // The edges give 1 in the first layer and 0 in the second, and the two couplings 1 each.
  CHECK(box.run("spinodal score g.txt groups.tsv --layers 3").number("modularity") ==
        near(3.0 / 5));
}

TEST_CASE("what cannot take layers says so") {
  const Sandbox box;
  box.write("g.mpx", "a,b,x\nb,c,y\n");
  box.write_groups("groups.tsv", "abc");
  for (const std::string command :
       {"scan g.mpx", "hierarchy g.mpx", "cheeger g.mpx", "significance g.mpx",
        "local g.mpx --node a", "compare g.mpx", "scan data/office.tsv --slices date",
        "detect g.mpx -o g.graphml", "detect g.mpx --resolution auto",
        "score g.mpx groups.tsv --per-node", "detect data/karate.edges --coupling 2"}) {
    const Finished run = box.run("spinodal " + command);
    CAPTURE(command);
    CHECK(run.status == 1);
    CHECK_THAT(run.err, mentions("layers"));
  }
  box.write("g.csv", "layer,source,target\nx,a,b\ny,a,b\n");
  CHECK_THAT(box.run("spinodal detect g.csv").err, mentions("were added up"));
}

TEST_CASE("an update keeps old names, and gives a new community a name that was never used") {
  const Sandbox box;
  box.write_edges("g.txt", "ab ac bc de df ef cd gh gi hi fg aj bj");
  box.write("old.tsv", "node\tcommunity\na\tred\nb\tred\nc\t4\nd\t4\ne\t4\nf\t4\nz\t7\n");
  const Finished run =
      box.run("spinodal detect g.txt --update old.tsv --summary s.json --write-moves moves.tsv");
  CHECK(run.column("community") ==
        std::vector<std::string>{"red", "red", "red", "4", "4", "4", "8", "8", "8", "red"});
  CHECK(box.read("moves.tsv") == "node\tfrom\tto\nc\t4\tred\n");
  const Json summary = box.json("s.json");
  CHECK(summary["moved"].number() == 1);
  CHECK(summary["new_nodes"].number() == 4);
  CHECK(summary["missing_nodes"].number() == 1);
  CHECK(summary["changed_communities"].dump() == R"(["4","7","8","red"])");
  CHECK(summary["ended_communities"].dump() == R"(["7"])");
  CHECK(box.run("spinodal detect g.txt --update old.tsv --min-size 2").status == 1);
}

}  // namespace spinodal::test
