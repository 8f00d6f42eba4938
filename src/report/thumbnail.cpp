#include "report/thumbnail.hpp"

#include <algorithm>
#include <format>

#include "graph/labels.hpp"
#include "report/colours.hpp"
#include "report/picture.hpp"

namespace spinodal::report {
namespace {

constexpr NodeId most_thumbnail_nodes = 300;

std::string view_box(std::span<const Disc> discs) {
  constexpr double margin = 4;
  double left = discs.front().x;
  double top = discs.front().y;
  double right = left;
  double bottom = top;
  for (const Disc& disc : discs) {
    const double reach = disc.radius + margin;
    left = std::min(left, disc.x - reach);
    right = std::max(right, disc.x + reach);
    top = std::min(top, disc.y - reach);
    bottom = std::max(bottom, disc.y + reach);
  }
  return std::format("{:.0f} {:.0f} {:.0f} {:.0f}", left, top, right - left, bottom - top);
}

std::string link_path(const Picture& picture) {
  std::string path;
  for (const Link& link : picture.links) {
    if (link.weight < 0) continue;
    const Disc& from = picture.discs[link.from];
    const Disc& to = picture.discs[link.to];
    path += std::format("M{:.0f} {:.0f}L{:.0f} {:.0f}", from.x, from.y, to.x, to.y);
  }
  return path;
}

}  // namespace

std::string thumbnail(const Graph& graph, std::span<const Label> partition) {
  if (partition.empty()) return "<svg/>";
  const Partition groups = number_by_size(partition);
  const bool draws_nodes = graph.node_count() <= most_thumbnail_nodes;
  const Picture picture =
      draws_nodes ? draw_nodes(graph.links(), groups) : draw_blocks(graph.links(), groups);
  const std::vector<std::string> colours = distinct_colours(picture.discs.size());
  std::string svg = std::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="420" height="260" viewBox="{}" role="img" )"
      R"(aria-label="The graph by community"><path d="{}" stroke="#9aa3b0" opacity="0.5"/>)",
      view_box(picture.discs), link_path(picture));
  for (std::size_t index = 0; index < picture.discs.size(); ++index) {
    const Disc& disc = picture.discs[index];
    svg += std::format(R"(<circle cx="{:.0f}" cy="{:.0f}" r="{:.1f}" fill="{}"/>)", disc.x, disc.y,
                       disc.radius, colours[draws_nodes ? groups[index] : index]);
  }
  return svg + "</svg>";
}

}  // namespace spinodal::report
