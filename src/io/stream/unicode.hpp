// Characters beyond ASCII, and the entities that spell them in XML, GML and Graphviz.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace spinodal::io {

inline bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
}
bool is_utf8(std::string_view text);
/// Whether the text is UTF-8 that XML 1.0 can hold, which has no way to spell most controls.
bool is_xml_text(std::string_view text);
std::string latin1_to_utf8(std::string_view text);

/// Unicode's NFKC_Casefold. Text that is not UTF-8 comes back as it is.
std::string without_case_and_form(std::string_view text);

/// Appends plain ASCII without markup. A byte that is not UTF-8 stands for its Latin-1 character.
/// With `for_xml`, what XML cannot hold becomes U+FFFD.
void append_with_entities(std::string& out, std::string_view text, bool for_xml);

/// Replaces numeric entities, and HTML's names for letters and punctuation. Leaves all else.
std::string without_entities(std::string_view text);

}  // namespace spinodal::io
