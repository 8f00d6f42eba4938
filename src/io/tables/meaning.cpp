#include "io/tables/meaning.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "io/tables/column_words.hpp"
#include "io/tables/evidence.hpp"
#include "io/tables/matrix.hpp"
#include "io/tables/misreadings.hpp"
#include "io/tables/other_tables.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

/// Advice that names only the ends would lose the weights.
std::string advice_on_weight(const TableTop& top, ColumnPair ends) {
  std::vector<std::size_t> numeric;
  for (std::size_t column = ends.second + 1; column < usual_width(top.body); ++column) {
    if (is_numeric_column(top.body, column)) numeric.push_back(column);
  }
  const auto is_named = [&](std::size_t column) { return weight_rank(top.header[column]) > 0; };
  if (std::ranges::count_if(numeric, is_named) == 1)
    return std::format(",{}", *std::ranges::find_if(numeric, is_named) + 1);
  return numeric.size() == 1
             ? std::format(" (or --columns {0},{1},{2} if column {2} is the weight)",
                           ends.first + 1, ends.second + 1, numeric[0] + 1)
             : "";
}

[[noreturn]] void refuse_rival_ends(const TableTop& top, ColumnPair usual, ColumnPair rival) {
  fail(top.first_row_line(),
       "cannot tell which two columns hold the nodes, since {0} and {1} have more names in common "
       "than {2} and {3}; take those with --columns {0},{1}{4}, or choose others with "
       "--columns FROM,TO[,WEIGHT]",
       rival.first + 1, rival.second + 1, usual.first + 1, usual.second + 1,
       advice_on_weight(top, rival));
}

[[noreturn]] void refuse_unknown_ends(const TableTop& top) {
  fail(top.first_row_line(),
       "cannot tell which two of {} hold the nodes; choose them with --columns FROM,TO[,WEIGHT]",
       shown(top.names_columns() ? top.header.cells : top.body[0].cells));
}

class LayoutChooser {
 public:
  LayoutChooser(const TableTop& top, char delimiter, const InputOptions& options)
      : top_(top), body_(top.body), options_(options), width_(table_width()) {
    layout_.delimiter = delimiter;
    layout_.first_line = top.first_line;
    layout_.has_header = top.names_columns();
  }

  Layout choose() && {
    for (std::size_t column = 0; column < width_; ++column) {
      const auto filled = [&](const Row& row) { return !row[column].empty(); };
      const bool may_fill_later = body_.empty() || !top_.whole_file;
      if (std::ranges::any_of(body_, filled) || (may_fill_later && !top_.header[column].empty()))
        unused_.push_back(column);
    }
    if (options_.wants_layers()) choose_layer();
    if (options_.columns.empty()) {
      layout_.layer ? choose_ends_beside_layer() : choose_ends();
      if (!options_.bipartite) refuse_kinds_sharing_names(top_, {layout_.from, layout_.to});
    } else {
      take_ends(given_column(options_.columns[0]), given_column(options_.columns[1]));
    }
    choose_direction();
    choose_weight();
    if (layout_.layer && (layout_.layer == layout_.from || layout_.layer == layout_.to ||
                          layout_.layer == layout_.weight)) {
      fail(0, "{} cannot hold both the layers and a node or the weight", shown(layout_.layer_name));
    }
    set_row_lengths();
    for (const std::size_t column : unused_) {
      layout_.others.emplace_back(column, column_name(column));
      const auto note = note_on_unused_layers(column_name(column));
      if (note && !layout_.layer) layout_.notes.push_back(*note);
    }
    if (!unused_.empty()) {
      layout_.notes.push_back("columns not used: " +
                              shown(std::ranges::to<Cells>(std::views::values(layout_.others))));
    }
    return std::move(layout_);
  }

 private:
  /// A header bounds the rows, so that a stray delimiter is never taken for a further column.
  [[nodiscard]] std::size_t table_width() const {
    const std::size_t usual = std::max(usual_width(body_), std::size_t{2});
    const auto is_usual = [&](const Row& row) { return row.cells.size() == usual; };
    const Row& header = top_.header;
    if (!top_.names_columns()) {
      const auto has_weight = [](const Row& row) { return row.cells.size() == 3; };
      return usual == 2 && std::ranges::any_of(body_, has_weight) ? 3 : usual;
    }
    const bool chosen = !options_.columns.empty() && std::ranges::all_of(body_, is_usual) &&
                        std::ranges::none_of(header.cells, weight_rank);
    return std::max({header.cells.size(), chosen ? usual : std::min(usual, header.written_count),
                     std::size_t{2}});
  }

