#include "io/stream/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>

#include "io/stream/text.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

using CodePoint = utf8proc_int32_t;

/// Runs of consecutive characters, from the first of each.
constexpr std::array<std::pair<CodePoint, std::string_view>, 21> entity_runs{{
    {'"', "quot"},
    {'&', "amp apos"},
    {'<', "lt"},
    {'>', "gt"},
    {0xA0,
     "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
     "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
     "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc "
     "Iuml "
     "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute "
     "THORN "
     "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
     "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
     "ucirc uuml yacute thorn yuml"},
    {0x152, "OElig oelig"},
    {0x160, "Scaron scaron"},
    {0x178, "Yuml"},
    {0x391,
     "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho"},
    {0x3A3, "Sigma Tau Upsilon Phi Chi Psi Omega"},
    {0x3B1,
     "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
     "sigmaf sigma tau upsilon phi chi psi omega"},
    {0x2013, "ndash mdash"},
    {0x2018, "lsquo rsquo sbquo"},
    {0x201C, "ldquo rdquo bdquo"},
    {0x2020, "dagger Dagger bull"},
    {0x2026, "hellip"},
    {0x2032, "prime Prime"},
    {0x20AC, "euro"},
    {0x2122, "trade"},
    {0x2190, "larr uarr rarr darr harr"},
    {0x2212, "minus"},
}};

std::optional<CodePoint> named_character(std::string_view name) {
  static const auto characters = [] {
    std::map<std::string_view, CodePoint> all;
    for (auto [character, names] : entity_runs) {
      while (!names.empty()) all[take_word(names)] = character++;
    }
    return all;
  }();
  const auto found = characters.find(name);
  return found == characters.end() ? std::nullopt : std::optional(found->second);
}

std::optional<CodePoint> entity_character(std::string_view name) {
  if (!name.starts_with('#')) return named_character(name);
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(hex ? 2 : 1);
  CodePoint character = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data(), end, character, hex ? 16 : 10).ptr != end) return std::nullopt;
  if (character <= 0 || !utf8proc_codepoint_valid(character)) return std::nullopt;
  return character;
}

const utf8proc_uint8_t* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes a character off the text, or else a byte that starts none, for which it returns nothing.
std::optional<CodePoint> take_character(std::string_view& text) {
  CodePoint character = 0;
  const auto size = utf8proc_iterate(unsigned_bytes(text), std::ssize(text), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? std::optional(character) : std::nullopt;
}

void append_character(std::string& out, CodePoint character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  out.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data()));
}

bool is_xml_character(CodePoint character) {
  if (character < ' ') return character == '\t' || character == '\n' || character == '\r';
  return character != 0xFFFE && character != 0xFFFF;
}

}  // namespace

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

bool is_xml_text(std::string_view text) {
  while (!text.empty()) {
    if (!is_xml_character(take_character(text).value_or(0))) return false;
  }
  return true;
}

std::string latin1_to_utf8(std::string_view text) {
  std::string out;
  for (const char byte : text) append_character(out, static_cast<unsigned char>(byte));
  return out;
}

std::string without_case_and_form(std::string_view text) {
  constexpr auto steps = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(unsigned_bytes(text), std::ssize(text), &bytes, steps);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

void append_with_entities(std::string& out, std::string_view text, bool for_xml) {
  constexpr CodePoint replacement = 0xFFFD;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const CodePoint character = take_character(text).value_or(byte);
    if (character == '&') {
      out += "&amp;";
    } else if (character == '"') {
      out += "&quot;";
    } else if (character == '<' || character == '>') {
      out += character == '<' ? "&lt;" : "&gt;";
    } else if (character >= ' ' && character <= '~') {
      out += static_cast<char>(character);
    } else {
      out += "&#";
      append_integer(out, for_xml && !is_xml_character(character) ? replacement : character);
      out += ';';
    }
  }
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
      append_character(out, *character);
    } else {
      out += text[0];
    }
    text.remove_prefix(character ? end + 1 : 1);
  }
  return out;
}

}  // namespace spinodal::io
