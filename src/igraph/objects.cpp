#include "igraph/objects.hpp"

#include <new>
#include <stdexcept>

namespace spinodal::igraph {

void catch_errors(igraph_error_handler_t* handler) {
  igraph_set_error_handler(handler);
  igraph_set_warning_handler(igraph_warning_handler_ignore);
}

void require_success(igraph_error_t code) {
  if (code == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (code != IGRAPH_SUCCESS) throw std::runtime_error(igraph_strerror(code));
}

}  // namespace spinodal::igraph
