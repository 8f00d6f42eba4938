// igraph's C objects with owners, and its error codes as exceptions.
#pragma once

#include <igraph.h>

namespace spinodal::igraph {

/// Makes igraph call the handler and return its errors, where it would abort, and silences its
/// warnings.
void catch_errors(igraph_error_handler_t* handler = igraph_error_handler_ignore);

/// Throws std::bad_alloc, or std::runtime_error, unless the call succeeded.
void require_success(igraph_error_t code);

template <class Object, void (*destroy)(Object*)>
class Owned {
 public:
  template <class... Parameters, class... Arguments>
  explicit Owned(igraph_error_t (*init)(Object*, Parameters...), Arguments... arguments) {
    require_success(init(&object_, static_cast<Parameters>(arguments)...));
  }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(&object_); }

  [[nodiscard]] Object* get() { return &object_; }
  [[nodiscard]] const Object* get() const { return &object_; }
  /// Vectors only.
  template <class Index>
  auto& operator[](Index index) {
    return VECTOR(object_)[index];
  }

 private:
  Object object_{};
};

using OwnedGraph = Owned<igraph_t, igraph_destroy>;
using OwnedReals = Owned<igraph_vector_t, igraph_vector_destroy>;
using OwnedIntegers = Owned<igraph_vector_int_t, igraph_vector_int_destroy>;
using OwnedFlags = Owned<igraph_vector_bool_t, igraph_vector_bool_destroy>;
using OwnedMerges = Owned<igraph_matrix_int_t, igraph_matrix_int_destroy>;

}  // namespace spinodal::igraph