  [[nodiscard]] std::string column_name(std::size_t column) const {
    return top_.header[column].empty() || !top_.names_columns()
               ? std::format("column {}", column + 1)
               : top_.header.cells[column];
  }

  [[nodiscard]] bool is_unnamed(std::size_t column) const {
    return !top_.names_columns() || is_placeholder(top_.header[column]);
  }

  [[nodiscard]] std::size_t given_column(const std::string& wanted) const {
    const Cells& header = top_.header.cells;
    if (const auto number = to_count(wanted); number >= 1U && number <= width_) return *number - 1;
    if (const auto named = find_name(header, wanted); named && *named < width_) return *named;
    if (!header.empty()) {
      fail(top_.header.line, "there is no column {}; the columns are {}", shown(wanted),
           shown(header));
    }
    fail(0, "there is no column {}; the table has no header, and its columns are 1 to {}",
         shown(wanted), width_);
  }

  [[nodiscard]] std::vector<std::size_t> possible_ends() const {
    std::vector<std::size_t> columns = unused_;
    std::erase_if(columns,
                  [&](std::size_t column) { return is_plainly_weight(top_.header[column]); });
    return columns;
  }

  void take_ends(std::size_t from, std::size_t to) {
    layout_.from = from;
    layout_.to = to;
    std::erase(unused_, from);
    std::erase(unused_, to);
  }

  /// Columns such as `start` and `end` may tell when two others were linked.
  void take_named_ends(ColumnPair ends) {
    const auto [from, to] = ends;
    take_ends(from, to);
    std::vector<std::size_t> others = unused_;
    std::erase_if(others, [&](std::size_t column) { return weight_rank(top_.header[column]) > 0; });
    if (others.size() < 2 || !may_name_a_period(top_.header[from], top_.header[to])) return;
    const auto falls = [&](const Row& row) {
      return to_number(row[to]).value_or(HUGE_VAL) < to_number(row[from]);
    };
    if (std::ranges::any_of(body_, falls)) return;
    const bool follow_two_of_a_kind = bare_word(top_.header[from]) == "start" && others[1] < from &&
                                      is_numeric_column(body_, from) &&
                                      share_a_name(body_, {others[0], others[1]});
    if (follow_two_of_a_kind || (look_like_times(body_, from) && look_like_times(body_, to)))
      refuse_unknown_ends(top_);
  }

  /// --window alone takes the one column that holds times, by its name or else by its numbers.
  void choose_layer() {
    std::vector<std::size_t> times = unused_;
    std::erase_if(times, [&](std::size_t column) {
      return top_.names_columns() ? !names_a_time(top_.header[column])
                                  : !look_like_unix_times(numbers_in(body_, column));
    });
    const std::string& given = options_.layer_column();
    if (given.empty() && times.size() != 1) {
      fail(top_.first_row_line(),
           "cannot tell which column holds the times; choose it with --slices COLUMN");
    }
    const std::size_t column = given.empty() ? times[0] : given_column(given);
    layout_.layer = column;
    layout_.layer_name = column_name(column);
    std::erase(unused_, column);
  }

  /// Whoever names a column of layers has a table of edges, so no other kind need be ruled out.
  void choose_ends_beside_layer() {
    if (top_.names_columns() && first_column_numbers_rows()) std::erase(unused_, 0);
    Cells header = top_.header.cells;
    if (layout_.layer < header.size()) header[layout_.layer.value_or(0)] = "layer";
    if (const auto ends = find_end_columns(header)) return take_named_ends({ends->from, ends->to});
    std::vector<std::size_t> candidates = possible_ends();
    if (candidates.size() < 2) {
      fail(top_.first_row_line(), "expected two columns of nodes beside {}",
           shown(layout_.layer_name));
    }
    const ColumnPair ends(candidates[0], candidates[1]);
    const bool has_third = candidates.size() > 2 && weight_rank(top_.header[candidates[2]]) == 0;
    if (has_third) refuse_unlikely_ends(ends, candidates[2]);
    // Contact lists give the class of each end too, and those have more names in common.
    if (is_numeric_column(body_, ends.first) && is_numeric_column(body_, ends.second)) {
      std::erase_if(candidates,
                    [&](std::size_t column) { return !is_numeric_column(body_, column); });
    }
    if (candidates.size() > 2 && !options_.bipartite) {
      if (const auto rival = likelier_ends(body_, ends, candidates))
        refuse_rival_ends(top_, ends, *rival);
    }
    take_ends(ends.first, ends.second);
  }

