// An outcome as Python sees it. Its parts are converted only when they are asked for, which takes
// longer than clustering a small graph.
#pragma once

#include <pybind11/pybind11.h>

#include "frontend/job.hpp"

namespace spinodal::python {

struct Found {
  Outcome outcome;
  /// Whether the nodes are called by their numbers, which tables then give as integers.
  bool numbered = false;
};

/// The columns source, target and perhaps weight.
Table edge_table(const Graph& graph, bool with_weights = false);

/// Adds the class Found.
void bind_results(pybind11::module_& module);

}  // namespace spinodal::python
