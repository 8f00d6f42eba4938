#include "io/stream/bytes.hpp"

#include <iconv.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "io/stream/text.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {
namespace {

/// Converts to UTF-8.
class ConvertedSource {
 public:
  ConvertedSource(ByteSource source, const std::string& encoding)
      : source_(std::move(source)), encoding_(encoding), iconv_(open(encoding), iconv_close) {}

  std::size_t operator()(std::span<char> out) {
    while (converted_.size() < out.size() && convert_more()) {
    }
    const std::size_t count = converted_.copy(out.data(), out.size());
    converted_.erase(0, count);
    return count;
  }

 private:
  static iconv_t open(const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw std::runtime_error("the encoding " + shown(encoding) + " is not known");
    }
    return converter;
  }

  bool convert_more() {
    constexpr std::size_t step = 1 << 14;
    const std::size_t left_over = raw_.size();
    raw_.resize(left_over + step);
    raw_.resize(left_over + source_({raw_.data() + left_over, step}));
    if (raw_.empty()) return false;
    std::array<char, 4 * step> text;
    char* in = raw_.data();
    char* out = text.data();
    std::size_t in_left = raw_.size();
    std::size_t out_left = text.size();
    iconv(iconv_.get(), &in, &in_left, &out, &out_left);
    if (in_left == raw_.size()) throw std::runtime_error("the text is not valid " + encoding_);
    converted_.append(text.data(), out);
    raw_.erase(0, raw_.size() - in_left);
    return true;
  }

  ByteSource source_;
  std::string encoding_;
  std::shared_ptr<std::remove_pointer_t<iconv_t>> iconv_;
  std::string raw_;
  std::string converted_;
};

/// The name in an opening such as <?xml version="1.0" encoding="windows-1252"?>, if any.
std::string xml_encoding(std::string_view start) {
  if (!start.starts_with("<?xml")) return {};
  start = start.substr(0, start.find("?>"));
  const std::size_t quote = start.find_first_of("\"'", start.find("encoding"));
  if (quote == std::string_view::npos) return {};
  return lower_case(start.substr(quote + 1, start.find(start[quote], quote + 1) - quote - 1));
}

}  // namespace

ByteSource checksummed(ByteSource source, std::shared_ptr<Checksum> checksum) {
  return [source = std::move(source), checksum = std::move(checksum)](std::span<char> out) {
    const std::size_t count = source(out);
    if (count == 0) return count;
    checksum->crc = static_cast<std::uint32_t>(
        crc32_z(checksum->crc, reinterpret_cast<const Bytef*>(out.data()), count));
    checksum->size += count;
    return count;
  };
}

ByteSource file_bytes(const std::string& path) {
  std::FILE* opened = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (opened == nullptr) throw std::system_error(errno, std::generic_category(), "cannot open");
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* done) {
    if (done != stdin) std::fclose(done);
  });
  return [file](std::span<char> out) {
    if (std::feof(file.get()) != 0) return std::size_t{0};
    const std::size_t count = std::fread(out.data(), 1, out.size(), file.get());
    if (std::ferror(file.get()) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot read");
    }
    return count;
  };
}

void drain(const ByteSource& source) {
  std::array<char, 1 << 14> block;
  while (source(block) > 0) {
  }
}

Checksum file_checksum(const std::string& path) {
  const auto checksum = std::make_shared<Checksum>();
  drain(checksummed(file_bytes(path), checksum));
  return *checksum;
}

std::string peek(ByteSource& source, std::size_t count) {
  std::string start(count, '\0');
  start.resize(source(start));
  source = [held = start, rest = std::move(source)](std::span<char> out) mutable {
    const std::size_t given = held.copy(out.data(), out.size());
    held.erase(0, given);
    return given + rest(out.subspan(given));
  };
  return start;
}

void follow_declared_encoding(ByteSource& source) {
  std::string start = peek(source, 200);
  if (start.starts_with(byte_order_mark)) {
    source(std::span(start).first(byte_order_mark.size()));
  } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    source = ConvertedSource(std::move(source), "UTF-16");
  } else if (const std::string name = xml_encoding(start);
             !name.empty() && !name.starts_with("utf")) {
    // iconv lacks Python's spelling of this one.
    source = ConvertedSource(std::move(source), name == "latin-1" ? "latin1" : name);
  }
}

}  // namespace spinodal::io

void spinodal::Checksum::append(const Checksum& next) {
  crc = static_cast<std::uint32_t>(crc32_combine(crc, next.crc, static_cast<z_off_t>(next.size)));
  size += next.size;
}
