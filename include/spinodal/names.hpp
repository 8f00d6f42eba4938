#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <string_view>

#include "spinodal/graph.hpp"

namespace spinodal {

/// Natural order: runs of digits compare as numbers, so n2 comes before n10. Only equal texts tie.
std::strong_ordering natural_order(std::string_view first, std::string_view second);

/// Many short texts in one array.
class TextList {
 public:
  void push_back(std::string_view text);

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {bytes_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }

 private:
  Buffer<char> bytes_;
  Buffer<std::size_t> ends_ = Buffer<std::size_t>(1, 0);
};

/// The name of each node, in natural order. The two sides of a bipartite graph may share a name;
/// side 0 then comes first. Copies share their memory.
class NodeNames {
 public:
  NodeNames() : NodeNames(TextList()) {}
  explicit NodeNames(TextList sorted) : names_(std::make_shared<TextList>(std::move(sorted))) {}

  /// The names 0, 1, 2 and so on.
  static NodeNames numbered(NodeId count);

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(names_->size()); }
  [[nodiscard]] std::string_view operator[](NodeId node) const { return (*names_)[node]; }

  /// The first node of that name, or no_node.
  [[nodiscard]] NodeId find(std::string_view name) const;

 private:
  std::shared_ptr<const TextList> names_;
};

}  // namespace spinodal
