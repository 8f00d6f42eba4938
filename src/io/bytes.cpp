#include "io/bytes.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace spinodal::io {
namespace {

class Utf8Converter {
 public:
  Utf8Converter(ByteSource source, const char* encoding)
      : source_(std::move(source)), encoding_(encoding), iconv_(open(encoding), iconv_close) {}

  std::size_t operator()(std::span<char> out) {
    while (converted_.size() < out.size() && convert_more()) {
    }
    const std::size_t count = converted_.copy(out.data(), out.size());
    converted_.erase(0, count);
    return count;
  }

 private:
  static iconv_t open(const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
      throw std::system_error(errno, std::generic_category(), encoding);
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
  using namespace std::string_view_literals;
  constexpr std::array<std::pair<std::string_view, const char*>, 5> marks{
      {{"\xEF\xBB\xBF", nullptr},
       {"\xFF\xFE\0\0"sv, "UTF-32LE"},
       {"\0\0\xFE\xFF"sv, "UTF-32BE"},
       {"\xFF\xFE", "UTF-16LE"},
       {"\xFE\xFF", "UTF-16BE"}}};
  std::string start = peek(source, 4);
  for (const auto& [mark, encoding] : marks) {
    if (!start.starts_with(mark)) continue;
    source({start.data(), mark.size()});
    if (encoding != nullptr) source = Utf8Converter(std::move(source), encoding);
    return true;
  }
  return false;
}

}  // namespace spinodal::io
