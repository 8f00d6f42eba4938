#include "io/tables/layout.hpp"

#include <algorithm>
#include <format>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

struct WeightCandidate {
  std::size_t column;
  std::string name;
  bool numeric;
};

/// The one with the plainest name for a weight. Throws if numbers are there but none is clearly it.
std::optional<WeightCandidate> named_weight(const std::vector<WeightCandidate>& candidates,
                                            bool unweighted, std::size_t line) {
  int best = 0;
  for (const auto& candidate : candidates) best = std::max(best, weight_rank(candidate.name));
  Cells rivals;
  std::optional<WeightCandidate> chosen;
  for (const WeightCandidate& candidate : candidates) {
    if (weight_rank(candidate.name) != best) continue;
    if (best == 0 && (!candidate.numeric || names_row_numbers(candidate.name))) continue;
    rivals.push_back(candidate.name);
    chosen = candidate;
  }
  if (best > 0 && rivals.size() == 1) return chosen;
  if (rivals.empty() || unweighted) return std::nullopt;
  fail(line,
       "cannot tell whether {}{} is the weight; choose it with --columns FROM,TO,WEIGHT, "
       "or pass --unweighted",
       rivals.size() > 1 ? "one of " : "", shown(rivals));
}

class LayoutChooser {
 public:
  LayoutChooser(const TableTop& top, char delimiter, const InputOptions& options)
      : top_(top),
        options_(options),
        width_(std::max({top.header.cells.size(), usual_width(top.body), std::size_t{2}})),
        layout_{.delimiter = delimiter, .first_line = top.first_line} {}

  Layout choose() && {
    for (std::size_t column = 0; column < width_; ++column) {
      const auto filled = [&](const SampleRow& row) { return !row[column].empty(); };
      if (std::ranges::any_of(top_.body, filled)) unused_.push_back(column);
    }
    if (options_.columns.empty()) {
      choose_ends();
    } else {
      take_ends(given_column(options_.columns[0]), given_column(options_.columns[1]));
    }
    choose_weight();
    for (const std::size_t column : unused_) layout_.ignored.push_back(column_name(column));
    layout_.lenient_weights = options_.unweighted;
    layout_.most_fields = width_;
    // Spreadsheets leave out the empty cells at the end of a row.
    const bool may_be_short = has_header() || !options_.columns.empty() || layout_.delimiter != ' ';
    const std::size_t last_used = std::max({layout_.from, layout_.to, layout_.weight.value_or(0)});
    layout_.fewest_fields = may_be_short ? last_used + 1 : width_;
    return std::move(layout_);
  }

 private:
  [[nodiscard]] bool has_header() const { return top_.evidence != HeaderEvidence::none; }

  [[nodiscard]] std::string column_name(std::size_t column) const {
    return top_.header[column].empty() ? std::format("column {}", column + 1)
                                       : top_.header.cells[column];
  }

  [[nodiscard]] std::size_t given_column(const std::string& wanted) const {
    const Cells& header = top_.header.cells;
    if (const auto number = to_count(wanted); number >= 1U && number <= width_) return *number - 1;
    auto named = std::ranges::find(header, wanted);
    if (named == header.end()) named = std::ranges::find(header, lower_case(wanted), lower_case);
    if (named != header.end()) return static_cast<std::size_t>(named - header.begin());
    if (has_header()) {
      fail(top_.header.line, "there is no column {}; the columns are {}", shown(wanted),
           shown(header));
    }
    fail(0, "there is no column {}; the file has no header, and its columns are 1 to {}",
         shown(wanted), width_);
  }

  void take_ends(std::size_t from, std::size_t to) {
    layout_.from = from;
    layout_.to = to;
    std::erase(unused_, from);
    std::erase(unused_, to);
  }

  [[nodiscard]] bool first_column_numbers_rows() const {
    const auto may_hold_nodes = [&](std::size_t column) {
      return column > 0 && weight_rank(top_.header[column]) == 0;
    };
    if (std::ranges::count_if(unused_, may_hold_nodes) < 2) return false;
    if (has_header()) return names_row_numbers(top_.header[0]);
    return starts_with_row_numbers(top_.body, true) && !is_numeric_column(top_.body, 1) &&
           top_.body.size() > 2 && !is_numeric_column(top_.body, 2) && !holds_dictionaries(2);
  }

