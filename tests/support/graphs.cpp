#include "support/graphs.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

namespace spinodal::test {

Graph letter_graph(std::string_view edges, GraphKind kind) {
  std::map<char, NodeId> nodes;
  std::vector<std::string> words;
  std::istringstream text{std::string(edges)};
  for (std::string word; text >> word;) {
    for (const char letter : word.substr(0, 2)) nodes[letter] = 0;
    words.push_back(word);
  }
  EdgeList list{.kind = kind};
  for (auto& [letter, node] : nodes) node = list.node_count++;
  if (kind == GraphKind::bipartite) list.sides.resize(list.node_count);
  for (const std::string& word : words) {
    if (word.size() == 1) continue;
    list.add(nodes[word[0]], nodes[word[1]], word.size() > 3 ? std::stod(word.substr(3)) : 1.0);
    if (kind == GraphKind::bipartite) list.sides[nodes[word[1]]] = 1;
  }
  return Graph(std::move(list));
}

std::string spell(const Partition& partition, std::string_view letters) {
  std::map<Label, std::string> by_label;
  for (std::size_t node = 0; node < partition.size(); ++node) {
    by_label[partition[node]] += letters[node];
  }
  std::vector<std::string> groups;
  groups.reserve(by_label.size());
  for (const auto& [label, group] : by_label) groups.push_back(group);
  std::ranges::sort(groups);
  std::string text;
  for (const std::string& group : groups) text += (text.empty() ? "" : "|") + group;
  return text;
}

Partition letter_partition(std::string_view groups) {
  Partition partition;
  Label label = 0;
  for (const char letter : groups) {
    if (letter == '|') {
      ++label;
      continue;
    }
    const auto node = static_cast<std::size_t>(letter - 'a');
    partition.resize(std::max(partition.size(), node + 1), no_label);
    partition[node] = label;
  }
  return partition;
}

Graph random_graph(const RandomGraphShape& shape, Random& random) {
  EdgeList list{.node_count = shape.nodes, .kind = shape.kind};
  const bool bipartite = shape.kind == GraphKind::bipartite;
  for (NodeId node = 0; bipartite && node < shape.nodes; ++node) list.sides.push_back(node % 2);
  for (NodeId from = 0; from < shape.nodes; ++from) {
    for (NodeId to = shape.kind == GraphKind::directed ? 0 : from; to < shape.nodes; ++to) {
      const bool allowed = bipartite ? from % 2 != to % 2 : from != to || shape.loops;
      if (!allowed || random.uniform() >= shape.density) continue;
      const double size = shape.weighted ? 0.1 + 3 * random.uniform() : 1.0;
      list.add(from, to, shape.negative_weights && random.uniform() < 0.35 ? -size : size);
    }
  }
  return Graph(std::move(list));
}

Partition random_partition(NodeId nodes, Label communities, Random& random) {
  Partition partition(nodes);
  for (Label& label : partition) label = random.below(communities);
  return partition;
}

}  // namespace spinodal::test
