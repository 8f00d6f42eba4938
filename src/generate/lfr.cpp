// The benchmark of Lancichinetti, Fortunato and Radicchi (2008): draw degrees and community sizes,
// seat each node in a community that can hold its inner edges, and wire inside and between.

#include <algorithm>
#include <cmath>
#include <format>

#include "generate/kinds.hpp"
#include "graph/labels.hpp"
#include "tasks/parallel.hpp"
#include "text/numbers.hpp"

namespace spinodal::generators {
namespace {

/// Density proportional to x^-exponent between low and high.
struct PowerLaw {
  double low;
  double high;
  double exponent;

  [[nodiscard]] double quantile(double share) const {
    const double power = 1 - exponent;
    const double span = std::log(high / low);
    if (power == 0) return low * std::exp(share * span);
    return low * std::exp(std::log1p(share * std::expm1(power * span)) / power);
  }

  [[nodiscard]] double mean() const {
    const double span = std::log(high / low);
    const auto integral = [&](double power) {
      return power == 0 ? span : std::expm1(power * span) / power;
    };
    return span == 0 ? low : low * integral(2 - exponent) / integral(1 - exponent);
  }
};

PowerLaw degree_law(const GenerateOptions& options, const Shape& shape) {
  const double usual = std::max(
      shape.degree, std::min({2.5 * shape.degree, shape.degree * shape.degree, shape.nodes / 8.0}));
  PowerLaw law{1, options.max_degree ? *options.max_degree : usual,
               options.degree_exponent.value_or(2)};
  demand(law.exponent >= 0 && law.exponent <= 10, "the degree exponent must be from 0 to 10");
  demand(law.high >= shape.degree && law.high < shape.nodes,
         "the largest degree must be at least the mean degree, and below the number of nodes");
  demand(law.mean() <= shape.degree,
         std::format("degrees from 1 to {} have a mean of at least {:.3g}: raise the degree or "
                     "its exponent, or lower the largest degree",
                     real_text(law.high), law.mean()));
  double upper = law.high;
  for (int step = 0; step < 60; ++step) {
    const PowerLaw middle{(law.low + upper) / 2, law.high, law.exponent};
    (middle.mean() <= shape.degree ? law.low : upper) = middle.low;
  }
  return law;
}

/// Rounds a series of values so that their sum is kept.
class CarriedRounding {
 public:
  NodeId operator()(double value) {
    const double whole = std::floor(value + carry_);
    carry_ += value - whole;
    return static_cast<NodeId>(whole);
  }

