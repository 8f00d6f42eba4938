#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/draft.hpp"

namespace spinodal::io {

/// The content of a format whose nodes have ids and attributes. Throws BadLine.
class DeclaredGraph {
 public:
  using Index = std::uint32_t;

  /// The node with that id, which need not have been declared yet.
  Index mention(std::string_view id, std::size_t line);
  /// Refuses a second declaration.
  Index declare(std::string_view id, std::size_t line);
  /// For formats in which a mention is enough.
  Index declare_if_new(std::string_view id, std::size_t line);
  /// Keeps a label, a community or a side, and passes over anything else.
  void set_node_attribute(Index index, std::string_view key, std::string_view value);

  void add_edge(Index from, Index to, bool directed, double weight = 1);
  /// Offers an attribute of the edges from `first_edge` on as their weight. Throughout the file,
  /// the key that most plainly means a weight wins.
  void set_edge_attribute(std::size_t first_edge, std::string_view key, std::string_view value,
                          std::size_t line);
  [[nodiscard]] std::size_t edge_count() const { return edges_.from.size(); }
  /// Whether the graph is directed though no edge says so; for GML, which says it once.
  void direct_all_edges() { all_directed_ = true; }

  Draft into_draft(const InputOptions& options) &&;

  /// Calls visit(name, side, community, line) for each node that has a community.
  template <class Visit>
  void for_each_community(Visit visit) const {
    const bool labelled = labels_name_the_nodes(sides_of_nodes(false));
    for (Index index = 0; index < nodes_.size(); ++index) {
      const Node& node = nodes_[index];
      if (node.community == no_node) continue;
      visit(labelled ? texts_[node.label] : ids_.texts()[index],
            node.side < 0 ? std::nullopt : std::optional<int>(node.side), texts_[node.community],
            node.line);
    }
  }

  InputReport report;

 private:
  struct Node {
    std::size_t line = 0;  ///< Of its declaration, or else its first mention.
    Index label = no_node;
    Index community = no_node;
    std::int8_t side = -1;
    std::int8_t type = -1;  ///< igraph's word for a side, which others use for anything.
    bool label_is_name = false;
    bool declared = false;
  };

  [[nodiscard]] std::vector<std::uint8_t> sides_of_nodes(bool demanded) const;
  [[nodiscard]] bool labels_name_the_nodes(const std::vector<std::uint8_t>& sides) const;
  void add_opposite_arcs();

  TextTable ids_;
  TextList texts_;
  std::vector<Node> nodes_;
  EdgeList edges_;
  std::vector<bool> directed_;
  bool all_directed_ = false;
  int weight_rank_ = 0;
  std::set<std::string> numeric_keys_;
  /// By key, a value and its line, which are a fault if the key turns out to be the weight.
  std::map<std::string, std::pair<std::string, std::size_t>, std::less<>> first_non_numbers_;
};

}  // namespace spinodal::io
