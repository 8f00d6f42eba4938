#include "io/formats/xml.hpp"

#include <expat.h>

#include <exception>
#include <memory>

#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

std::string_view without_prefix(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

class XmlSession {
 public:
  XmlSession(std::string_view root, const XmlHandlers& handlers)
      : parser_(XML_ParserCreate("UTF-8"), XML_ParserFree), root_(root), handlers_(handlers) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), guarded<&XmlSession::open>, guarded<&XmlSession::close>);
    XML_SetCharacterDataHandler(parser_.get(), guarded<&XmlSession::add_text>);
    XML_SetEntityDeclHandler(parser_.get(), [](void* session, auto...) {
      guarded<&XmlSession::refuse_entity>(session);
    });
  }
  XmlSession(const XmlSession&) = delete;
  XmlSession& operator=(const XmlSession&) = delete;

  void feed(std::string_view bytes) {
    since_tag_ += bytes.size();
    if (since_tag_ > longest_xml_run)
      fail(line(), "a tag or text is longer than {} MiB", longest_xml_run >> 20);
    const bool last = bytes.empty();
    if (XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), last ? 1 : 0) ==
        XML_STATUS_OK)
      return;
    if (fault_) std::rethrow_exception(fault_);
    const XML_Error error = XML_GetErrorCode(parser_.get());
    if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    fail(line(), "bad XML: {}",
         last && depth_ > 0 ? "the file ends early" : XML_ErrorString(error));
  }

 private:
  /// Exceptions must not pass through Expat, which is C.
  template <auto handler, class... Arguments>
  static void guarded(void* data, Arguments... arguments) {
    auto& session = *static_cast<XmlSession*>(data);
    if (session.fault_) return;
    try {
      (session.*handler)(arguments...);
    } catch (...) {
      session.fault_ = std::current_exception();
      XML_StopParser(session.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::size_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }

  void open(const char* name, const char** attributes) {
    refuse_deep_nesting(++depth_, line());
    if (depth_ == 1 && without_prefix(name) != root_)
      fail(line(), "expected the element <{}>, found {}", root_, shown(name));
    handlers_.open({without_prefix(name), line(), attributes});
    start_text();
  }

  void close(const char* name) {
    --depth_;
    handlers_.close(without_prefix(name), text_, line());
    start_text();
  }

  void start_text() {
    text_.clear();
    since_tag_ = 0;
  }
  void add_text(const char* text, int size) { text_.append(text, static_cast<std::size_t>(size)); }
  void refuse_entity() { fail(line(), "the file declares an entity, which is not allowed"); }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  std::string_view root_;
  const XmlHandlers& handlers_;
  std::exception_ptr fault_;
  std::string text_;
  std::size_t depth_ = 0;
  std::size_t since_tag_ = 0;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (attribute == pair[0]) return pair[1];
  }
  return {};
}

void read_xml(TextStream& stream, std::string_view root, const XmlHandlers& handlers) {
  XmlSession session(root, handlers);
  for (TextBlock block; stream.next_bytes(block);) session.feed(block.text());
  session.feed({});
}

}  // namespace spinodal::io