  /// As in "year, buyer, seller", where the second and third columns make the likelier pair.
  void refuse_doubtful_ends(std::span<const std::size_t> ends) const {
    const auto numeric = [&](std::size_t end) { return is_numeric_column(top_.body, ends[end]); };
    if (weight_rank(top_.header[ends[2]]) > 0) return;
    if (names_a_time(top_.header[ends[0]]) || names_a_time(top_.header[ends[1]]) ||
        (numeric(0) && !numeric(1) && !numeric(2))) {
      fail(
          top_.header.line,
          "cannot tell which two of {} hold the nodes; choose them with --columns FROM,TO[,WEIGHT]",
          shown(top_.header.cells));
    }
  }

  void choose_ends() {
    if (first_column_numbers_rows()) std::erase(unused_, 0);
    const Cells& header = top_.header.cells;
    if (const auto ends = find_end_columns(header)) return take_ends(ends->from, ends->to);
    const auto joined = find_column(header, "name sharedname");
    if (joined && find_column(header, "interaction") && !top_.body.empty() &&
        top_.body[0][*joined].find(") ") != std::string_view::npos) {
      return take_ends(*joined, *joined);
    }
    std::vector<std::size_t> ends = unused_;
    std::erase_if(ends, [&](std::size_t column) { return weight_rank(top_.header[column]) == 3; });
    if (ends.size() < 2 && ends.size() < unused_.size()) {
      fail(top_.header.line, "expected two columns of nodes among {}", shown(header));
    }
    if (ends.size() < 2) ends = {0, 1};
    if (ends.size() > 2 && has_header()) refuse_doubtful_ends(ends);
    take_ends(ends[0], ends[1]);
  }

  [[nodiscard]] bool holds_dictionaries(std::size_t column) const {
    return !top_.body.empty() && top_.body[0][column].starts_with('{') &&
           top_.body[0][column].ends_with('}');
  }

  void take_weight(std::size_t column, std::string name) {
    layout_.weight = column;
    layout_.weight_name = std::move(name);
    std::erase(unused_, column);
  }

  void choose_dictionary_key(std::size_t column) {
    std::vector<WeightCandidate> keys;
    for (const SampleRow& row : top_.body) {
      for (const auto& [key, value] : dictionary_entries(row[column])) {
        constexpr std::size_t most_keys = 1000;
        if (keys.size() < most_keys && std::ranges::count(keys, key, &WeightCandidate::name) == 0) {
          keys.push_back({column, std::string(key), looks_numeric(value)});
        }
      }
    }
    if (options_.columns.size() == 3 && !to_count(options_.columns[2])) {
      layout_.dictionary_key = options_.columns[2];
      if (std::ranges::count(keys, layout_.dictionary_key, &WeightCandidate::name) == 0) {
        fail(top_.body[0].line, "no edge has the attribute {}", shown(layout_.dictionary_key));
      }
    } else {
      const auto named = named_weight(keys, options_.unweighted, top_.body[0].line);
      layout_.dictionary_key = named ? named->name : "weight";
    }
    take_weight(column, layout_.dictionary_key);
  }

  void choose_weight() {
    if (options_.columns.size() == 2) return;
    if (unused_.size() == 1 && holds_dictionaries(unused_[0]))
      return choose_dictionary_key(unused_[0]);
    if (options_.columns.size() == 3) {
      const std::size_t column = given_column(options_.columns[2]);
      return take_weight(column, column_name(column));
    }
    std::vector<WeightCandidate> candidates;
    for (const std::size_t column : unused_) {
      candidates.push_back(
          {column, std::string(top_.header[column]), is_numeric_column(top_.body, column)});
    }
    const auto is_named = [](const WeightCandidate& other) { return weight_rank(other.name) > 0; };
    const auto third = std::ranges::find(candidates, std::max(layout_.from, layout_.to) + 1,
                                         &WeightCandidate::column);
    if (third != candidates.end() && is_placeholder(third->name) &&
        std::ranges::none_of(candidates, is_named)) {
      layout_.weight_may_be_time = !options_.unweighted;
      return take_weight(third->column, column_name(third->column));
    }
    if (const auto named = named_weight(candidates, options_.unweighted, top_.header.line)) {
      take_weight(named->column, named->name);
    }
  }

  const TableTop& top_;
  const InputOptions& options_;
  std::size_t width_;
  std::vector<std::size_t> unused_;  ///< Columns that hold something, and have no use yet.
  Layout layout_;
};

}  // namespace

Layout choose_layout(const TableTop& top, char delimiter, const InputOptions& options) {
  return LayoutChooser(top, delimiter, options).choose();
}

}  // namespace spinodal::io
