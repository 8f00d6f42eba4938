#include "io/layers/spells.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace spinodal::io {
namespace {

class SpellIndex {
 public:
  SpellIndex(std::vector<Spell> spells, const Slicing& slicing)
      : spells_(std::move(spells)), slicing_(slicing) {
    std::ranges::stable_sort(spells_, {}, [&](const Spell& spell) {
      return std::pair(spell.item, *slices(spell).begin());
    });
  }

  /// Earliest first.
  [[nodiscard]] std::span<const Spell> of(std::uint64_t item) const {
    return std::ranges::equal_range(spells_, item, {}, &Spell::item);
  }

  [[nodiscard]] std::ranges::iota_view<LayerId, LayerId> slices(const Spell& spell) const {
    LayerId first = 0;
    auto end = static_cast<LayerId>(slicing_.names.size());
    if (spell.start != no_cell) {
      first = slicing_.of_cells[spell.start] + (spell.excludes_start && slicing_.instants ? 1 : 0);
    }
    if (spell.end != no_cell) {
      end = slicing_.of_cells[spell.end] +
            (spell.excludes_end && slicing_.opens_layer[spell.end] ? 0 : 1);
    }
    return std::views::iota(first, std::max(first, end));
  }

  /// An item without spells always exists.
  [[nodiscard]] bool exists(std::uint64_t item, LayerId slice) const {
    const std::span spells = of(item);
    return spells.empty() || std::ranges::any_of(spells, [&](const Spell& spell) {
             const auto range = slices(spell);
             return *range.begin() <= slice && slice - *range.begin() < range.size();
           });
  }

 private:
  std::vector<Spell> spells_;
  const Slicing& slicing_;
};

/// Instants in one slice add up, as contacts do. Of stretches, the latest counts.
std::map<LayerId, double> weights_by_slice(const SpellIndex& index, std::uint64_t edge,
                                           double weight) {
  std::map<LayerId, double> present;
  std::map<LayerId, double> weighed;
  const auto has_weight = [](const Spell& spell) { return spell.weight.has_value(); };
  const Spell always;
  const std::span<const Spell> spells = index.of(edge);
  for (const Spell& spell : spells.empty() ? std::span(&always, 1) : spells) {
    const bool is_instant = spell.start == spell.end && spell.start != no_cell;
    for (const LayerId slice : index.slices(spell)) {
      double& sum = (spell.weight ? weighed : present)[slice];
      sum = (is_instant ? sum : 0) + spell.weight.value_or(weight);
    }
  }
  if (!spells.empty() && std::ranges::all_of(spells, has_weight)) return weighed;
  for (auto& [slice, sum] : present) {
    if (weighed.contains(slice)) sum = weighed[slice];
  }
  return present;
}

}  // namespace

LayeredEdges edges_in_slices(const EdgeList& edges, const ListedLayers& listed,
                             const Slicing& slicing) {
  const SpellIndex of_nodes(listed.node_spells, slicing);
  const SpellIndex of_edges(listed.edge_spells, slicing);
  LayeredEdges sliced{{.node_count = edges.node_count, .kind = edges.kind, .sides = edges.sides}};
  for (std::size_t edge = 0; edge < edges.from.size(); ++edge) {
    const double usual = edges.weights.empty() ? 1 : edges.weights[edge];
    for (const auto [slice, weight] : weights_by_slice(of_edges, listed.of_edges[edge], usual)) {
      if (!of_nodes.exists(edges.from[edge], slice) || !of_nodes.exists(edges.to[edge], slice))
        continue;
      sliced.edges.add(edges.from[edge], edges.to[edge], weight);
      sliced.layers.push_back(slice);
    }
  }
  for (const Spell& spell : listed.node_spells) {
    for (const LayerId slice : of_nodes.slices(spell)) {
      sliced.copies.emplace_back(static_cast<NodeId>(spell.item), slice);
    }
  }
  return sliced;
}

}  // namespace spinodal::io
