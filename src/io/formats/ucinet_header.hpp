// The phrases of UCINET's DL language that come before "data:".
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/stream/text_stream.hpp"

namespace spinodal::io {

/// Takes a word off the text. Blanks, commas, semicolons and = separate words, and double quotes
/// protect them. Throws BadLine.
std::optional<std::string_view> take_dl_word(std::string_view& text, std::size_t line);

/// Arrays have an entry for the rows, and one for the columns.
struct DlHeader {
  enum class Form { full_matrix, upper_half, lower_half, edge_list, node_list, counted_node_list };

  Form form = Form::full_matrix;
  bool two_modes = false;
  bool has_diagonal = true;
  std::array<std::uint32_t, 2> sizes{};
  std::array<std::vector<std::string>, 2> labels{};
  std::array<bool, 2> embedded{};  ///< Whether the labels stand among the data.
  std::size_t line = 0;            ///< Of "data:".
  std::string first_data{};        ///< The rest of that line.
};

/// Throws BadLine.
DlHeader read_dl_header(LineReader& lines);

}  // namespace spinodal::io
