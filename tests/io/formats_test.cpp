// What each graph format declares: direction, sides, defaults and encodings.
#include "io/files.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

void check_graph(const FileCase& file) {
  CAPTURE(file.text);
  CHECK(edges_of(network_in(file.text, file.options, file.name)) == file.expected);
}

TEST_CASE("XML formats keep their defaults and encodings") {
  const std::string nodes = "<node id='a'/><node id='b'/><node id='c'/>";
  check_graph(GENERATE_COPY(values<FileCase>(
      {{"<?xml version='1.0' encoding='windows-1252'?><graphml><graph><node id='\x80'/><node "
        "id='b'/>"
        "<edge source='\x80' target='b'/></graph></graphml>",
        "b-€"},
       {"<?xml version='1.0' encoding='utf8'?><graphml><graph><node id='ë'/><edge source='ë' "
        "target='ë'/></graph></graphml>",
        "ë-ë"},
       {"<graphml><key id='s' for='node' "
        "attr.name='bipartite'><default>0</default></key><graph><node id='a'/>"
        "<node id='b'><data key='s'>1</data></node><edge source='b' target='a'/></graph></graphml>",
        "a=b"},
       {"<graphml><key id='v' for='edge' attr.name='value'/><graph>" + nodes +
            "<edge source='a' target='b'><data key='v'>0x1.2p+3</data></edge></graph></graphml>",
        "a-b:9"},
       {"<gexf><graph defaultedgetype='directed'>" + nodes +
            "<edge source='b' target='a' type='inhibits'/><edge source='b' target='c' "
            "type='mutual'/></graph></gexf>",
        "b>a b>c c>b"},
       {"<gexf><graph><attributes class='edge'><attribute id='0' "
        "title='weight'><default>5</default></attribute></attributes>" +
            nodes +
            "<edge source='a' target='b'/><edge source='b' target='c'><attvalue for='0' "
            "value='2'/></edge></graph></gexf>",
        "a-b:5 b-c:2"}})));
}

TEST_CASE("GML, Pajek and matrix formats are read as their writers mean them") {
  const std::string general = "%%MatrixMarket matrix coordinate real general\n";
  check_graph(GENERATE_COPY(values<FileCase>(
      {{"graph [ node [ id 0 ] node [ id 1 ] node [ id 2 ] edge [ source 0 target 1 directed 1 ] "
        "edge [ source 1 target 2 directed 0 ] ]",
        "0>1 1>2 2>1"},
       {"Version 1\ngraph [ node [ id 0 label \"&uuml;&yuml;&omega;\" ] node [ id 1 label \"é\" "
        "] edge [ source 0 target 1 ] ]",
        "é-üÿω"},
       {"*Vertices 2\n# id name\n1 a\n2 b\n*Links\n1 2\n", "a-b"},
       {"*Vertices 3\n*Bipartite 3\n1 3 2\n3 2\n", "1=3:2 2=3"},
       {"*Vertices 3\n*Arcslist\n1 -2 3\n", "1>2 1>3"},
       {"*Partition p\n*Vertices 3\n1\n1\n2\n*Network n\n*Vertices 2\n*Edges\n1 2\n", "1-2"},
       {general + "2 2 4\n1 2 1\n1 2 1\n2 1 2\n1 1 3\n", "1-1:3 1-2:2"},
       {general + "3 3 3\n1 2 1\n2 1 1\n1 3 0\n", "1-2"},
       {general + "2 2 2\n1 2 1\n2 1 1\n", "1>2 2>1", {.directed = true}},
       {"%%MatrixMarket matrix coordinate unsigned-integer symmetric\n2 2 1\n2 1 4\n", "1-2:4"},
       {"2 1 010 0\n7 2\n7 1\n", "1-2", {}, "g.graph"},
       {"a pp b\na pp b\nb pp c\nb pd c\n", "a-b b-c:2", {}, "g.sif"},
       {"# a\nb 2\n# b\nc 3\n", "a-b:2 b-c:3"}})));
}

TEST_CASE("DOT is read as Graphviz reads it") {
  check_graph(GENERATE(values<FileCase>(
      {{"/* by\n a tool */ digraph G { b -> a }", "b>a"},
       {"graph { edge [weight=2]; a -- b [weight=\"\"]; b -- c }", "a-b b-c:2"},
       {"graph { a -- b [key=0, weight=2]; b -- a [key=0]; a -- b [key=1] }", "a-b:3"},
       {"graph { node [bipartite=0]; a; node [bipartite=1]; b -- a }", "a=b"},
       {"strict graph { a -- b [weight=5]; edge [weight=2]; a -- b; b -- c }", "a-b:5 b-c:2"},
       {"graph { subgraph s { edge [weight=5] } subgraph s { b -- c } a -- b }", "a-b b-c:5"},
       {"graph { subgraph s {a {b}}; c -- subgraph s {} }", "a-c b-c"},
       {"graph { node [label=\"\\N\"]; a -- a }", "a-a"},
       {"graph { charset=latin1; \"\xE9\" -- b }", "b-é"}})));
}

