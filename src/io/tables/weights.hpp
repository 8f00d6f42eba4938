// Weights as tables spell them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/tables/evidence.hpp"

namespace spinodal::io {

/// A number with a decimal point or a decimal comma.
std::optional<double> to_weight(std::string_view text);
inline bool looks_numeric(std::string_view text) {
  return to_weight(text).has_value();
}

/// A weight in a graph format, where only the point is a decimal mark. Throws BadLine.
double weight_on_line(std::string_view text, std::size_t line);

/// Watches the points and commas in a table's weights, since either can also group thousands.
class DecimalMarks {
 public:
  void see(std::string_view weight, std::size_t line);
  /// Takes in what was seen further down the file.
  void merge(const DecimalMarks& later);
  /// Throws BadLine if some weight can be read in two ways.
  void check(char delimiter) const;
  [[nodiscard]] bool saw_comma() const { return comma_.line != 0; }

 private:
  struct Mark {
    std::size_t line = 0;
    std::string example;
    bool surely_decimal = false;
  };
  Mark point_;
  Mark comma_;
  bool saw_plain_integer_ = false;
};

/// The keys and values of a Python dictionary such as {'weight': 3}, without quotes.
std::vector<std::pair<std::string_view, std::string_view>> dictionary_entries(
    std::string_view text);

}  // namespace spinodal::io
