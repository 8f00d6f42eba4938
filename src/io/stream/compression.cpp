#include "io/stream/compression.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filter/zstd.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <filesystem>
#include <new>
#include <utility>

#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

namespace streams = boost::iostreams;

constexpr std::streamsize filter_buffer = 1 << 16;

struct SourceDevice {
  using char_type = char;
  using category = streams::source_tag;

  std::streamsize read(char* out, std::streamsize size) const {
    const std::size_t count = source({out, static_cast<std::size_t>(size)});
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }

  ByteSource source;
};

/// Boost's own zstd filter takes a file that is cut short for a whole one.
class ZstdDecoder {
 public:
  using char_type = char;

  bool filter(const char*& in, const char* in_end, char*& out, char* out_end, bool input_ended) {
    if (input_ended && frame_done_ && in == in_end) return false;
    ZSTD_inBuffer input{in, static_cast<std::size_t>(in_end - in), 0};
    ZSTD_outBuffer output{out, static_cast<std::size_t>(out_end - out), 0};
    if (!context_) throw std::bad_alloc();
    const std::size_t result = ZSTD_decompressStream(context_.get(), &output, &input);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result) != 0 || (input_ended && input.pos + output.pos == 0)) {
      throw std::ios_base::failure("zstd");
    }
    in += input.pos;
    out += output.pos;
    frame_done_ = result == 0;
    return true;
  }
  void close() {}

 private:
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool frame_done_ = false;
};

/// A frame, or a skippable frame such as pzstd writes. The latter's mark is "P*M" and a control.
bool opens_zstd(std::string_view start) {
  return start.starts_with("\x28\xB5\x2F\xFD") ||
         (start.size() > 4 && (start[0] & 0xF0) == 0x50 && start.substr(1, 3) == "\x2A\x4D\x18");
}

}  // namespace

Extensions::Extensions(const std::string& path) {
  std::filesystem::path name = lower_case(path);
  if (is_among(name.extension().string(), ".gz .bz2 .xz .zst")) {
    compression = name.extension().string();
    name.replace_extension();
  }
  format = name.extension().string();
}

ByteSource decompressed(ByteSource source) {
  const std::string start = peek(source, 10);
  const auto chain = std::make_shared<streams::filtering_istreambuf>();
  if (start.starts_with("\x1F\x8B")) {
    chain->push(streams::gzip_decompressor(streams::gzip::default_window_bits, filter_buffer));
  } else if (start.starts_with("BZh") && start.ends_with("1AY&SY")) {
    chain->push(streams::bzip2_decompressor(false, filter_buffer));
  } else if (start.starts_with("\xFD\x37zXZ")) {
    chain->push(streams::lzma_decompressor(filter_buffer));
  } else if (opens_zstd(start)) {
    chain->push(streams::symmetric_filter<ZstdDecoder>(filter_buffer));
  } else {
    return source;
  }
  chain->push(SourceDevice{std::move(source)}, filter_buffer);
  return [chain](std::span<char> out) {
    try {
      return static_cast<std::size_t>(chain->sgetn(out.data(), std::ssize(out)));
    } catch (const std::ios_base::failure&) {
      throw std::runtime_error("the compressed data is damaged or cut short");
    }
  };
}

struct Compressor::Chain {
  std::string ready;
  streams::filtering_ostreambuf filters;
};

Compressor::Compressor(std::string_view extension) : chain_(std::make_unique<Chain>()) {
  streams::filtering_ostreambuf& filters = chain_->filters;
  if (extension == ".gz") filters.push(streams::gzip_compressor(streams::gzip::best_speed));
  if (extension == ".bz2") filters.push(streams::bzip2_compressor());
  if (extension == ".xz") filters.push(streams::lzma_compressor(streams::lzma::best_speed));
  if (extension == ".zst") filters.push(streams::zstd_compressor());
  filters.push(streams::back_inserter(chain_->ready));
}

Compressor::~Compressor() = default;

std::string Compressor::write(std::string_view bytes) {
  chain_->filters.sputn(bytes.data(), std::ssize(bytes));
  return std::exchange(chain_->ready, {});
}

std::string Compressor::finish() {
  chain_->filters.reset();
  return std::exchange(chain_->ready, {});
}

}  // namespace spinodal::io
