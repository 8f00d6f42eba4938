#include "spinodal/output.hpp"

#include <format>
#include <set>

#include "io/files.hpp"
#include "spinodal/errors.hpp"
#include "support/catch.hpp"
#include "support/graphs.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::test {
namespace {

std::vector<std::string> awkward_names(std::size_t count, Random& random) {
  const std::vector<std::string> parts{"a", "0",  "7",  "ë", "=",  "-",     "'", "\"",   ",",
                                       ";", "\t", "\n", "#", "\\", "&amp;", "<", "node", "x y"};
  std::set<std::string> names;
  while (names.size() < count) {
    std::string name;
    for (int part = random.below(3); part >= 0; --part) name += parts[random.below(parts.size())];
    if (name.front() > ' ' && name.back() != '\t' && name.back() != '\n') names.insert(name);
  }
  return {names.begin(), names.end()};
}

TEST_CASE("whatever is written reads back") {
  const std::string name = GENERATE("t.tsv", "t.csv", "g.graphml", "g.gml", "g.dot");
  const IoFolder folder;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const auto kind = static_cast<GraphKind>(seed % 3);
    const Graph graph = random_graph({.nodes = 12, .kind = kind, .weighted = true}, random);
    EdgeList edges{.kind = kind};
    graph.for_each_edge(
        [&](NodeId from, NodeId to, double weight) { edges.add(from, to, weight); });
    for (NodeId node = 0; node < 12 && kind == GraphKind::bipartite; ++node) {
      edges.sides.push_back(graph.side(node) == 0 ? 0 : 1);
    }
    const Network network = make_network(awkward_names(12, random), edges);
    Partition partition = random_partition(12, 3, random);
    for (Label label = 0; label < 3; ++label) partition[label] = label;
    Table table;
    table.add("node", network.names)
        .add_labels("community", partition)
        .add("confidence", Table::Reals(12, 0.5));

    OutputFile file(folder.path(name));
    const bool whole_graph = is_graph_file(file);
    whole_graph ? write_graph(network, table, file) : write_table(table, table_style(file), file);
    file.commit();
    CAPTURE(name, seed, folder.get(name));
    CHECK(read_labels(folder.path(name), network).labels == partition);
    if (whole_graph) CHECK(edges_of(read_network(folder.path(name))) == edges_of(network));
  }
}

TEST_CASE("a compressed edge list reads back, unless it is cut short") {
  const std::string name = GENERATE("g.gz", "g.csv.bz2", "g.xz", "g.zst");
  const IoFolder folder;
  Random random(1);
  const Network network{random_graph({.nodes = 40, .weighted = true}, random),
                        NodeNames::numbered(40)};
  OutputFile file(folder.path(name));
  write_edge_list(network.graph, file);
  file.commit();
  CAPTURE(name);
  CHECK(edges_of(read_network(folder.path(name))) == edges_of(network));
  const std::string bytes = folder.get(name);
  CHECK(network_in(bytes + bytes).report.listed_edges >= 2 * network.graph.edge_count());
  CHECK_THROWS_WITH(network_in(bytes.substr(0, bytes.size() - 3)), mentions("cut short"));
}

TEST_CASE("a file of many blocks reads alike on any number of threads") {
  std::string text;
  constexpr NodeId count = 40000;
  for (NodeId edge = 0; edge < count; ++edge) {
    text += std::format("\"the \"\"long\"\"\r\nname {}\",{},2\r\n", edge * 7 % count, edge);
  }
  with_threads(GENERATE(1U, 3U), [&] {
    const Network network = network_in(text);
    CHECK(network.graph.edge_count() == count);
    CHECK(network.graph.links().neighbours(39999)[0] == network.find("the \"long\"\nname 39993"));
    CHECK_THROWS_WITH(network_in(text + "a,b,c\r\n"), mentions(":80001:"));
  });
}

TEST_CASE("a formula stays text in CSV, and a number stays a number") {
  const IoFolder folder;
  OutputFile file(folder.path("t.csv"));
  write_table(Table()
                  .add("node", Table::Texts{"=1+1", "-1"})
                  .add("x", Table::Reals{0.5, Table::undefined_real}),
              TableStyle::csv, file);
  file.commit();
  CHECK(folder.get("t.csv") == "node,x\n'=1+1,0.5\n-1,\n");
}

TEST_CASE("a file is replaced only by a complete one, and keeps its links and permissions") {
  namespace fs = std::filesystem;
  const IoFolder folder;
  fs::permissions(folder.put("file", "old"), fs::perms(0640));
  fs::create_symlink("file", folder.path("link"));
  OutputFile(folder.path("link")).write("abandoned");
  CHECK(folder.get("file") == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path("")), {}) == 2);

  OutputFile file(folder.path("link"));
  file.write("new");
  file.commit();
  CHECK(folder.get("file") == "new");
  CHECK(fs::status(folder.path("file")).permissions() == fs::perms(0640));
  CHECK_THROWS_AS(OutputFile(folder.path("missing/file")), OutputError);
  CHECK_THROWS_AS(OutputFile(folder.path("")), OutputError);
  if (fs::exists("/dev/full")) CHECK_THROWS_AS(OutputFile("/dev/full").write("x"), OutputError);
}

}  // namespace
}  // namespace spinodal::test
