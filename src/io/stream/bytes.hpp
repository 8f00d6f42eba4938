#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

namespace spinodal::io {

/// Fills the span, unless the input ends first, and returns the count. Throws std::runtime_error.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// A file, or standard input for "-".
ByteSource file_bytes(const std::string& path);

/// The next bytes, which the source still yields afterwards.
std::string peek(ByteSource& source, std::size_t count);

/// Drops a byte-order mark, and converts the UTF-16 that it announces to UTF-8. Returns
/// whether there was one.
bool follow_byte_order_mark(ByteSource& source);

}  // namespace spinodal::io
