#include "igraph/objects.hpp"

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

namespace spinodal::igraph {
namespace {

/// igraph calls its handler once for each frame that it unwinds; the first call has the cause.
thread_local std::string first_igraph_reason;

void keep_first_reason(const char* reason, const char* /*file*/, int /*line*/,
                       igraph_error_t /*code*/) {
  if (first_igraph_reason.empty()) first_igraph_reason = reason;
  IGRAPH_FINALLY_FREE();
}

}  // namespace

void catch_errors() {
  igraph_set_error_handler(keep_first_reason);
  igraph_set_warning_handler(igraph_warning_handler_ignore);
}

void require_success(igraph_error_t code) {
  const std::string reason = std::exchange(first_igraph_reason, {});
  if (code == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (code != IGRAPH_SUCCESS) {
    throw std::runtime_error(reason.empty() ? igraph_strerror(code) : reason);
  }
}

}  // namespace spinodal::igraph
