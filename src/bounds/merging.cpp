// Suppose that nodes u and v are apart. Moving u to v gains g_u, and moving v to u gains g_v. For
// any a, b >= 0,
//
//   a g_u + b g_v >= (a + b) w_uv - sum over other nodes k of |a w_uk - b w_vk|.
//
// If the right side is positive, one of the moves improves the partition. With b = 0 this merges
// leaves, and with a and b inverse to the strengths it merges twins. The test is strict, so it
// holds for every optimum, and all merges of a round can be made at once.
#include "bounds/merging.hpp"

#include <cmath>

#include "bounds/precision.hpp"
#include "graph/components.hpp"
#include "model/hamiltonian.hpp"

namespace spinodal::bounds {
namespace {

class MergeTest {
 public:
  MergeTest(const Part& part, const Pieces& components)
      : part_(part),
        components_(components.labels),
        totals_(community_masses(part.masses, width(), components.labels, components.count)),
        strengths_(part.size()),
        row_(part.size()),
        difference_(width()) {
    for (NodeId node = 0; node < part.size(); ++node) {
      for_each_inner_link(node, [&](NodeId, double link) { strengths_[node] += std::abs(link); });
    }
  }

  /// Calls merge(other) for each neighbour that belongs with the node.
  template <class Merge>
  void for_each_partner(NodeId node, Merge&& merge) {
    for_each_inner_link(node, [&](NodeId other, double link) { row_[other] = link; });
    for_each_inner_link(node, [&](NodeId other, double link) {
      if (link <= 0) return;
      const bool twin_is_tested = node < other && similar_degrees(node, other);
      if (passes(node, other, 0) ||
          (twin_is_tested && passes(node, other, strengths_[node] / strengths_[other]))) {
        merge(other);
      }
    });
    for_each_inner_link(node, [&](NodeId other, double) { row_[other] = 0; });
  }

 private:
  [[nodiscard]] std::size_t width() const { return part_.form.width(); }

  template <class Visit>
  void for_each_inner_link(NodeId node, Visit&& visit) const {
    part_.links.for_each_link(node, [&](NodeId other, double link) {
      if (components_[other] == components_[node]) visit(other, link);
    });
  }

  /// This keeps a hub's row from being read once for each of its neighbours.
  [[nodiscard]] bool similar_degrees(NodeId node, NodeId other) const {
    const std::size_t first = part_.links.degree(node);
    const std::size_t second = part_.links.degree(other);
    return std::max(first, second) <= 2 * std::min(first, second);
  }

  /// With a = 1 and b = ratio.
  bool passes(NodeId node, NodeId other, double ratio) {
    const double link = row_[other];
    const double* const total = &totals_[components_[node] * width()];
    for (std::size_t row = 0; row < width(); ++row) {
      difference_[row] = std::abs(part_.mass(node)[row] - ratio * part_.mass(other)[row]);
    }
    const auto charge = [&](const double* mass) {
      return part_.form.expected(difference_.data(), mass);
    };
    const double magnitude = strengths_[node] + part_.form.expected(part_.mass(node), total) +
                             ratio * part_.form.expected(part_.mass(other), total);
    double margin = (1 + ratio) * (link - part_.expected(node, other)) -
                    (charge(total) - charge(part_.mass(node)) - charge(part_.mass(other))) -
                    rounding_error(part_.size(), 8 * magnitude);
    double unmatched = strengths_[node] - link;
    const Adjacency& links = part_.links;
    for (std::size_t entry = links.offsets[other];
         ratio > 0 && margin > 0 && entry < links.offsets[other + 1]; ++entry) {
      const NodeId third = links.targets[entry];
      if (third == node || components_[third] != components_[node]) continue;
      margin -= std::abs(row_[third] - ratio * links.weight(entry));
      unmatched -= std::abs(row_[third]);
    }
    return margin > std::max(unmatched, 0.0);
  }

  const Part& part_;
  std::span<const Label> components_;
  Buffer<double> totals_;
  std::vector<double> strengths_;  ///< Absolute, and within the component.
  std::vector<double> row_;        ///< The links of the node under test.
  std::vector<double> difference_;
};

}  // namespace

Pieces safe_merges(const Part& part, const Pieces& components) {
  MergeTest test(part, components);
  EdgeList pairs{.node_count = part.size()};
  for (NodeId node = 0; node < part.size(); ++node) {
    test.for_each_partner(node, [&](NodeId other) { pairs.add(node, other); });
  }
  return connected_components(Graph(std::move(pairs)).links());
}

}  // namespace spinodal::bounds
