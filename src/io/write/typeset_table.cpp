#include "io/write/typeset_table.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <string_view>
#include <utility>

#include "io/stream/text.hpp"
#include "text/join.hpp"

namespace spinodal::io {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// GitHub makes links of bare addresses, so the marks that it goes by are escaped too.
constexpr auto markdown_spellings = std::to_array<Spelling>({
    {"&", "&amp;"},
    {"<", "&lt;"},
    {">", "&gt;"},
    {"\\", "&#92;"},
    {"|", "\\|"},
    {"`", "\\`"},
    {"*", "\\*"},
    {"_", "\\_"},
    {"[", "\\["},
    {"]", "\\]"},
    {"~", "\\~"},
    {"$", "\\$"},
    {"^", "\\^"},
    {"@", "\\@"},
    {"{", "\\{"},
    {"#", "\\#"},
    {"://", "\\://"},
    {"www.", "www\\."},
});

/// A row that began with [ or * would be taken for an argument of the \\ before it. Hyphens,
/// commas and quotes would join into ligatures.
constexpr auto latex_spellings = std::to_array<Spelling>({
    {"\\", "\\textbackslash{}"},
    {"~", "\\textasciitilde{}"},
    {"^", "\\textasciicircum{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"`", "\\textasciigrave{}"},
    {"\"", "\\texttt{\"}"},
    {"{", "\\{"},
    {"}", "\\}"},
    {"$", "\\$"},
    {"&", "\\&"},
    {"#", "\\#"},
    {"%", "\\%"},
    {"_", "\\_"},
    {"[", "{[}"},
    {"*", "{*}"},
    {"--", "-{}-{}"},
    {"''", "'{}'{}"},
    {",,", ",{},{}"},
    {"±", "$\\pm$"},
    {"−", "$-$"},
});

std::string respelled(std::string_view text, std::span<const Spelling> spellings) {
  std::string out;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(
        spellings, [&](const Spelling& spelling) { return text.starts_with(spelling.first); });
    const bool is_plain = found == spellings.end();
    out += is_plain ? text.substr(0, 1) : found->second;
    text.remove_prefix(is_plain ? 1 : found->first.size());
  }
  return out;
}

/// Such a column is set to the right, even if some of its cells are words for a missing number.
bool is_mostly_figures(const PrintedColumn& column) {
  const auto figures = std::ranges::count_if(column, [](std::string_view cell) {
    if (cell.starts_with("−")) return true;
    return to_number(take_word(cell)).has_value();
  });
  return 2 * figures >= std::ssize(column) - 1;
}

std::string typeset_row(std::span<const PrintedColumn> columns, std::size_t row,
                        std::span<const Spelling> spellings, std::string_view separator) {
  std::vector<std::string> cells;
  for (const PrintedColumn& column : columns) cells.push_back(respelled(column[row], spellings));
  return joined(cells, separator);
}

}  // namespace

std::string markdown_table(std::span<const PrintedColumn> columns) {
  const auto line = [&](std::size_t row) {
    return "| " + typeset_row(columns, row, markdown_spellings, " | ") + " |\n";
  };
  std::string text = line(0) + "|";
  for (const PrintedColumn& column : columns)
    text += is_mostly_figures(column) ? " ---: |" : " --- |";
  text += '\n';
  for (std::size_t row = 1; row < columns.front().size(); ++row) text += line(row);
  return text;
}

std::string latex_table(std::span<const PrintedColumn> columns) {
  const auto line = [&](std::size_t row) {
    return typeset_row(columns, row, latex_spellings, " & ") + " \\\\\n";
  };
  std::string text = "\\begin{tabular}{";
  for (const PrintedColumn& column : columns) text += is_mostly_figures(column) ? 'r' : 'l';
  text += "}\n\\hline\n" + line(0) + "\\hline\n";
  for (std::size_t row = 1; row < columns.front().size(); ++row) text += line(row);
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace spinodal::io
