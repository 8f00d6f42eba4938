#include "spinodal/names.hpp"

#include "io/stream/text.hpp"

namespace spinodal {

std::strong_ordering natural_order(std::string_view first, std::string_view second) {
  std::string_view left = first;
  std::string_view right = second;
  while (!left.empty() && !right.empty()) {
    if (io::is_digit(left[0]) && io::is_digit(right[0])) {
      const std::string_view left_run = io::take_digits(left);
      const std::string_view right_run = io::take_digits(right);
      if (left_run.size() != right_run.size()) return left_run.size() <=> right_run.size();
      if (left_run != right_run) return left_run <=> right_run;
    } else if (left[0] != right[0]) {
      return static_cast<unsigned char>(left[0]) <=> static_cast<unsigned char>(right[0]);
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.size() != right.size() ? left.size() <=> right.size() : first <=> second;
}

void TextList::push_back(std::string_view text) {
  bytes_.insert(bytes_.end(), text.begin(), text.end());
  ends_.push_back(bytes_.size());
}

NodeNames NodeNames::numbered(NodeId count) {
  TextList names;
  for (NodeId node = 0; node < count; ++node) names.push_back(std::to_string(node));
  return NodeNames(std::move(names));
}

NodeId NodeNames::find(std::string_view name) const {
  NodeId low = 0;
  for (NodeId high = size(); low < high;) {
    const NodeId middle = low + (high - low) / 2;
    if (std::is_lt(natural_order((*this)[middle], name))) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < size() && (*this)[low] == name ? low : no_node;
}

}  // namespace spinodal