 private:
  double carry_ = 0.5;
};

struct StubCounts {
  std::vector<NodeId> inner;
  std::vector<NodeId> outer;
};

/// Node 0 has the highest degree. One draw from each stratum of the law keeps the mean as asked.
StubCounts draw_stub_counts(const PowerLaw& law, const Shape& shape, Random random) {
  StubCounts counts{std::vector<NodeId>(shape.nodes), std::vector<NodeId>(shape.nodes)};
  CarriedRounding round_degree;
  CarriedRounding round_outer;
  for (NodeId node = 0; node < shape.nodes; ++node) {
    const NodeId degree = round_degree(law.quantile(1 - (node + random.uniform()) / shape.nodes));
    counts.outer[node] = std::min(degree, round_outer(shape.mixing * degree));
    counts.inner[node] = degree - counts.outer[node];
  }
  return counts;
}

/// Sizes that add up to the number of nodes, largest first.
std::vector<NodeId> draw_community_sizes(const GenerateOptions& options, const Shape& shape,
                                         double max_degree, Random random) {
  const auto usual_high =
      static_cast<NodeId>(std::min(std::max(2 * max_degree, 50.0), std::ceil(shape.nodes / 2.0)));
  const NodeId high = std::min(
      shape.nodes, options.max_size.value_or(std::max(usual_high, options.min_size.value_or(0))));
  const NodeId low = options.min_size.value_or(
      std::min({high, shape.nodes / 2, std::max(10U, static_cast<NodeId>(shape.degree))}));
  const PowerLaw law{static_cast<double>(low), high + 1.0, options.size_exponent.value_or(1)};
  demand(law.exponent >= 0 && law.exponent <= 10, "the size exponent must be from 0 to 10");
  demand(low >= 1 && low <= high && piece_count(shape.nodes, high) <= shape.nodes / low,
         std::format("communities of {} to {} nodes cannot add up to {}", low, high, shape.nodes));
  const auto divisible = [&](NodeId rest) { return piece_count(rest, high) <= rest / low; };
  std::vector<NodeId> sizes;
  for (NodeId rest = shape.nodes; rest > 0; rest -= sizes.back()) {
    const NodeId largest = std::min(high, rest);
    NodeId size = std::clamp(static_cast<NodeId>(law.quantile(random.uniform())), low, largest);
    while (!divisible(rest - size)) size = size == largest ? low : size + 1;
    sizes.push_back(size);
  }
  std::ranges::sort(sizes, std::greater());
  return sizes;
}

/// Each node takes a random free seat in a community larger than its inner degree, or failing
/// that in the largest one left. Degrees fall from node to node, so the choice only widens.
Partition seat_nodes(const std::vector<NodeId>& inner, const std::vector<NodeId>& sizes,
                     Random random) {
  Partition truth(inner.size());
  std::vector<Label> seats;
  Label opened = 0;
  for (NodeId node = 0; node < inner.size(); ++node) {
    for (; opened < sizes.size() && (seats.empty() || sizes[opened] > inner[node] + 1); ++opened) {
      seats.insert(seats.end(), sizes[opened], opened);
    }
    std::swap(seats[random.below(seats.size())], seats.back());
    truth[node] = seats.back();
    seats.pop_back();
  }
  return truth;
}

std::vector<NodeId> stubs_of(std::span<const NodeId> nodes, const std::vector<NodeId>& counts) {
  std::vector<NodeId> stubs;
  for (const NodeId node : nodes) stubs.insert(stubs.end(), counts[node], node);
  return stubs;
}

/// An odd stub inside a community could never be paired; one more on its last node mends that,
/// and one fewer in the next odd community keeps the mean.
void make_inner_stubs_even(const Members& members, std::vector<NodeId>& inner) {
  bool add = true;
  for (Label community = 0; community < members.label_count(); ++community) {
    std::size_t stubs = 0;
    for (const NodeId node : members.of(community)) stubs += inner[node];
    if (stubs % 2 == 0) continue;
    if (add) ++inner[members.of(community).back()];
    add = !add;
  }
}

}  // namespace

PlantedEdges lfr(const GenerateOptions& options, Random random) {
  const Shape shape(options);
  const PowerLaw degrees = degree_law(options, shape);
  const auto sizes = draw_community_sizes(options, shape, degrees.high, random.stream(0));
  StubCounts counts = draw_stub_counts(degrees, shape, random.stream(1));
  PlantedEdges drawn{std::vector<Pairs>(sizes.size() + 1),
                     seat_nodes(counts.inner, sizes, random.stream(2))};
  const Members members(drawn.truth, static_cast<Label>(sizes.size()));
  make_inner_stubs_even(members, counts.inner);
  parallel_for(drawn.pieces.size(), [&](std::size_t piece) {
    const Random wiring = random.stream(3).stream(piece);
    drawn.pieces[piece] =
        piece == 0 ? wire_stubs(stubs_of(members.all(), counts.outer), drawn.truth, wiring)
                   : wire_stubs(stubs_of(members.of(static_cast<Label>(piece - 1)), counts.inner),
                                {}, wiring);
  });
  double edges = 0;
  for (const Pairs& piece : drawn.pieces) edges += static_cast<double>(piece.size());
  const double wanted = shape.degree * shape.nodes / 2;
  const auto between = static_cast<double>(drawn.pieces[0].size());
  demand(
      edges + 1 >= 0.95 * wanted && std::abs(between - shape.mixing * edges) <= 1 + 0.02 * edges,
      std::format("communities of {} to {} nodes cannot hold degrees up to {} at mixing {}: "
                  "change the community sizes, or lower the degrees",
                  sizes.back(), sizes.front(), real_text(degrees.high), real_text(shape.mixing)));
  return drawn;
}

}  // namespace spinodal::generators
