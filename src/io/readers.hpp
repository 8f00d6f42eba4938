// A reader a format. Each throws BadLine for a bad file and UsageError for an option that does not
// apply to it.
#pragma once

#include "io/draft.hpp"
#include "io/formats/declared_graph.hpp"
#include "io/stream/text_stream.hpp"

namespace spinodal::io {

/// Goes by the content where that is distinctive, and otherwise by the extension. A table, of
/// either kind, is Format::edges.
Format guess_format(const std::string& path, const TextStream& stream);

/// An edge table, NCOL, or a matrix if no format was given and its labels show it to be one.
Draft read_table(TextStream& stream, Format format, const InputOptions& options);

Draft read_matrix(TextStream& stream, const InputOptions& options);
Draft read_matrix_market(TextStream& stream, const InputOptions& options);
Draft read_metis(TextStream& stream, const InputOptions& options);
Draft read_lgl(TextStream& stream, const InputOptions& options);
Draft read_sif(TextStream& stream, const InputOptions& options);

DeclaredGraph read_pajek(TextStream& stream);
DeclaredGraph read_gml(TextStream& stream);
DeclaredGraph read_graphml(TextStream& stream);
DeclaredGraph read_gexf(TextStream& stream);
DeclaredGraph read_dot(TextStream& stream);

/// Whichever of those five reads the format; nothing for any other.
std::optional<DeclaredGraph> read_declared(TextStream& stream, Format format);

/// Adds the nodes that a table lists. Throws InputError.
void read_extra_nodes(const std::string& path, Draft& draft);

}  // namespace spinodal::io
