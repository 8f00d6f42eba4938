// Pajek networks (.net), and the first network of a project (.paj).
// docs/input.md says why igraph's reader does not serve.
#include <format>

#include "io/readers.hpp"
#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/weights.hpp"

namespace spinodal::io {
namespace {

constexpr std::string_view drawing_words =
    "w c p s a ap l lp lr lphi lc la fos font h1 h2 a1 a2 k1 k2";

class PajekReader {
 public:
  PajekReader(TextStream& stream, const InputOptions& options) : lines_(stream), graph_(options) {}

  DeclaredGraph read() && {
    while (section_ != Section::done && lines_.next()) {
      const std::string_view text = trimmed(lines_.line());
      if (text.starts_with('*')) {
        end_section();
        start_section(text.substr(1));
      } else if (text.empty() || is_comment_mark(text[0]) || section_ == Section::preamble) {
        ++graph_.report().skipped_rows;
      } else {
        read_line(text);
      }
    }
    end_section();
    if (header_line_ == 0) fail(0, "there is no *Vertices line");
    refuse_unlisted_nodes(count_, 2 * graph_.edge_count() + listed_, header_line_);
    for (NameCode number = 1; number <= count_; ++number) {
      const DeclaredGraph::Index index = node(number);
      if (first_mode_ > 0)
        graph_.set_node_attribute(index, "bipartite", {number > first_mode_ ? "1" : "0"});
    }
    return std::move(graph_);
  }

 private:
  enum class Section { preamble, vertices, pairs, lists, matrix, done };

  DeclaredGraph::Index node(NameCode number) {
    return graph_.declare_if_new(std::to_string(number), lines_.number());
  }
  NameCode number(std::string_view word) {
    return node_number_on_line(word, count_, lines_.number());
  }

  /// Pajek ignores the sign of a number in a list.
  static std::string_view without_sign(std::string_view word) {
    return word.substr(word.starts_with('-') ? 1 : 0);
  }

  void start_section(std::string_view text) {
    const std::string word = lower_case(take_word(text));
    directed_ = word.starts_with("arcs");
    const bool starts_other_object =
        is_among(word, "partition vector permutation cluster hierarchy");
    if (header_line_ == 0) {
      // In a project, a partition or a vector has a *Vertices line of its own.
      if (word == "vertices" && !in_other_object_) read_counts(text);
      if (word != "vertices") in_other_object_ = starts_other_object;
    } else if (is_among(word, "arcs edges links")) {
      section_ = Section::pairs;
    } else if (word == "bipartite") {
      // Infomap gives the first node of the second side, and then the edges.
      first_mode_ = number(take_word(text)) - 1;
      section_ = Section::pairs;
    } else if (is_among(word, "arcslist edgeslist")) {
      section_ = Section::lists;
    } else if (word == "matrix") {
      section_ = Section::matrix;
    } else if (starts_other_object || word == "network") {
      section_ = Section::done;
      graph_.report().notes.push_back(
          std::format("the project was read up to line {}", lines_.number()));
    } else {
      fail(lines_.number(), "the section {} is not known here", shown(lines_.line()));
    }
  }

  void read_counts(std::string_view text) {
    header_line_ = lines_.number();
    section_ = Section::vertices;
    count_ = node_count_on_line(take_word(text), header_line_);
    if (const std::string_view word = take_word(text); !word.empty())
      first_mode_ = node_count_on_line(word, header_line_);
    if (first_mode_ > count_) fail(header_line_, "the first mode has more nodes than the network");
  }

  void read_line(std::string_view text) {
    if (section_ == Section::matrix) {
      while (!text.empty()) cells_.push_back(weight_on_line(take_word(text), lines_.number()));
      return;
    }
    const std::string_view opening = take_word(text);
    const NameCode first = number(section_ == Section::lists ? without_sign(opening) : opening);
    if (section_ == Section::vertices) return read_label(first, trimmed(text));
    if (section_ == Section::lists) {
      while (!text.empty()) add_edge(first, number(without_sign(take_word(text))), 1);
      return;
    }
    const NameCode second = number(take_word(text));
    // Drawing attributes, such as "c Blue", may follow the weight or stand in its place.
    const std::string_view third = take_word(text);
    const bool weighted = !third.empty() && (text.empty() || to_number(third) ||
                                             !is_among(lower_case(third), drawing_words));
    if (weighted) graph_.report().weight = "line values";
    add_edge(first, second, weighted ? weight_on_line(third, lines_.number()) : 1);
  }

  void read_label(NameCode vertex, std::string_view text) {
    ++listed_;
    const std::size_t close = text.find('"', 1);
    if (text.starts_with('"') && close == std::string_view::npos)
      fail(lines_.number(), "a quote is not closed");
    const bool quoted = text.starts_with('"');
    const std::string_view label = quoted ? text.substr(1, close - 1) : take_word(text);
    const DeclaredGraph::Index index = node(vertex);
    if (!label.empty()) graph_.set_node_attribute(index, "label", {label, true});
    if (quoted) text.remove_prefix(close + 1);
    for (const std::string_view axis : {"x", "y", "z"}) {
      const std::string_view word = take_word(text);
      if (!graph_.uses_node_key(axis) || !to_number(word)) break;
      graph_.carry_node_attribute(index, axis, {word});
    }
  }

  void add_edge(NameCode from, NameCode to, double weight) {
    if (first_mode_ > 0 && (from > first_mode_) == (to > first_mode_)) {
      fail(lines_.number(), "the nodes {} and {} are of the same mode", from, to);
    }
    const DeclaredGraph::Index source = node(from);
    graph_.add_edge(source, node(to), directed_, weight);
  }

  /// A symmetric matrix is an undirected graph. One of two modes has a row for each node of the
  /// first and a column for each of the second.
  void end_section() {
    if (section_ != Section::matrix) return;
    const std::size_t rows = first_mode_ > 0 ? first_mode_ : count_;
    const std::size_t columns = count_ - first_mode_;
    if (cells_.size() != rows * columns) {
      fail(lines_.number(), "the matrix needs {} cells, but has {}", rows * columns, cells_.size());
    }
    for (std::size_t cell = 0; cell < cells_.size() && first_mode_ == 0; ++cell) {
      directed_ |= cells_[cell] != cells_[cell % columns * columns + cell / columns];
    }
    graph_.report().weight = "cells";
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
      const auto from = static_cast<NameCode>(cell / columns + 1);
      const auto to = static_cast<NameCode>(cell % columns + 1 + first_mode_);
      if (cells_[cell] != 0 && (directed_ || from <= to)) add_edge(from, to, cells_[cell]);
    }
    cells_.clear();
  }

  LineReader lines_;
  DeclaredGraph graph_;
  Section section_ = Section::preamble;
  bool directed_ = false;
  bool in_other_object_ = false;
  std::uint32_t count_ = 0;
  std::uint32_t first_mode_ = 0;
  std::size_t header_line_ = 0;
  std::size_t listed_ = 0;
  std::vector<double> cells_;
};

}  // namespace

DeclaredGraph read_pajek(TextStream& stream, const InputOptions& options) {
  return PajekReader(stream, options).read();
}

}  // namespace spinodal::io
