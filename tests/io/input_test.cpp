#include <array>

#include "io/files.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

TEST_CASE("every spelling of a weighted edge list is the same graph") {
  using namespace std::string_literals;
  const std::string text = GENERATE(
      "a b 2.5\nb c 1\n"s, "c b 1\rb a 2.5", "a\tb\t2.5\r\n\r\nb\tc\t1\r\n", "a b 2,5\nb c 1\n",
      "\xEF\xBB\xBFSource,Target,Weight\na,b,2.5\nb,c,1\n", "from;to;value\na;b;2,5\nb;c;1\n;;\n",
      "My export\nDate,today\n\nweight,kind,TARGET,source\n2.5,x,b,a\n1,,c,b\n",
      "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",\"a\",\"b\",2.5\n\"2\",\"b\",\"c\",1\n",
      "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 2.5\n\"2\" \"b\" \"c\" 1\n",
      ",0,1,2\n0,a,b,2.5\n1,b,c,1\n2,b,c,0\n", "a b {'weight': 2.5, 'kind': 'x, y'}\nb c {}\n",
      "#node1\tnode2\ttext\tcombined_score\na\tb\t9\t2.5\nb\tc\t8\t1\n",
      "source,target,weight,note\na,b,2.5,\"two\nlines\"\nb,c,1,\n", "a,,b,2.5\nb,,c,1\n",
      "source,,target,weight\na,,b,2.5\nb,,c,1\n", "a b 2.5\nb a 2.5\nc b 1\nb c 1\n",
      "# a c\n#a c 1\na b 2 # first\na b .5\nb c 1\n",
      "% sym posweighted\n% 2 3 3\na b 2.5 7\nb c\n",
      "name,interaction,weight\na (pp) b,pp,2.5\nb (pp) c,pp,1\n", "a,b\u00A0,2.5\n\u00A0b,c,1\n",
      "\xFF\xFE"
      "a\0 \0b\0 \0"
      "2\0.\0"
      "5\0\n\0b\0 \0c\0 \0"
      "1\0"s,
      "from_user,to_user,w\na,b,2.5\n\uFEFFfrom_user,to_user,w\nb,c,1\n",
      ",a,b,c\na,0,2.5,0\nb,2.5,0,1\nc,0,1,0\n", "a b c\na 0 2.5 0\nb 2.5 0 1\nc 0 1 0\n");
  CAPTURE(text);
  CHECK(edges_of(network_in(text)) == "a-b:2.5 b-c");
}

