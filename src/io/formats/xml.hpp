// Streams an XML file through Expat, so that memory follows the graph and not the text.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "io/stream/text_stream.hpp"

namespace spinodal::io {

struct XmlElement {
  std::string_view name;  ///< Without its namespace prefix.
  std::size_t line;
  const char** attributes;

  /// Empty for an attribute that is absent.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
};

/// A declared attribute of nodes or edges.
struct XmlKey {
  std::string name;
  bool is_text = false;
};

struct XmlHandlers {
  std::function<void(const XmlElement&)> open;
  /// Gets the element's name, the text since the last tag, and the line.
  std::function<void(std::string_view, std::string_view, std::size_t)> close;
};

/// Throws BadLine for bad XML, another root, deep nesting, or the declaration of an entity.
void read_xml(TextStream& stream, std::string_view root, const XmlHandlers& handlers);

}  // namespace spinodal::io
