// What a file holds besides its graph: attributes, labels, and the checksum of its bytes.
#include <boost/crc.hpp>
#include <set>

#include "io/files.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"
#include "support/catch.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::test {
namespace {

using Facts = std::set<std::string>;

/// "a.country=BE" for a node, and "a/b.year=1999" for an edge.
Facts attributes_of(const Network& network) {
  Facts facts;
  for (const Attributes* attributes : {&network.node_attributes, &network.edge_attributes}) {
    for (std::size_t entry = 0; entry < attributes->entries.size(); ++entry) {
      const auto [item, key] = attributes->entries[entry];
      const bool of_edge = attributes == &network.edge_attributes;
      facts.insert(std::format("{}{}{}.{}={}",
                               of_edge ? network.names[static_cast<NodeId>(item >> 32)] : "",
                               of_edge ? "/" : "", network.names[static_cast<NodeId>(item)],
                               attributes->keys[key].name, attributes->values[entry]));
    }
  }
  return facts;
}

Network written_and_read(const Network& network, const std::string& name) {
  const IoFolder folder;
  OutputFile file(folder.path(name));
  write_graph(network, Table().add("community", Table::Integers(network.names.size(), 7)), file);
  file.commit();
  return read_network(folder.path(name), {.attributes = KeptAttributes::all});
}

TEST_CASE("attributes go through to every graph format") {
  struct Carried {
    std::string text;
    Facts facts;
    InputOptions options{};
  };
  Carried input = GENERATE(values<Carried>(
      {{"graph [ node [ id 0 label \"Ann\" country \"BE\" ] node [ id 1 country \"FR\" graphics [ "
        "x 1.5 ] ]"
        " edge [ source 1 target 0 year 1999 ] ]",
        {"0.label=Ann", "0.country=BE", "1.country=FR", "1.graphics_x=1.5", "0/1.year=1999"}},
       {"source,target,weight,year,note\nb,a,2,1999,\"x, <y>\"\na,b,1,2001,\nb,c,1,2005,007\n",
        {"a/b.year=1999; 2001", "a/b.note=x, <y>", "b/c.year=2005", "b/c.note=007"}},
       {"Source,Target,Type,kind\na,b,Directed,p\nb,c,Undirected,q\n",
        {"a/b.kind=p", "b/c.kind=q", "c/b.kind=q"}},
       {"source,target,weight\na,b,5\n", {"a/b.input_weight=5"}, {.unweighted = true}},
       {"a b {'kind': 'p'}\nx y {'kind': 'q'}\ny z {'weight': 2}\n",
        {"x/y.kind=q"},
        {.largest_component = true}},
       {"graph { node [shape=box]; a [community=3]; a -- b [color=red] }",
        {"a.input_community=3", "b.shape=box", "a/b.color=red"}},
       {"<graphml><key id='k' for='node' attr.name='age'><default>4</default></key><graph><node "
        "id='a'/>"
        "<node id='b'><data key='k'>9</data></node></graph></graphml>",
        {"a.age=4", "b.age=9"}},
       {"<gexf><graph><node id='u17' label='a'><position x='2.5'/></node></graph></gexf>",
        {"a.input_id=u17", "a.x=2.5"}},
       {R"({"nodes": [{"id": "x", "bipartite": 1}, {"id": "a", "bipartite": 0}], "links": [{"source": "x", "target": "a", "n": 2}]})",
        {"a/x.n=2"}}}));
  const std::string name = GENERATE("g.graphml", "g.gml", "g.dot");
  CAPTURE(input.text, name);
  CHECK(attributes_of(network_in(input.text, input.options)).empty());
  input.options.attributes = KeptAttributes::all;
  const Network network = network_in(input.text, input.options);
  const Network again = written_and_read(network, name);
  CHECK(edges_of(again) == edges_of(network));
  const Facts found = attributes_of(again);
  CAPTURE(found);
  CHECK(std::ranges::includes(found, input.facts));
}

TEST_CASE("an attribute does not become a second weight when GML respells its name") {
  const Network network = network_in("a b {'weight': 2, 'wéeight': 7}\nb c {'weight': 3}\n",
                                     {.attributes = KeptAttributes::all});
  CHECK(edges_of(written_and_read(network, "g.gml")) == edges_of(network));
}

TEST_CASE("attributes stay with their edges across blocks and threads") {
  std::string text = "source,target,note\n";
  constexpr NodeId count = 20000;
  for (NodeId edge = count; edge > 0; --edge)
    text += std::format("{},{},the edge up to node {}\n", edge, edge - 1, edge);
  with_threads(2, [&] {
    const Attributes notes = network_in(text, {.attributes = KeptAttributes::all}).edge_attributes;
    REQUIRE(notes.entries.size() == count);
    for (const NodeId edge : {1U, 9999U, count}) {
      CHECK(notes.entries[edge - 1].item == Attributes::edge_item(edge - 1, edge));
      CHECK(notes.values[edge - 1] == std::format("the edge up to node {}", edge));
    }
  });
}

TEST_CASE("a name survives in a graph file, or the write is refused") {
  const std::string name = GENERATE("g.graphml", "g.gml", "g.dot");
  for (const std::string odd :
       {"trail ", " ", "\nx", "a\uFFFF", "Zo\xEB", "a\1", "\\N", "a\\", "&uuml;", "NaN", "a\rb"}) {
    CAPTURE(name, odd);
    const Network network =
        make_network(std::vector<std::string>{odd, "b"}, {.from = {0}, .to = {1}});
    const bool beyond_xml = odd == "\nx" || odd == "a\uFFFF" || odd == "a\1";
    if (odd == "a\rb" || (odd == "Zo\xEB" && name != "g.dot") ||
        (beyond_xml && name == "g.graphml")) {
      CHECK_THROWS_AS(written_and_read(network, name), OutputError);
    } else {
      CHECK(edges_of(written_and_read(network, name)) == edges_of(network));
    }
  }
}

TEST_CASE("labels come from the column of groups, or from the one that is named") {
  const IoFolder folder;
  const std::string meta =
      folder.put("meta", "id,member_id,age,faction\na,901,1.5,x\nb,902,2.5,x\nc,903,1.5,y\n");
  const Network network =
      network_in("a b\nb c\n", {.nodes_file = meta, .attributes = KeptAttributes::nodes});
  LabelOptions options{.column_option = "--truth-column"};
  CHECK(read_labels_with(meta, network, options).labels == Partition{0, 0, 1});
  CHECK(attribute_labels(network, "Faction").labels == Partition{0, 0, 1});
  CHECK_THROWS_WITH(attribute_labels(network, "club"), mentions("'member_id', 'age', 'faction'"));

  const std::string rivals = folder.put(
      "rivals", GENERATE("node,sex,team\na,f,p\nb,f,q\nc,m,q\n",
                         "graph { a [sex=f, team=p]; b [sex=f, team=q]; c [sex=m, team=q] }"));
  CHECK(read_labels(rivals, network).guessed_column == "sex");
  CHECK_THROWS_WITH(read_labels_with(rivals, network, options), mentions("--truth-column"));
  options.column = "team";
  CHECK(read_labels_with(rivals, network, options).labels == Partition{0, 1, 1});
}

TEST_CASE("a node that was dropped with its component is not unknown") {
  const Network network = network_in("a b\nb c\nx y\n", {.largest_component = true});
  CHECK(read_labels(IoFolder().put("pins", "a 1\nx 1\nz 2\n"), network).unknown ==
        std::vector<std::string>{"z"});
}

TEST_CASE("checksums cover every byte, and add up to that of the files in a row") {
  const IoFolder folder;
  // The reader of a project stops at the second object.
  const std::string graph =
      "*Vertices 2\r\n*Edges\r\n1 2\r\n*Partition p\n" + std::string(1 << 20, '\n');
  const std::string nodes = "3\n";
  const std::string labels = "1 x\n2 y\n";
  const Network network =
      network_in(graph, {.nodes_file = folder.put("nodes", nodes), .checksum = true});
  Checksum all = network.report.checksum;
  all.append(network.report.nodes_checksum);
  all.append(read_labels_with(folder.put("labels", labels), network, {.checksum = true}).checksum);
  const std::string bytes = graph + nodes + labels;
  boost::crc_32_type expected;
  expected.process_bytes(bytes.data(), bytes.size());
  CHECK(all.crc == expected.checksum());
  CHECK(all.size == bytes.size());
}

}  // namespace
}  // namespace spinodal::test
