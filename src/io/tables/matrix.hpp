#pragma once

#include "io/tables/sample.hpp"

namespace spinodal::io {

/// Whether the labels of the rows and columns agree. Throws BadLine for a table of bare numbers
/// that could be a matrix as well as a list of edges.
bool shows_a_matrix(const Sample& sample);

}  // namespace spinodal::io
