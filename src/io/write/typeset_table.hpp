// Tables for documents. Every cell stays text: nothing in it is taken as markup.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace spinodal::io {

/// The heading and then the cells, without control characters. Columns have equal lengths.
using PrintedColumn = std::vector<std::string>;

/// A pipe table, as GitHub and Pandoc read it.
std::string markdown_table(std::span<const PrintedColumn> columns);
/// A `tabular`, which needs no package.
std::string latex_table(std::span<const PrintedColumn> columns);

}  // namespace spinodal::io
