#include "io/stream/unicode.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <iterator>
#include <optional>

namespace spinodal::io {
namespace {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;
using NamedEntity = std::pair<utf::code_point, std::string_view>;

constexpr std::array<NamedEntity, 5> named_entities{
    {{'&', "amp"}, {'<', "lt"}, {'>', "gt"}, {'"', "quot"}, {'\'', "apos"}}};

std::optional<utf::code_point> entity_character(std::string_view name) {
  const auto named = std::ranges::find(named_entities, name, &NamedEntity::second);
  if (named != named_entities.end()) return named->first;
  if (!name.starts_with('#')) return std::nullopt;
  const bool hex = name.starts_with("#x");
  name.remove_prefix(hex ? 2 : 1);
  utf::code_point character = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data(), end, character, hex ? 16 : 10).ptr != end) return std::nullopt;
  if (character == 0 || !utf::is_valid_codepoint(character)) return std::nullopt;
  return character;
}

}  // namespace

std::string with_entities(std::string_view text) {
  constexpr utf::code_point replacement = 0xFFFD;
  std::string out;
  for (auto at = text.begin(); at != text.end();) {
    const auto start = at;
    utf::code_point character = Utf8::decode(at, text.end());
    if (character == utf::illegal || character == utf::incomplete) {
      character = static_cast<unsigned char>(*start);
      at = start + 1;
    }
    // XML has no way to spell the other control characters.
    if (character < ' ' && character != '\t' && character != '\n') character = replacement;
    const auto named = std::ranges::find(named_entities, character, &NamedEntity::first);
    if (named != named_entities.end() && character != '\'') {
      out.append("&").append(named->second).append(";");
    } else if (character < ' ' || character > '~') {
      out.append("&#").append(std::to_string(character)).append(";");
    } else {
      out += static_cast<char>(character);
    }
  }
  return out;
}

std::string without_entities(std::string_view text) {
  constexpr std::size_t longest_entity = 10;
  std::string out;
  while (!text.empty()) {
    const std::size_t end =
        text[0] == '&' ? text.substr(0, longest_entity).find(';') : std::string_view::npos;
    const auto character =
        end == std::string_view::npos ? std::nullopt : entity_character(text.substr(1, end - 1));
    if (character) {
      Utf8::encode(*character, std::back_inserter(out));
    } else {
      out += text[0];
    }
    text.remove_prefix(character ? end + 1 : 1);
  }
  return out;
}

}  // namespace spinodal::io