  [[nodiscard]] bool first_column_numbers_rows() const {
    const auto may_hold_nodes = [&](std::size_t column) {
      return column > 0 && weight_rank(top_.header[column]) == 0;
    };
    if (std::ranges::count_if(unused_, may_hold_nodes) < 2) return false;
    if (top_.names_columns()) return names_row_numbers(top_.header[0]);
    return starts_with_row_numbers(body_, true) && !is_numeric_column(body_, 1) &&
           body_.size() > 2 && !is_numeric_column(body_, 2) && !holds_dictionaries(2);
  }

  void choose_ends() {
    if (first_column_numbers_rows()) std::erase(unused_, 0);
    const Cells& header = top_.header.cells;
    const auto ends = find_end_columns(header);
    if (!ends || !ends->known) {
      if (!options_.format) refuse_lists_in_cells(top_);
      refuse_node_table(top_);
    }
    if (ends) {
      if (!ends->known) refuse_doubtful_twins({ends->from, ends->to});
      return take_named_ends({ends->from, ends->to});
    }
    const auto joined = find_column(header, "name sharedname");
    if (joined && find_column(header, "interaction") && !body_.empty() &&
        body_[0][*joined].contains(") ")) {
      return take_ends(*joined, *joined);
    }
    std::vector<std::size_t> candidates = possible_ends();
    if (candidates.size() < 2 && candidates.size() < unused_.size()) {
      fail(top_.header.line, "expected two columns of nodes among {}", shown(header));
    }
    if (candidates.size() < 2) candidates = {0, 1};
    refuse_points(top_, {candidates[0], candidates[1]});
    if (!top_.names_columns()) refuse_other_kinds_of_row(top_, layout_.delimiter, options_);
    if (candidates.size() > 2) refuse_doubtful_ends(candidates);
    if (!options_.format) refuse_grid_of_numbers(top_, candidates);
    take_ends(candidates[0], candidates[1]);
  }

  /// Columns that are named alike, such as gdp1 and gdp2, may describe the nodes before them, or be
  /// two among the many of a matrix.
  void refuse_doubtful_twins(ColumnPair twins) const {
    const bool follow_two = unused_.size() > 3 && unused_[1] < twins.first;
    if (follow_two && draw_on_same_names(body_, {unused_[0], unused_[1]}))
      refuse_unknown_ends(top_);
    refuse_points(top_, twins);
    if (follow_two && !options_.format) refuse_grid_of_numbers(top_, unused_);
  }

  /// The first two candidates are the ends, unless something speaks for another pair.
  void refuse_doubtful_ends(std::vector<std::size_t> candidates) {
    const ColumnPair ends(candidates[0], candidates[1]);
    const std::size_t third = candidates[2];
    if (weight_rank(top_.header[third]) > 0 || holds_dictionaries(third)) return;
    std::erase_if(candidates,
                  [&](std::size_t column) { return weight_rank(top_.header[column]) > 0; });
    const auto numeric = [&](std::size_t column) { return is_numeric_column(body_, column); };
    if (!options_.bipartite) {
      // The first rows of a sorted list say too little about three columns of small numbers.
      const auto is_small = [&](const Row& row) { return row[ends.second].size() < 9; };
      const bool defer = !top_.whole_file && !top_.names_columns() && width_ == 3 &&
                         numeric(ends.second) && numeric(third) &&
                         std::ranges::all_of(body_, is_small);
      if (defer) {
        layout_.weight_may_be_end =
            4 * distinct_count(body_, third) >= distinct_count(body_, ends.second);
      } else if (const auto rival = likelier_ends(body_, ends, candidates)) {
        refuse_rival_ends(top_, ends, *rival);
      }
    }
    if (!top_.names_columns() && !options_.format && may_number_the_edges(body_)) {
      fail(top_.first_row_line(),
           "cannot tell whether the first column holds nodes or numbers the rows; pass --columns "
           "1,2,3 if it holds nodes, or else --columns 2,3{}",
           advice_on_weight(top_, {1, 2}));
    }
    refuse_unlikely_ends(ends, third);
  }

