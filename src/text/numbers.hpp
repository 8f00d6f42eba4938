// Numbers as files and messages spell them.
#pragma once

#include <cstdint>
#include <string>

namespace spinodal {

void append_integer(std::string& out, std::int64_t number);

/// The fewest digits that read back as the same number, with an exponent only below 0.0001 and
/// from 1e16 on. std::format's "{}" takes whichever is shorter, and so writes 100000 as 1e+05.
void append_real(std::string& out, double number);
std::string real_text(double number);

}  // namespace spinodal
