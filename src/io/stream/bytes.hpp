#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace spinodal {
struct Checksum;
}

namespace spinodal::io {

/// Fills the span, unless the input ends first, and returns the count. Throws std::runtime_error.
using ByteSource = std::function<std::size_t(std::span<char>)>;

/// A file, or standard input for "-".
ByteSource file_bytes(const std::string& path);

/// The next bytes, which the source still yields afterwards.
std::string peek(ByteSource& source, std::size_t count);

/// Adds whatever passes to the checksum.
ByteSource checksummed(ByteSource source, std::shared_ptr<Checksum> checksum);

/// Reads whatever is left.
void drain(const ByteSource& source);

/// Throws std::system_error.
Checksum file_checksum(const std::string& path);

/// Converts to UTF-8 from the encoding that a byte-order mark or an XML declaration gives, and
/// drops the mark.
void follow_declared_encoding(ByteSource& source);

}  // namespace spinodal::io