  /// By what the two are called, and by what they hold beside a third column.
  void refuse_unlikely_ends(ColumnPair ends, std::size_t third) const {
    const auto numeric = [&](std::size_t column) { return is_numeric_column(body_, column); };
    const auto holds_times = [&](std::size_t column) {
      return look_like_unix_times(numbers_in(body_, column));
    };
    const auto names_no_node = [&](std::size_t column) {
      return names_a_time(top_.header[column]) || note_on_unused_layers(top_.header[column]);
    };
    // Nothing prefers the first two of three columns of text that have no name in common.
    const bool three_of_text = top_.names_columns() && !options_.bipartite && !is_unnamed(third) &&
                               body_.size() >= rows_beyond_chance && !numeric(ends.first) &&
                               !numeric(third) && !share_a_name(body_, ends) &&
                               !names_two_kinds(top_.header[ends.first], top_.header[ends.second]);
    if (names_no_node(ends.first) || names_no_node(ends.second) ||
        (holds_times(ends.first) && !holds_times(ends.second)) || three_of_text ||
        (numeric(ends.first) && !numeric(ends.second) && !numeric(third))) {
      refuse_unknown_ends(top_);
    }
  }

  /// Gephi calls the column Type, which others use for anything.
  void choose_direction() {
    for (const std::size_t column : unused_) {
      const std::string word = bare_word(top_.header[column]);
      const bool is_flag = is_among(word, "directed isdirected");
      if (!is_flag && !is_among(word, "type edgetype direction")) continue;
      const auto declares = [&](const Row& row) {
        return is_flag ? declares_arc(row[column]).has_value()
                       : is_among(lower_case(row[column]), "directed undirected mutual");
      };
      // Among kinds of edge such as "acted" and "wrote", some rows may be "directed" too.
      const auto filled =
          std::ranges::count_if(body_, [&](const Row& row) { return !row[column].empty(); });
      if (4 * std::ranges::count_if(body_, declares) <= 3 * filled) continue;
      layout_.direction = column;
      std::erase(unused_, *layout_.direction);
      return;
    }
  }

  [[nodiscard]] bool holds_dictionaries(std::size_t column) const {
    return !body_.empty() && body_[0][column].starts_with('{') && body_[0][column].ends_with('}');
  }

  void take_weight(std::size_t column, std::string name) {
    layout_.weight = column;
    layout_.weight_name = std::move(name);
    std::erase(unused_, column);
  }

  [[nodiscard]] std::string given_weight() const {
    return options_.columns.size() == 3 ? options_.columns[2] : options_.weight;
  }

  [[noreturn]] void refuse_doubtful_weight(const Cells& names, std::string_view choice) const {
    fail(top_.first_row_line(),
         "cannot tell whether {}{} is the weight; choose it with --columns {},{},{}, or pass "
         "--unweighted",
         names.size() > 1 ? "one of " : "", shown(names), layout_.from + 1, layout_.to + 1, choice);
  }

  void choose_dictionary_key(std::size_t column) {
    constexpr std::size_t most_keys = 1000;
    Cells keys;
    for (const Row& row : body_) {
      for (const auto& [key, value] : dictionary_entries(row[column])) {
        const bool may_weigh = looks_numeric(value) || is_plainly_weight(key);
        if (may_weigh && keys.size() < most_keys && !std::ranges::contains(keys, key))
          keys.emplace_back(key);
      }
    }
    const InputOptions choice{.unweighted = options_.unweighted,
                              .weight = to_count(given_weight()) ? "" : given_weight()};
    const auto chosen = choose_weight_among(keys, choice, top_.first_row_line());
    const std::string key = chosen ? keys[*chosen] : "weight";
    std::erase_if(keys, names_an_id);
    if (!chosen && !keys.empty() && !options_.unweighted) refuse_doubtful_weight(keys, "WEIGHT");
    take_weight(column, layout_.dictionary_key = key);
  }

