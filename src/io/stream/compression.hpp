// gzip, bzip2, xz and zstd.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/stream/bytes.hpp"

namespace spinodal::io {

/// Two extensions in lower case: ".csv" and ".gz" for "A.CSV.gz". Either may be empty.
struct Extensions {
  explicit Extensions(const std::string& path);

  std::string format;
  std::string compression;
};

/// Goes by the first bytes, and passes plain input through.
ByteSource decompressed(ByteSource source);

class Compressor {
 public:
  /// Takes an Extensions::compression that is not empty.
  explicit Compressor(std::string_view extension);
  ~Compressor();

  /// Each returns the compressed bytes that are ready.
  std::string write(std::string_view bytes);
  std::string finish();

 private:
  struct Chain;
  std::unique_ptr<Chain> chain_;
};

}  // namespace spinodal::io
