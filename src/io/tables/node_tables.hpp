#pragma once

#include <optional>
#include <span>
#include <string>

#include "spinodal/input.hpp"

namespace spinodal::io {

/// A row of a table of labels. An empty label is none.
struct LabelledNode {
  std::string name;
  std::optional<int> side;
  std::string label;
};

/// What read_labels makes of a file with these rows. Throws InputError, which blames `source`.
NodeLabels collect_labels(const std::string& source, std::span<const LabelledNode> rows,
                          const Network& network);

}  // namespace spinodal::io
