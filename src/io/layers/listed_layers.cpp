#include "io/layers/listed_layers.hpp"

#include "io/stream/bad_line.hpp"

namespace spinodal::io {

CellIndex ListedLayers::cell(std::string_view text, std::size_t line) {
  if (text.empty()) fail(line, "a layer or time is missing");
  const CellIndex index = cells_.add(text);
  if (index == lines_.size()) lines_.push_back(line);
  return index;
}

void ListedLayers::append(const ListedLayers& later) {
  std::vector<CellIndex> places(later.texts().size());
  for (CellIndex index = 0; index < places.size(); ++index) {
    places[index] = cell(later.texts()[index], later.line(index));
  }
  for (const CellIndex index : later.of_edges) of_edges.push_back(places[index]);
}

}  // namespace spinodal::io