  void choose_weight() {
    if (options_.columns.size() == 2 && options_.weight.empty()) return;
    if (unused_.size() == 1 && holds_dictionaries(unused_[0]))
      return choose_dictionary_key(unused_[0]);
    if (!given_weight().empty()) {
      const std::size_t column = given_column(given_weight());
      return take_weight(column, column_name(column));
    }
    const auto name_of = [&](std::size_t column) { return column_name(column); };
    const auto names = std::ranges::to<Cells>(unused_ | std::views::transform(name_of));
    if (const auto named = choose_weight_among(names, options_, top_.header.line))
      return take_weight(unused_[*named], names[*named]);

    std::size_t third = std::max(layout_.from, layout_.to) + 1;
    if (third == layout_.layer) ++third;
    std::vector<std::size_t> numeric = unused_;
    std::erase_if(numeric, [&](std::size_t column) {
      if (!is_numeric_column(body_, column)) return true;
      if (!top_.names_columns())
        return column > third && look_like_unix_times(numbers_in(body_, column));
      return names_an_id(top_.header[column]) && !(column == third && is_unnamed(column));
    });
    const bool unnamed_third = std::ranges::contains(unused_, third) && is_unnamed(third) &&
                               (!layout_.layer || is_numeric_column(body_, third));
    if (unnamed_third && !top_.names_columns())
      refuse_split_thousands(top_, layout_.delimiter, third);
    if (unnamed_third && (numeric.size() <= 1 || options_.unweighted)) {
      layout_.weight_may_be_time = true;
      layout_.third_is_text = std::ranges::none_of(
          body_, [&](const Row& row) { return row[third].empty() || looks_numeric(row[third]); });
      return take_weight(third, column_name(third));
    }
    if (numeric.empty() || options_.unweighted) return;
    refuse_doubtful_weight(std::ranges::to<Cells>(numeric | std::views::transform(name_of)),
                           numeric.size() == 1 ? std::to_string(numeric[0] + 1) : "WEIGHT");
  }

  void set_row_lengths() {
    if (layout_.weight && top_.names_columns() && top_.header[*layout_.weight + 1].empty())
      refuse_split_thousands(top_, layout_.delimiter, *layout_.weight);
    layout_.most_fields = width_;
    // Spreadsheets leave out the empty cells at the end of a row.
    layout_.fewest_fields = std::max({layout_.from, layout_.to, layout_.weight.value_or(0),
                                      layout_.layer.value_or(0)}) +
                            1;
    // No stray tab is part of a name or a number, so chosen columns may have anything after them.
    if (!top_.names_columns() && !options_.columns.empty() && layout_.delimiter == '\t')
      layout_.most_fields = most_columns;
    if (top_.names_columns() || !options_.columns.empty()) return;
    if (layout_.delimiter == ' ') layout_.fewest_fields = width_;
    // As in NCOL, some rows of a bare list may give a weight and others none.
    if (width_ == 2 && is_blank(layout_.delimiter)) take_weight(2, column_name(2));
    if (width_ <= 3 && layout_.weight == 2U) {
      layout_.fewest_fields = 2;
      layout_.most_fields = 3;
    }
  }

  const TableTop& top_;
  Rows body_;
  const InputOptions& options_;
  std::size_t width_;
  std::vector<std::size_t> unused_;  ///< Columns that hold something, and have no use yet.
  Layout layout_;
};

}  // namespace

bool holds_matrix(const TableHead& head, const InputOptions& options) {
  if (options.format) return options.format == Format::matrix;
  return options.columns.empty() && options.weight.empty() && !options.wants_layers() &&
         shows_a_matrix(head);
}

Layout choose_layout(const TableTop& top, char delimiter, const InputOptions& options) {
  return LayoutChooser(top, delimiter, options).choose();
}

void confirm_layout(const Layout& layout, const TableTop& top, const InputOptions& options,
                    EdgeList& edges, std::vector<std::string>& notes) {
  if (const auto rival = layout.weight_may_be_end ? likelier_ends(edges) : std::nullopt)
    refuse_rival_ends(top, {0, 1}, *rival);
  if (!layout.weight_may_be_time) return;
  const std::string_view likeness = resemblance_to_times(edges);
  if (likeness.empty()) {
    if (!options.unweighted && weights_keep_rising(edges))
      notes.emplace_back("the weights rise down the list; if they are times, pass --unweighted");
    return;
  }
  if (options.unweighted) return edges.weights.clear();
  fail(top.first_row_line(),
       "{0} looks like {1}; pass --unweighted, or take it as the weight with --columns {2},{3},{4}",
       layout.weight_name, likeness, layout.from + 1, layout.to + 1, layout.weight.value_or(0) + 1);
}

}  // namespace spinodal::io
