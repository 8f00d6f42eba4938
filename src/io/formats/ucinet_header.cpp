#include "io/formats/ucinet_header.hpp"

#include <algorithm>

#include "io/listed_graph.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {
namespace {

class DlHeaderReader {
 public:
  explicit DlHeaderReader(LineReader& lines) : lines_(lines) {}

  DlHeader read() && {
    if (take_keyword() != "dl") fail(lines_.number(), "expected the word DL");
    for (std::string word = take_keyword(); word != "data"; word = take_keyword())
      read_phrase(word);
    header_.line = lines_.number();
    header_.first_data = rest_;
    auto& [rows, columns] = header_.labels;
    if (header_.sizes[0] == 0 || header_.sizes[1] == 0)
      fail(header_.line, "expected N, or NR and NC, before the data");
    const bool labels_differ = !rows.empty() && !columns.empty() &&
                               !std::ranges::equal(rows, columns, {}, lower_case, lower_case);
    header_.two_modes |= header_.sizes[0] != header_.sizes[1] || labels_differ;
    if (!header_.two_modes && rows.empty()) rows = columns;
    if (header_.two_modes && (!header_.has_diagonal || header_.form == DlHeader::Form::upper_half ||
                              header_.form == DlHeader::Form::lower_half)) {
      fail(header_.line, "a matrix of two modes has neither halves nor a diagonal");
    }
    return std::move(header_);
  }

 private:
  std::string_view take_raw() {
    for (;;) {
      if (const auto word = take_dl_word(rest_, lines_.number())) return *word;
      if (!lines_.next()) fail(lines_.number(), "the file ends before 'data:'");
      rest_ = lines_.line();
    }
  }

  /// In lower case, and without the colon, to which the next word may cling.
  std::string take_keyword() {
    const std::string_view word = take_raw();
    const std::size_t colon = word.find(':');
    if (colon != std::string_view::npos)
      rest_ = {word.data() + colon + 1, rest_.data() + rest_.size()};
    had_colon_ = colon != std::string_view::npos;
    if (const std::string_view next = trimmed(rest_); !had_colon_ && next.starts_with(':')) {
      rest_ = next.substr(1);
      had_colon_ = true;
    }
    return lower_case(word.substr(0, colon));
  }

  std::uint32_t take_count() {
    const std::string_view word = take_raw();
    return node_count_on_line(word, lines_.number());
  }

  void read_phrase(const std::string& word) {
    if (word == "n") {
      header_.sizes.fill(take_count());
    } else if (word == "nr" || word == "nc") {
      header_.sizes[word == "nr" ? 0 : 1] = take_count();
    } else if (word == "nm" || word == "nl") {
      if (const std::uint32_t count = take_count(); count > 1)
        fail(lines_.number(), "the file holds {} matrices; export the one to cluster", count);
    } else if (word == "format") {
      read_form(take_keyword());
    } else if (word == "diagonal") {
      header_.has_diagonal = take_keyword() != "absent";
    } else if (is_among(word, "labels label")) {
      read_labels(0, 2);
    } else if (is_among(word, "row col column matrix level")) {
      if (!take_keyword().starts_with("label"))
        fail(lines_.number(), "expected 'labels' after {}", shown(word));
      if (is_among(word, "matrix level")) return skip_matrix_label();
      word == "row" ? read_labels(0, 1) : read_labels(1, 2);
    } else if (word == "title") {
      rest_ = {};
    } else {
      fail(lines_.number(), "the phrase {} is not known here", shown(word));
    }
  }

  void skip_matrix_label() {
    if (!had_colon_) return void(take_keyword());
    take_raw();
    rest_ = {};
  }

  void read_form(const std::string& word) {
    using enum DlHeader::Form;
    constexpr std::array<std::pair<std::string_view, DlHeader::Form>, 6> forms{
        {{"fullmatrix fm", full_matrix},
         {"upperhalf uh", upper_half},
         {"lowerhalf lh", lower_half},
         {"edgelist edgelist1 edgelist2 el1 el2", edge_list},
         {"nodelist nodelist1 nodelist2 nl1 nl2", node_list},
         {"nodelist1b nl1b", counted_node_list}}};
    const auto form =
        std::ranges::find_if(forms, [&](const auto& entry) { return is_among(word, entry.first); });
    if (form == forms.end())
      fail(lines_.number(), "the DL format {} is not known here", shown(word));
    header_.form = form->second;
    header_.two_modes = word.ends_with('2');
  }

  /// For the axes from `first` up to `last`.
  void read_labels(std::size_t first, std::size_t last) {
    const bool embedded = !had_colon_;
    if (embedded && take_keyword() != "embedded")
      fail(lines_.number(), "expected 'labels:' or 'labels embedded'");
    std::vector<std::string> labels;
    if (!embedded && header_.sizes[first] == 0)
      fail(lines_.number(), "the labels come before their count");
    while (!embedded && labels.size() < header_.sizes[first]) {
      labels.emplace_back(take_raw());
      if (lower_case(labels.back()) == "data:")
        fail(lines_.number(), "expected {} labels, found {}", header_.sizes[first],
             labels.size() - 1);
    }
    for (std::size_t axis = first; axis < last; ++axis) {
      header_.embedded[axis] |= embedded;
      if (!embedded && labels.size() == header_.sizes[axis]) header_.labels[axis] = labels;
    }
  }

  LineReader& lines_;
  std::string_view rest_;
  bool had_colon_ = false;
  DlHeader header_;
};

}  // namespace

std::optional<std::string_view> take_dl_word(std::string_view& text, std::size_t line) {
  constexpr std::string_view separators = " \t,;=";
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  if (text.empty()) return std::nullopt;
  const bool quoted = text[0] == '"';
  const std::size_t end =
      quoted ? text.find('"', 1) : std::min(text.find_first_of(separators), text.size());
  if (end == std::string_view::npos) fail(line, "a quote is not closed");
  const std::string_view word = quoted ? text.substr(1, end - 1) : text.substr(0, end);
  text.remove_prefix(quoted ? end + 1 : end);
  return word;
}

DlHeader read_dl_header(LineReader& lines) {
  return DlHeaderReader(lines).read();
}

}  // namespace spinodal::io
