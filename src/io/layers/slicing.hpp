// From the cells that name layers or times to layers in their order.
#pragma once

#include <vector>

#include "io/layers/listed_layers.hpp"
#include "spinodal/input.hpp"
#include "spinodal/layers.hpp"

namespace spinodal::io {

struct Slicing {
  TextList names{};  ///< Of the layers. A window has the name of its start.
  std::vector<LayerId> of_cells{};
  std::vector<bool> opens_layer{};  ///< Whether a cell's time is the very start of its layer.
  bool instants = true;             ///< Whether each layer is one time, and no window.
};

/// Throws UsageError unless the text is a width for windows.
void check_window(std::string_view window);

/// Windows without a cell are left out, unless spells may span them. Throws BadLine.
Slicing slice_cells(const ListedLayers& cells, const InputOptions& options,
                    std::vector<std::string>& notes);

}  // namespace spinodal::io
