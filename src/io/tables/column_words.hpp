// What the name of a column or attribute says about its use. Case and punctuation do not count.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/tables/head.hpp"

namespace spinodal::io {

/// The letters and digits, in lower case.
std::string bare_word(std::string_view name);

/// The first column whose bare word is in the list, trying the list's words in order.
std::optional<std::size_t> find_column(const Cells& header, std::string_view words);

/// 0 for a name that does not mean a weight; the plainer the meaning, the higher.
int weight_rank(std::string_view name);
bool is_plainly_weight(std::string_view name);

/// The one that the options name, or else the one that most plainly means a weight, if any does.
/// Throws BadLine if two do so equally.
std::optional<std::size_t> choose_weight_among(const Cells& names, const InputOptions& options,
                                               std::size_t line);

/// Names such as V3, which programs give to a column that had none.
bool is_placeholder(std::string_view name);
bool names_row_numbers(std::string_view name);
bool names_an_id(std::string_view name);
bool names_a_time(std::string_view name);
/// Two words that serve for the ends of an edge, and for those of a stretch of time.
bool may_name_a_period(std::string_view from, std::string_view to);
/// For a column such as `layer` that no option chose, since it would be lost unseen.
std::optional<std::string> note_on_unused_layers(std::string_view name);
/// As for user_id and movie_id, which cannot number the same nodes.
bool names_two_kinds(std::string_view first, std::string_view second);

struct EndColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  bool known = false;  ///< As for source and target; gene_a and gene_b only look like a header.
};

std::optional<EndColumns> find_end_columns(const Cells& header);

}  // namespace spinodal::io