TEST_CASE("node-link JSON refers to nodes by id, name or place") {
  check_graph(GENERATE(values<FileCase>(
      {{R"({"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": 0, "target": 1, "value": 2}]})",
        "a-b:2"},
       {R"({"nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": "a", "target": "b"}]})",
        "a-b"},
       {R"({"directed": true, "graph": {}, "nodes": [{"id": 1}, {"id": 0}], "edges": [{"source": 1, "target": 0}]})",
        "1>0"},
       {R"({"directed": true, "nodes": [{"id": "b"}, {"id": "a"}], "links": [{"source": 0, "target": 1}]})",
        "b>a"},
       {R"({"nodes": [{"id": [0, 1]}], "edges": [{"source": [0, 1], "target": [0, 1]}]})",
        "[0,1]-[0,1]"},
       {R"({"elements": {"nodes": [{"data": {"id": "7", "name": "a"}}, {"data": {"id": "8", "name": "b"}}],
            "edges": [{"data": {"source": "7", "target": "8", "weight": 3}}]}})",
        "a-b:3"},
       {R"([{"from": "b", "to": "a"}])", "b>a", {.directed = true}}})));
}

TEST_CASE("GDF, UCINET DL and adjacency lists are recognised and read") {
  check_graph(GENERATE(values<FileCase>(
      {{"nodedef>name VARCHAR,label VARCHAR\n1,'x, y'\n2,O'Neil\nedgedef>node1 VARCHAR,node2 "
        "VARCHAR\n1,2\n",
        "O'Neil-x, y"},
       {"nodedef> name\na\nedgedef> node1,node2,weight DOUBLE default 4,directed "
        "BOOLEAN\nb,a,,true\nb,c,2,false\n",
        "b>a:4 b>c:2 c>b:2"},
       {"dl\nN=3\nformat=edgelist1\ndata:\n2 1 5\n2 3\n", "2>1:5 2>3"},
       {"DL N = 3\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\na\n\"b x\"\nc\nDATA:\n0 1 2 "
        "1 0\n0 2 0 0\n",
        "a-b x a-c:2"},
       {"dl n=3 format=lowerhalf diagonal=absent\nlabels:\na,b,c\ndata:\n1\n0 2\n", "a-b b-c:2"},
       {"dl n=2 format=upperhalf\ndata:\n3 1\n0\n", "1-1:3 1-2"},
       {"dl n=2\nlabels embedded\ndata:\nb a\nA 1 0\nb 0 0\n", "a>b"},
       {"dl n=3 format=nodelist1\nlabels embedded:\ndata:\nx y z\n", "x>y x>z"},
       {"dl nr=2, nc=1\nrow labels:\na b\ncol labels:\nx\ndata:\n1\n2\n", "a=x b=x:2"},
       {"dl nr=2 nc=2 format=edgelist2\ndata:\n1 1\n2 1\n", "1=1 2=1"},
       {"dl n\nn x\n", "dl-n n-x"},
       {"#script.py\n# GMT Mon Jan 1\n# \n0 1 2\n1 2\n2\n", "0-1 0-2 1-2"},
       {"#script.py\n# GMT Mon Jan 1\n# \na 2\nb {'weight': 3}\nc {}\nb 0\n", "a-b:3 a-c"},
       {"1 2 3\n2 1\n3 1\n", "1-2 1-3", {}, "g.adjlist"},
       {"a: b, c x\nb: c x\n",
        "a>b a>c x b>c x",
        {.format = Format::adjlist, .directed = true}}})));
}

TEST_CASE("zstd may open with a skippable frame") {
  using namespace std::string_literals;
  check_graph(
      {"\x50\x2A\x4D\x18\x01\0\0\0x"s + "\x28\xB5\x2F\xFD\x20\x04\x21\0\0"s + "a b\n", "a-b"});
}

TEST_CASE("a faulty file of a known format is refused as that format") {
  const FileCase file = GENERATE(values<FileCase>(
      {{"%%MatrixMarket matrix coordinate pattern symmetric\n% 3 3 2\n2 1\n3 1\n", "line of sizes"},
       {"{\"nodes\": [],\n \"links\": [}", ":2: bad JSON"},
       {R"({"type": "FeatureCollection"})", "no node-link graph"},
       {R"({"nodes": [{"id": "a"}], "links": [{"source": "a", "target": "z"}]})",
        "'z', which is not declared"},
       {R"({"links": [{"source": 1, "target": 2, "Weight": "high"}]})", "the weight 'high'"},
       {"{\"a\": " + std::string(300, '[') + std::string(300, ']') + "}", "nesting"},
       {"nodedef>name\na\nedgedef>node1,node2,weight\na,a,1,234\n", ":4: the row has 4 fields"},
       {"dl n=2 nm=2\ndata:\n", "2 matrices"},
       {"dl n=2\ndata:\n0 1 1\n", "the data end"},
       {"<?xml version='1.0' encoding='x-unheard-of'?><graphml/>", "encoding 'x-unheard-of'"}}));
  CAPTURE(file.text);
  CHECK_THROWS_WITH(network_in(file.text), mentions(file.expected));
}

}  // namespace
}  // namespace spinodal::test
