#include "io/tables/misreadings.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <format>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

bool opens_bracket_only(std::string_view name) {
  return name.find_first_of("([{") == 0 && name.find_first_of(")]}") == std::string_view::npos;
}

/// pandas writes 2.0 in a column of integers that once had a gap.
bool differ_by_decimal_point(std::string_view plain, std::string_view pointed) {
  return to_count(plain) && pointed.ends_with(".0") && to_number(pointed);
}

}  // namespace

void refuse_look_alikes(const TextTable& names) {
  for (std::size_t index = 0; index < names.texts().size(); ++index) {
    const std::string_view name = names.texts()[index];
    if (name.find(hard_space) == std::string_view::npos) continue;
    const std::string plain = boost::replace_all_copy(std::string(name), hard_space, " ");
    if (names.find(plain) != no_node) {
      fail(0, "the name {} also occurs with a no-break space; spell it one way", shown(plain));
    }
  }
}

void refuse_lopsided_names(SampleRows rows, const Layout& layout) {
  const auto lopsided = [&](const SampleRow& row) {
    const std::string_view from = row[layout.from];
    const std::string_view to = row[layout.to];
    return opens_bracket_only(from) || from.ends_with(':') || to.ends_with(';') ||
           to.ends_with(',') || differ_by_decimal_point(from, to) ||
           differ_by_decimal_point(to, from);
  };
  // The last row of a list may lack its comma.
  if (rows.size() < 2 || layout.from == layout.to ||
      !std::ranges::all_of(rows.first(std::max<std::size_t>(2, rows.size() - 1)), lopsided)) {
    return;
  }
  fail(rows[0].line,
       "the two columns spell names differently, as in {} and {}; remove the stray marks, or "
       "keep them with --columns {},{}{}",
       shown(rows[0][layout.from]), shown(rows[0][layout.to]), layout.from + 1, layout.to + 1,
       layout.weight ? std::format(",{}", *layout.weight + 1) : "");
}

void refuse_opening_counts(const EdgeList& edges, std::size_t line) {
  if (edges.from.empty() || !edges.weights.empty()) return;
  const NameCode nodes = edges.from[0];
  const auto within_count = [&](std::span<const NameCode> ends) {
    return std::ranges::max(ends.subspan(1)) <= nodes;
  };
  if (edges.to[0] == edges.to.size() - 1 && edges.to[0] > nodes && within_count(edges.from) &&
      within_count(edges.to)) {
    fail(line,
         "cannot tell whether this row is an edge or counts {} nodes and {} edges; pass --header "
         "or --no-header",
         nodes, edges.to[0]);
  }
}

}  // namespace spinodal::io
