#include "io/layers/layered_network.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <format>
#include <ranges>

#include "graph/components.hpp"
#include "io/layers/spells.hpp"

namespace spinodal::io {
namespace {

/// So many slices with so few edges are raw times.
constexpr std::size_t many_slices = 100;
constexpr std::size_t few_edges_per_slice = 3;

}  // namespace

LayeredEdges take_layered_edges(ListedGraph& listed, const InputOptions& options,
                                Network& network) {
  ListedLayers cells = std::exchange(listed.layers, std::nullopt).value_or(ListedLayers());
  InputReport& report = network.report;
  Slicing slicing = slice_cells(cells, options, report.notes);
  const auto count = static_cast<LayerId>(slicing.names.size());
  const auto node_of = [&](std::uint64_t item) { return listed.nodes[item % 2][item / 2]; };
  LayeredEdges layered;
  if (cells.has_spells) {
    for (Spell& spell : cells.node_spells) spell.item = node_of(spell.item);
    layered = edges_in_slices(listed.edges, cells, slicing);
  } else {
    for (CellIndex& cell : cells.of_edges) cell = slicing.of_cells[cell];
    layered = {std::move(listed.edges), std::move(cells.of_edges)};
  }
  layered.kind = options.wants_slices() ? LayerKind::slices : LayerKind::layers;
  for (const auto& [item, cell] : cells.copies) {
    if (cell != no_cell) layered.copies.emplace_back(node_of(item), slicing.of_cells[cell]);
    for (LayerId layer = 0; cell == no_cell && layer < count; ++layer) {
      layered.copies.emplace_back(node_of(item), layer);
    }
  }
  if (options.wants_slices() && count >= many_slices &&
      layered.layers.size() < few_edges_per_slice * count) {
    report.notes.emplace_back(
        "most slices have hardly any edges; a wider --window would join them");
  }
  if (const auto note = look_alike_note(NodeNames(slicing.names)))
    report.notes.push_back(boost::replace_last_copy(*note, "different nodes", "different layers"));
  network.layer_names = std::move(slicing.names);
  return layered;
}

void keep_largest_joint_component(LayeredEdges& listed, InputReport& report) {
  const EdgeList& all = listed.edges;
  EdgeList joint{all.node_count};
  for (std::size_t edge = 0; edge < all.from.size(); ++edge) {
    if (all.weights.empty() || all.weights[edge] != 0) joint.add(all.from[edge], all.to[edge]);
  }
  const Pieces pieces = connected_components(Graph(std::move(joint)).links());
  std::vector<NodeId> sizes(pieces.count);
  for (const Label piece : pieces.labels) ++sizes[piece];
  const auto largest = static_cast<Label>(std::ranges::max_element(sizes) - sizes.begin());
  const auto is_dropped = [&](NodeId node) { return pieces.labels[node] != largest; };

  EdgeList kept{.node_count = all.node_count, .kind = all.kind, .sides = all.sides};
  Buffer<LayerId> layers;
  for (std::size_t edge = 0; edge < all.from.size(); ++edge) {
    if (is_dropped(all.from[edge]) || is_dropped(all.to[edge])) continue;
    kept.add(all.from[edge], all.to[edge], all.weights.empty() ? 1 : all.weights[edge]);
    layers.push_back(listed.layers[edge]);
  }
  report.dropped_nodes = all.node_count - sizes[largest];
  report.dropped_edges = all.from.size() - kept.from.size();
  std::erase_if(listed.copies, [&](const auto& copy) { return is_dropped(copy.first); });
  listed.edges = std::move(kept);
  listed.layers = std::move(layers);
}

Buffer<NodeId> name_copies(Network& network) {
  const Layers& layers = *network.graph.layers();
  const NodeNames& nodes = network.node_names = network.names;
  TextList names;
  for (NodeId copy = 0; copy < layers.copy_count(); ++copy) {
    names.push_back(nodes[layers.node_of(copy)]);
  }
  network.names = NodeNames(std::move(names));

  Buffer<NodeId> firsts(nodes.size(), no_node);
  TextList absent;
  for (NodeId node = 0; node < nodes.size(); ++node) {
    if (node < layers.node_count() && !layers.copies_of(node).empty()) {
      firsts[node] = layers.copies_of(node).front();
    } else {
      absent.push_back(nodes[node]);
    }
  }
  if (const std::size_t idle =
          absent.size() - std::min(absent.size(), network.report.dropped_nodes);
      idle > 0) {
    network.report.notes.push_back(
        std::format("nodes left out, since they have no edge in any layer: {}; --nodes puts nodes "
                    "in every layer",
                    idle));
  }
  network.dropped_names = NodeNames(std::move(absent));
  return firsts;
}

}  // namespace spinodal::io
