// UCINET's DL language. Every form of its data stands for a matrix, so a graph of one mode is
// directed unless that matrix is symmetric.
#include "io/formats/ucinet_header.hpp"
#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/symmetry.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

/// Edges join places in the rows and columns, counted from 0, until the labels are all known.
class DlReader {
 public:
  explicit DlReader(TextStream& stream)
      : lines_(stream), header_(read_dl_header(lines_)), rest_(header_.first_data) {}

  ListedGraph read(const InputOptions& options) && {
    using enum DlHeader::Form;
    for (std::size_t axis = 0; axis < mode_count(); ++axis) {
      for (const std::string& label : header_.labels[axis]) add_label(axis, label);
    }
    const bool is_half = header_.form == upper_half || header_.form == lower_half;
    is_half || header_.form == full_matrix ? read_cells() : read_lists();
    std::optional<GraphKind> kind;
    if (header_.two_modes) {
      kind = GraphKind::bipartite;
    } else if (is_half) {
      if (options.bipartite)
        throw UsageError("--bipartite does not apply: the file declares a symmetric matrix");
      kind = GraphKind::undirected;
    } else {
      kind = kind_of_square_matrix(listed_, options);
    }
    listed_.settle_kind(kind, options);
    listed_.report.format = Format::dl;
    name_nodes();
    return std::move(listed_);
  }

 private:
  /// UCINET does not tell labels apart by case. A node keeps its first spelling.
  struct Labels {
    TextTable folded;
    TextList spellings;
  };

  [[nodiscard]] std::size_t mode_count() const { return header_.two_modes ? 2 : 1; }
  Labels& labels_of(std::size_t axis) { return labels_[header_.two_modes ? axis : 0]; }

  std::optional<std::string_view> word_in_line() { return take_dl_word(rest_, lines_.number()); }
  bool next_line() {
    if (!lines_.next()) return false;
    rest_ = lines_.line();
    return true;
  }
  std::optional<std::string_view> next_word() {
    do {
      if (const auto word = word_in_line()) return word;
    } while (next_line());
    return std::nullopt;
  }
  std::string_view required(std::optional<std::string_view> word) const {
    if (!word) fail(lines_.number(), "the data end before the header's counts are met");
    return *word;
  }

  void add_label(std::size_t axis, std::string_view label) {
    const std::size_t count = labels_of(axis).spellings.size();
    if (labelled_place(axis, label) != count)
      fail(lines_.number(), "the label {} occurs twice", shown(label));
  }

  NodeId labelled_place(std::size_t axis, std::string_view label) {
    if (label.empty()) fail(lines_.number(), "a label is empty");
    const NodeId place = labels_of(axis).folded.add(lower_case(label));
    if (place == labels_of(axis).spellings.size()) labels_of(axis).spellings.push_back(label);
    if (place >= header_.sizes[axis])
      fail(lines_.number(), "{} is one label more than the {} that the header counts", shown(label),
           header_.sizes[axis]);
    return place;
  }

  NodeId place_of(std::size_t axis, std::string_view word) {
    if (header_.embedded[axis]) return labelled_place(axis, word);
    return node_number_on_line(word, header_.sizes[axis], lines_.number()) - 1;
  }

  /// The cells may wrap over lines in any way.
  void read_cells() {
    using enum DlHeader::Form;
    const auto [rows, columns] = header_.sizes;
    std::vector<NodeId> column_places;
    while (header_.embedded[1] && column_places.size() < columns)
      column_places.push_back(labelled_place(1, required(next_word())));
    for (NodeId row = 0; row < rows; ++row) {
      const NodeId from = header_.embedded[0] ? labelled_place(0, required(next_word())) : row;
      const NodeId end = header_.form == lower_half ? row + 1 : columns;
      for (NodeId column = header_.form == upper_half ? row : 0; column < end; ++column) {
        if (column == row && !header_.has_diagonal) continue;
        const std::string_view cell = required(next_word());
        const double weight =
            cell == "." || cell == "NA" ? 0 : weight_on_line(cell, lines_.number());
        if (weight != 0)
          listed_.edges.add(from, column_places.empty() ? column : column_places[column], weight);
      }
    }
    if (next_word()) fail(lines_.number(), "there are more cells than the matrix holds");
    listed_.report.weight = "cells";
  }

  void read_lists() {
    NodeId row = 0;
    do {
      const auto first = word_in_line();
      if (!first || first == "!") continue;
      if (header_.form == DlHeader::Form::edge_list) {
        read_pair(*first);
        continue;
      }
      const bool counted = header_.form == DlHeader::Form::counted_node_list;
      if (counted && row == header_.sizes[0])
        fail(lines_.number(), "the header promises only {} rows", row);
      const NodeId from = counted ? row++ : place_of(0, *first);
      const std::size_t before = listed_.edges.from.size();
      while (const auto word = word_in_line()) listed_.edges.add(from, place_of(1, *word));
      if (counted && to_count(*first) != listed_.edges.from.size() - before)
        fail(lines_.number(), "expected {} neighbours", shown(*first));
    } while (next_line());
  }

  void read_pair(std::string_view first) {
    const NodeId from = place_of(0, first);
    const auto second = word_in_line();
    const auto weight = word_in_line();
    if (!second || word_in_line())
      fail(lines_.number(), "expected two nodes and perhaps a weight, found {}",
           shown(lines_.line()));
    if (weight) listed_.report.weight = "column 3";
    const NodeId to = place_of(1, *second);
    listed_.edges.add(from, to, weight ? weight_on_line(*weight, lines_.number()) : 1);
  }

  /// Nodes without labels are numbered from 1. With embedded labels, one that no row mentions has
  /// no name, and is left out.
  void name_nodes() {
    for (std::size_t axis = 0; axis < (listed_.bipartite() ? 2U : 1U); ++axis) {
      const TextList& labels = labels_of(axis).spellings;
      if (labels.size() == 0)
        listed_.add_numbered_nodes(header_.sizes[axis], static_cast<int>(axis), header_.line);
      for (std::size_t place = 0; place < labels.size(); ++place)
        listed_.add_node(listed_.names.code(labels[place]), axis);
    }
    const auto name = [&](NodeId& place, const std::vector<NameCode>& names) {
      if (place >= names.size()) fail(0, "node {} has no label", place + 1);
      place = names[place];
    };
    for (NodeId& place : listed_.edges.from) name(place, listed_.nodes[0]);
    for (NodeId& place : listed_.edges.to) name(place, listed_.nodes[listed_.bipartite() ? 1 : 0]);
  }

  LineReader lines_;
  DlHeader header_;
  std::string_view rest_;
  std::array<Labels, 2> labels_;
  ListedGraph listed_;
};

}  // namespace

ListedGraph read_dl(TextStream& stream, const InputOptions& options) {
  return DlReader(stream).read(options);
}

}  // namespace spinodal::io
