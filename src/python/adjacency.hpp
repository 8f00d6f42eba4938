// networkx's dicts of dicts as a list of edges.
#pragma once

#include <pybind11/pybind11.h>

namespace spinodal::python {

/// Adds the function read_adjacency.
void bind_adjacency(pybind11::module_& module);

}  // namespace spinodal::python
