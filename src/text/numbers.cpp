#include "text/numbers.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace spinodal {
namespace {

template <class... Arguments>
void append_chars(std::string& out, Arguments... arguments) {
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), arguments...).ptr;
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace

void append_integer(std::string& out, std::int64_t number) {
  append_chars(out, number);
}

void append_real(std::string& out, double number) {
  const double size = std::abs(number);
  // Most weights are whole, and this also writes -0 as 0.
  if (size < 1e16 && number == std::trunc(number)) {
    append_integer(out, static_cast<std::int64_t>(number));
    return;
  }
  const bool plain = size >= 1e-4 && size < 1e16;
  append_chars(out, number, plain ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string real_text(double number) {
  std::string text;
  append_real(text, number);
  return text;
}

}  // namespace spinodal
