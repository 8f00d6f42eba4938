// Small operations on the text of a field.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spinodal::io {

inline constexpr std::string_view hard_space = "\u00A0";
inline constexpr std::string_view byte_order_mark = "\uFEFF";

inline bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}
inline bool is_blank(char byte) {
  return byte == ' ' || byte == '\t';
}

inline char lower_letter(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Without spaces, tabs and line ends at either end.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

std::size_t count_lines(std::string_view text);

/// These take a piece off the front of the text and return it. Words lie between blanks; none is
/// left when the result is empty.
std::string_view take_line(std::string_view& text);
std::string_view take_word(std::string_view& text);
/// The digits come without their leading zeros.
std::string_view take_digits(std::string_view& text);

/// Whether the word is among those of a list such as "from source head".
bool is_among(std::string_view word, std::string_view list);

/// The place of the name in the list, or else of that name in another case.
std::optional<std::size_t> find_name(const std::vector<std::string>& names, std::string_view name);

/// The whole text as a finite number.
std::optional<double> to_number(std::string_view text);
/// Likewise, but also in hexadecimal, as C writes reals that must read back exactly.
std::optional<double> to_real(std::string_view text);
/// Whether the text is empty, or a mark such as NA or NaN that programs write for no number.
bool is_missing_number(std::string_view text);
/// The whole text as an integer that is not negative.
std::optional<std::uint64_t> to_count(std::string_view text);

/// In quotes for a message: cut short, and without control characters.
std::string shown(std::string_view text);
std::string shown(const std::vector<std::string>& texts);

/// Spreadsheets run a cell that starts with =, +, - or @. An apostrophe in front keeps it text, and
/// goes before any apostrophes that are there already, so that it can be taken off again.
bool needs_formula_guard(std::string_view text);
std::string_view without_formula_guard(std::string_view text);

}  // namespace spinodal::io
