// The attributes that a graph file gets, and the keys that they go under.
#pragma once

#include <string>
#include <vector>

#include "spinodal/output.hpp"

namespace spinodal::io {

struct GraphFields {
  /// The nodes' names, their sides if the graph has two, and the caller's columns.
  Table own;
  /// A key for each of the input's attributes; empty for one that would repeat one of our own.
  std::vector<std::string> node_keys;
  std::vector<std::string> edge_keys;
  bool weighted = false;
};

/// An attribute of the input whose key is taken, or would change how the file is read, gets the
/// prefix "input_". With `plain_keys`, keys hold only ASCII letters, digits and underscores.
GraphFields graph_fields(const Network& network, const Table& columns, bool plain_keys);

}  // namespace spinodal::io
