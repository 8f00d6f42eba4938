#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/listed_graph.hpp"

namespace spinodal::io {

/// A value, and whether the file declares it to be text.
struct AttributeValue {
  std::string_view text;
  bool is_text = false;
};

/// The content of a format whose nodes have ids and attributes. Throws BadLine.
class DeclaredGraph {
 public:
  using Index = std::uint32_t;

  /// The options must outlive the graph.
  explicit DeclaredGraph(const InputOptions& options) : options_(&options) {
    if (options.wants_layers()) listed_.layers.emplace();
  }

  /// The node with that id, which need not have been declared yet.
  Index mention(std::string_view id, std::size_t line);
  /// Refuses a second declaration.
  Index declare(std::string_view id, std::size_t line);
  /// For formats in which a mention is enough.
  Index declare_if_new(std::string_view id, std::size_t line);
  [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }

  /// Takes a name, a label or a side from it, and carries it. A later value replaces an earlier.
  void set_node_attribute(Index index, std::string_view key, AttributeValue value);
  /// Only keeps it for the output, if the options ask for that.
  void carry_node_attribute(Index index, std::string_view key, AttributeValue value);
  /// Whether setting the key has any effect, so that idle defaults need not go to every node.
  [[nodiscard]] bool uses_node_key(std::string_view key) const;

  /// An edge whose direction is not given has that of the graph.
  void add_edge(Index from, Index to, std::optional<bool> is_arc, double weight = 1);
  void direct_edges_by_default() { arcs_by_default_ = true; }
  /// For a file that is silent on direction, so that --directed may give it one.
  void leave_direction_open() { may_omit_direction_ = true; }
  [[nodiscard]] std::size_t edge_count() const { return listed_.edges.from.size(); }

  /// Offers an attribute of the last edge as its weight, and carries it. Throughout the file, the
  /// key that the options name wins, or else the one that most plainly means a weight.
  void set_edge_attribute(std::string_view key, AttributeValue value, std::size_t line);
  void carry_edge_attribute(std::size_t edge, std::string_view key, AttributeValue value);
  [[nodiscard]] bool uses_edge_key(std::string_view key) const;
  /// For a key whose values depend on the time. It is then refused as a guess for the weight.
  void mark_as_timed(std::string_view key) { timed_keys_.add(key); }
  /// 0 for a key that cannot be the weight.
  [[nodiscard]] int rank_as_weight(std::string_view key) const;

  /// Layers come from the attribute of edges that the options name, unless a reader calls this.
  /// Its nodes are then indices, and its spells' edges are places in the order of add_edge.
  ListedLayers& use_own_layers();
  [[nodiscard]] bool names_layers(std::string_view key) const;
  /// Of the last edge.
  void set_layer(std::string_view name, std::size_t line);
  void add_copy(Index index, std::string_view layer, std::size_t line);

  [[nodiscard]] const InputOptions& options() const { return *options_; }
  InputReport& report() { return listed_.report; }
  ListedGraph into_listed() &&;

 private:
  struct Node {
    std::size_t line = 0;  ///< Of its declaration, or else its first mention.
    Index label = no_node;
    std::int8_t side = -1;
    std::int8_t type = -1;  ///< igraph's word for a side, which others use for anything.
    bool label_is_name = false;
    bool declared = false;
  };
  struct EdgeKey {
    int rank = 0;
    bool has_numbers = false;
    /// The first value that is no number, which is a fault if the key turns out to be the weight.
    std::string bad_value{};
    std::size_t bad_line = 0;
  };

  void settle_weight();
  void settle_layers();
  [[nodiscard]] std::vector<std::uint8_t> sides_of_nodes(bool demanded) const;
  [[nodiscard]] bool labels_name_the_nodes(const std::vector<std::uint8_t>& sides) const;
  void carry_ids();
  void name_nodes(const std::vector<std::uint8_t>& sides);

  const InputOptions* options_;
  ListedGraph listed_;  ///< Its edges and attributes refer to indices until the nodes are named.
  TextTable ids_;
  TextList labels_;
  std::vector<Node> nodes_;
  std::vector<bool> follows_default_;  ///< For each edge's direction.
  bool arcs_by_default_ = false;
  bool may_omit_direction_ = false;
  bool has_own_layers_ = false;
  TextTable edge_key_names_;
  TextTable timed_keys_;
  std::vector<EdgeKey> edge_keys_;
  Index weight_key_ = no_node;
};

}  // namespace spinodal::io
