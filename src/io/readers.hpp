// A reader a format. Each throws BadLine for a bad file and UsageError for an option that does not
// apply to it.
#pragma once

#include "io/formats/declared_graph.hpp"
#include "io/listed_graph.hpp"
#include "io/stream/text_stream.hpp"

namespace spinodal::io {

/// Throws UsageError for options that contradict each other.
void check_input_options(const InputOptions& options);

/// Goes by the content where that is distinctive, and otherwise by the extension. A table, of
/// either kind, is Format::edges.
Format guess_format(const std::string& path, const TextStream& stream);

/// An edge table, NCOL, or a matrix if no format was given and its labels show it to be one.
ListedGraph read_table(TextStream& stream, Format format, const InputOptions& options);

ListedGraph read_matrix(TextStream& stream, const InputOptions& options);
ListedGraph read_matrix_market(TextStream& stream, const InputOptions& options);
ListedGraph read_metis(TextStream& stream, const InputOptions& options);
ListedGraph read_lgl(TextStream& stream, const InputOptions& options);
ListedGraph read_sif(TextStream& stream, const InputOptions& options);
ListedGraph read_adjacency_list(TextStream& stream, const InputOptions& options);
ListedGraph read_dl(TextStream& stream, const InputOptions& options);

DeclaredGraph read_pajek(TextStream& stream, const InputOptions& options);
DeclaredGraph read_gml(TextStream& stream, const InputOptions& options);
DeclaredGraph read_graphml(TextStream& stream, const InputOptions& options);
DeclaredGraph read_gexf(TextStream& stream, const InputOptions& options);
DeclaredGraph read_dot(TextStream& stream, const InputOptions& options);
DeclaredGraph read_mpx(TextStream& stream, const InputOptions& options);
DeclaredGraph read_gdf(TextStream& stream, const InputOptions& options);
DeclaredGraph read_node_link(TextStream& stream, const InputOptions& options);

/// Whichever of those reads the format; nothing for any other.
std::optional<DeclaredGraph> read_declared(TextStream& stream, Format format,
                                           const InputOptions& options);

/// Adds the nodes that options.nodes_file lists. Throws InputError.
void read_extra_nodes(const InputOptions& options, ListedGraph& listed);

}  // namespace spinodal::io
