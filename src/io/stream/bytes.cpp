#include "io/stream/bytes.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

/// iconv takes the order of bytes from the mark.
class Utf16Source {
 public:
  explicit Utf16Source(ByteSource source) : source_(std::move(source)) {}

  std::size_t operator()(std::span<char> out) {
    while (converted_.size() < out.size() && convert_more()) {
    }
    const std::size_t count = converted_.copy(out.data(), out.size());
    converted_.erase(0, count);
    return count;
  }

 private:
  static iconv_t open() {
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw std::system_error(errno, std::generic_category(), "UTF-16");
    }
    return converter;
  }

  bool convert_more() {
    constexpr std::size_t step = 1 << 14;
    const std::size_t left_over = raw_.size();
    raw_.resize(left_over + step);
    raw_.resize(left_over + source_({raw_.data() + left_over, step}));
    if (raw_.empty()) return false;
    std::array<char, 2 * step> text;
    char* in = raw_.data();
    char* out = text.data();
    std::size_t in_left = raw_.size();
    std::size_t out_left = text.size();
    iconv(iconv_.get(), &in, &in_left, &out, &out_left);
    if (in_left == raw_.size()) throw std::runtime_error("the text is not valid UTF-16");
    converted_.append(text.data(), out);
    raw_.erase(0, raw_.size() - in_left);
    return true;
  }

  ByteSource source_;
  std::shared_ptr<std::remove_pointer_t<iconv_t>> iconv_{open(), iconv_close};
  std::string raw_;
  std::string converted_;
};

}  // namespace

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

bool follow_byte_order_mark(ByteSource& source) {
  std::string start = peek(source, 3);
  if (start == byte_order_mark) return source(start) > 0;
  if (!start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return false;
  source = Utf16Source(std::move(source));
  return true;
}

}  // namespace spinodal::io
