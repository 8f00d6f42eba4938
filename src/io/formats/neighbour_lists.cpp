// Two small formats that name a node and then its neighbours.
#include <algorithm>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {

/// "# node", and below it a line "neighbour [weight]" for each edge.
Draft read_lgl(TextStream& stream, const InputOptions& options) {
  Draft draft;
  draft.report.format = Format::lgl;
  draft.settle_kind(std::nullopt, options);
  for (LineReader lines(stream); lines.next();) {
    std::string_view text = trimmed(lines.line());
    const bool opens_list = text.starts_with('#');
    text.remove_prefix(opens_list ? 1 : 0);
    const std::string_view name = take_word(text);
    const std::string_view weight = take_word(text);
    if (!text.empty() ||
        (opens_list ? name.empty() || !weight.empty() : !name.empty() && draft.nodes[0].empty())) {
      fail(lines.number(), "expected '# node', or below it 'neighbour [weight]'; found {}",
           shown(lines.line()));
    }
    if (opens_list) {
      draft.nodes[0].push_back(draft.names.code(name));
    } else if (name.empty()) {
      ++draft.report.skipped_rows;
    } else {
      if (!weight.empty()) draft.report.weight = "column 2";
      draft.edges.add(draft.nodes[0].back(), draft.names.code(name),
                      weight.empty() ? 1 : weight_on_line(weight, lines.number()));
    }
  }
  return draft;
}

/// Cytoscape's "node kind neighbour...", or a node alone. With tabs, names may hold spaces.
Draft read_sif(TextStream& stream, const InputOptions& options) {
  Draft draft;
  draft.report.format = Format::sif;
  draft.settle_kind(std::nullopt, options);
  const char delimiter = stream.head().find('\t') == std::string_view::npos ? ' ' : '\t';
  draft.report.skipped_rows = for_each_row(stream, delimiter, [&](const RowScanner& row) {
    const auto fields = row.fields();
    if (fields.size() == 2 || std::ranges::count(fields, "") > 0) {
      fail(row.line(), "expected a node, a kind of interaction and neighbours");
    }
    const NameCode node = draft.names.code(fields[0]);
    if (fields.size() == 1) return draft.nodes[0].push_back(node);
    for (const std::string_view other : fields.subspan(2))
      draft.edges.add(node, draft.names.code(other));
  });
  return draft;
}

}  // namespace spinodal::io
