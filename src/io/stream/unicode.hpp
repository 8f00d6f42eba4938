// Character entities, as XML, GML and Graphviz spell them.
#pragma once

#include <string>
#include <string_view>

namespace spinodal::io {

/// Plain ASCII without markup. A byte that is not UTF-8 stands for its Latin-1 character.
std::string with_entities(std::string_view text);

/// Replaces numeric entities and the five that XML names, and leaves all else.
std::string without_entities(std::string_view text);

}  // namespace spinodal::io