TEST_CASE("names, weights and direction survive in every format") {
  const FileCase file = GENERATE(values<FileCase>(
      {{"5 70\n900 4000000000\n007 7\n", "5-70 007-7 900-4000000000"},
       {"TP53\tNA\nitem 1\t1e3\n-1\tZoë\n", "-1-Zoë 1e3-item 1 NA-TP53"},
       {"#ai #ml\n# a b\nn10 n2\n#ai n2\n", "#ai-#ml #ai-n2 n2-n10"},
       {"gene_a,gene_b\nx,y\n", "x-y", {.header = true}},
       {"source target\ntarget x\n", "source-target target-x"},
       {"a b -3\nb c 5\n", "a-b:-1 b-c", {.unweighted = true}},
       {"a b 2\na b 5\n", "a-b:5", {.duplicates = Duplicates::max}},
       {"a b\nc d\nd e\n", "c-d d-e", {.largest_component = true}},
       {"x,y,year\na,b,3\n", "b>a:3", {.columns = {"y", "x", "3"}, .directed = true}},
       {"% bip unweighted\n1 1\n1 2\n", "1=1 1=2"},
       {",a,b\na,1,-0.5\nb,-0.5,1\n", "a-b:-0.5"},
       {"0 2\n0 0\n", "0>1:2", {.format = Format::matrix, .directed = true}},
       {"% c\n3 1 1\n\n3 4\n2 4\n", "2-3:4", {}, "g.graph"},
       {"%%MatrixMarket matrix coordinate real general\n2 2 1\n2 1 .5\n", "2>1:0.5"},
       {"%%MatrixMarket matrix array real general\n2 2\n0\n3\n3\n0\n", "1-2:3"},
       {"*Vertices 2\n1 \"a x\"\n2 b\n*Arcs\n2 1 3\n*Edges\n1 2\n", "a x>b b>a x:4"},
       {"graph [ directed 1 node [ id 1 label \"&#235;\" ] node [ id 2 label \"b\" ]\n"
        "edge [ source 1 target 2 value 2 ] ]",
        "ë>b:2"},
       {"<graphml><key id='w' for='edge' attr.name='weight'><default>4</default></key><graph>"
        "<node id='a'/><node id='b'/><edge source='a' target='b'/></graph></graphml>",
        "a-b:4"},
       {"<gexf><graph defaultedgetype='directed'><node id='0' label='b'/><node id='1' label='a'/>"
        "<edge source='0' target='1' weight='2'/></graph></gexf>",
        "b>a:2"},
       {"strict graph g { rankdir=LR; /* c */ a -- {b c} [weight=2]; b--a; c:n -- d }",
        "a-b:2 a-c:2 c-d"},
       {"#version 2\n1 2\n#part 2\n2 3\n", "1-2 2-3"},
       {"200000000 3\n3 a\n", "3-200000000 3-a"},
       {"Quelle;Ziel\na;b\n", "a-b"},
       {"3 4\n1 2\n2 3\n1 3\n1 1\n", "1-1 1-2 1-3 2-3", {.header = true}},
       {",a,b,c\na,1,.5,\nb,.5,1,\nc,,,\n", "a-b:0.5"},
       {"3 4\n2 2 1 1\n1 1 3\n2\n", "1-1 1-2:2 2-3", {}, "g.graph"},
       {"graph [ directed false node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] ]", "1-2"},
       {"*Vertices 2\n*Edges\n1 2 fos 9\n", "1-2"},
       {"a b 2\nb c\n", "a-b:2 b-c", {}, "g.ncol"},
       {"# a\nb 2\nc\n", "a-b:2 a-c", {}, "g.lgl"},
       {"a pp b c\nd\n", "a-b a-c", {}, "g.sif"}}));
  CAPTURE(file.text);
  CHECK(edges_of(network_in(file.text, file.options, file.name)) == file.expected);
}

