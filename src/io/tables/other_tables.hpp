// Tables that hold something other than an edge a row. Each check throws BadLine.
#pragma once

#include <span>

#include "io/tables/evidence.hpp"
#include "io/tables/header.hpp"
#include "spinodal/input.hpp"

namespace spinodal::io {

/// Coordinates or measurements are no names of nodes.
void refuse_points(const TableTop& top, ColumnPair ends);

/// Many columns of numbers, none of them named as the ends, are a matrix or a table of features.
void refuse_grid_of_numbers(const TableTop& top, std::span<const std::size_t> columns);

/// Lists of nodes with their labels are often kept beside the list of edges.
void refuse_node_table(const TableTop& top);

/// A node, and all its neighbours in the one cell beside it.
void refuse_lists_in_cells(const TableTop& top);

/// Rows without a header that may be a title, lists of neighbours, or names with blanks in them.
void refuse_other_kinds_of_row(const TableTop& top, char delimiter, const InputOptions& options);

}  // namespace spinodal::io
