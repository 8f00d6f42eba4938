// Edge tables that parse, but not as the graph that their author meant. Each check throws BadLine.
#pragma once

#include "io/listed_graph.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/meaning.hpp"

namespace spinodal::io {

inline constexpr std::string_view advice_on_blanks =
    "if names contain blanks, put them in double quotes or separate the columns with tabs";

[[noreturn]] void refuse_doubtful_header(const Row& row);

/// Two names that look the same on screen would be two nodes.
void refuse_hard_spaces(const TextTable& names);

/// An unquoted 1,234 would be the weight 1, and a further column without a name.
void refuse_split_thousands(const TableTop& top, char delimiter, std::size_t weight);

/// R writes the id 100000 as 1e+05 in a column of reals, and pandas as 100000.0.
void refuse_respelled_numbers(const ListedGraph& listed);

/// Among numbered nodes, NA stands for no node.
void refuse_missing_numbers(const ListedGraph& listed);

/// User 7 and movie 7 are two nodes.
void refuse_kinds_sharing_names(const TableTop& top, ColumnPair ends);

/// A header of words that we do not know would be an edge between two names that nothing else has.
void refuse_lone_first_row(const TableTop& top, const EdgeList& edges);

/// A last row such as "Total 12", which alone lacks a weight and starts with a new name.
void refuse_footer(const EdgeList& edges, std::size_t line);

/// In "(1, 2)", "1: 2", "1 2;" or "1,2.0", a node would have another name at each end of an edge.
void refuse_lopsided_names(Rows rows, const Layout& layout, bool has_weights);

/// A first row that counts the nodes and the edges would be an edge itself.
void refuse_opening_counts(const EdgeList& edges, std::size_t line);

}  // namespace spinodal::io