TEST_CASE("a bad or ambiguous file is refused with its line and cause") {
  std::string nested = "graph [";
  for (int depth = 0; depth < 1000; ++depth) nested += " a [";
  const FileCase file = GENERATE_COPY(values<FileCase>(
      {{"a b 1\nb c nan\n", "graph:2: the weight 'nan'"},
       {"a b 1e999\nb c 1\n", "graph:1: the weight '1e999'"},
       {"a b abc\nb c 1\n", "graph:1: the weight 'abc'"},
       {"a b 1\nb c 1\nc\n", ":3: expected 2 fields"},
       {"gene_a,gene_b\nx,y\n", "--header or --no-header"},
       {"source,target,year\na,b,1999\n", "--unweighted"},
       {"target,weight\na,1\n", "two columns of nodes"},
       {"a b 1600000000\nb c 1600000005\n", "Unix times"},
       {"a\tb\t1,234\nb\tc\t5\n", "thousands"},
       {"source,target\na,b\n", "'source', 'target'", {.columns = {"source", "z"}}},
       {"a b 1\nb a 2\n", "different weights", {.duplicates = Duplicates::once}},
       {",a,b\na,0,1\nb,2,0\n", "row 'b', column 'a' holds 2"},
       {"0 1 1\n1 0 1\n1 1 0\n", "--format matrix"},
       {"a,b\nc,d\nd,\"e\n", ":3: a quote is not closed"},
       {std::string("a b\n\0", 5), ":2: this is binary"},
       {"", "no nodes"},
       {"*Vertices 100000000000\n", ":1: 100000000000 nodes"},
       {"*Vertices 200000000\n", ":1: the header promises"},
       {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", "promises 2 entries"},
       {"3 2\n2\n1 3\n", "promises 3 nodes and 2 edges", {.format = Format::metis}},
       {"3 2 1\n2 5\n1 4 3 1\n2 1\n",
        ":3: node 2 lists 1 with weight 4",
        {.format = Format::metis}},
       {"3 1\n2 3\n\n\n", ":2: node 1 lists 2, but", {.format = Format::metis}},
       {"TF,Target\nx,y\ny,z\n", "--header or --no-header"},
       {"u,v\nann,bob\n", "--header or --no-header"},
       {"3 4\n1 2\n2 3\n1 3\n1 1\n", "counts 3 nodes and their edges"},
       {"year,buyer,seller,value\n2001,x,y,2\n2001,y,z,3\n", "which two of"},
       {"(1, 2)\n(2, 3)\n", "'(1' and '2)'"},
       {"1 2;\n2 3;\n", "stray marks"},
       {"1,2.0\n2,3.0\n", "stray marks"},
       {",p,q\na,1,0\nb,0,1\nc,1,1\n", "--format matrix"},
       {"0 1 1 0 1\n1 0 0 0 1\n1 1 0 1 0\n", "--format matrix"},
       {"*Vertices 2\n*Edges\n1 2 NA c Blue\n", ":3: the weight 'NA'"},
       {"graph [ node [ id 1 ] edge [ source 1 target 1 value NAN ]\n"
        "edge [ source 1 target 1 value 3 ] ]",
        ":1: the weight 'NAN'"},
       {nested, "nesting"},
       {"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", ":2: an edge names the node '2'"},
       {"digraph { a -> ", "end of the file"},
       {"<!DOCTYPE graphml [<!ENTITY a 'b'>]><graphml/>", "entity"},
       {"<graphml><graph>", "ends early"},
       {"graph { a }", "--header does not apply", {.header = true}}}));
  CAPTURE(file.text);
  CHECK_THROWS_WITH(network_in(file.text, file.options), mentions(file.expected));
}

TEST_CASE("the report counts what was skipped and merged") {
  const InputReport report =
      network_in("# c\nfrom to count\na b 1\n\nb a 2\na a 1\na g 0\n").report;
  CHECK(report.header == std::vector<std::string>{"from", "to", "count"});
  CHECK(report.weight == "count");
  CHECK(std::array{report.skipped_rows, report.merged_repeats, report.loops, report.zero_weights} ==
        std::array<std::size_t, 4>{2, 1, 1, 1});
}

TEST_CASE("the report names the numbers on edges that are not the weight") {
  CHECK(network_in("graph [ node [ id 1 ] edge [ source 1 target 1 value 2 year 1999 ] ]")
            .report.notes == std::vector<std::string>{"numbers on edges not used: 'year'"});
}

TEST_CASE("labels and further nodes are matched by name") {
  const IoFolder folder;
  const Network network = network_in("a b\n", {.nodes_file = folder.put("nodes", "node\nc\n")});
  const NodeLabels labels = read_labels(folder.put("labels", "c x10\na x2\nz x1\n"), network);
  CHECK(labels.labels == Partition{0, no_label, 1});
  CHECK(labels.texts == std::vector<std::string>{"x2", "x10"});
  CHECK(labels.unknown == std::vector<std::string>{"z"});
  CHECK_THROWS_WITH(read_labels(folder.put("twice", "a 1\na 2\n"), network),
                    mentions("two labels"));
}

TEST_CASE("the header of a table of nodes never becomes a node") {
  const IoFolder folder;
  const auto with_nodes = [&](const std::string& table) {
    return network_in("a b\nb c\n", {.nodes_file = folder.put("nodes.csv", table),
                                     .attributes = KeptAttributes::all});
  };
  const Network aged = with_nodes("Employee,age\na,30\nb,41\nd,52\n");
  CHECK(aged.names.size() == 4);
  CHECK(attribute_labels(aged, "age").texts == std::vector<std::string>{"30", "41", "52"});
  CHECK(with_nodes("d,red\na,red\nb,blue\n").names.size() == 4);
  CHECK(with_nodes("d\ne\na\n").names.size() == 5);
  CHECK_THROWS_WITH(with_nodes("gene\na\nb\nc\n"), mentions("may be a header"));
  CHECK_THROWS_WITH(with_nodes("gene,colour\na,red\nb,blue\n"), mentions("may be a header"));
  CHECK(with_nodes("node,colour\na,red\nb,blue\na,red\n").names.size() == 3);
  CHECK_THROWS_WITH(with_nodes("node,colour\na,red\na,blue\n"), mentions("listed twice"));
}

TEST_CASE("edges in memory follow the rules of files") {
  std::vector<std::string> names{"n10", "n2", "alone"};
  const Network network = make_network(names, {.from = {0, 1}, .to = {1, 0}});
  CHECK(edges_of(network) == "n2-n10");
  CHECK(network.find("alone") == 0);
  names[2] = "n2";
  CHECK_THROWS_WITH(make_network(names, {}), mentions("two nodes"));
}

}  // namespace
}  // namespace spinodal::test
