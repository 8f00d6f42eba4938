// Links are sorted by sign and direction, and then the class whose weights vary most is cut at its
// mean, again and again. Finer classes keep strengths better, but leave links fewer ways to move.
#include "generate/link_classes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <tuple>

namespace spinodal::generators {
namespace {

double arc_weight(const Adjacency& arcs, NodeId from, NodeId to) {
  const auto row = arcs.neighbours(from);
  const auto place = std::ranges::lower_bound(row, to);
  if (place == row.end() || *place != to) return 0;
  return arcs.weight(arcs.offsets[from] + static_cast<std::size_t>(place - row.begin()));
}

/// Each linked pair once. Of two opposite arcs, the one of greater weight runs forward.
template <class Visit>
void for_each_dyad(const Graph& graph, Visit visit) {
  graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    if (from == to) return;
    double backward = graph.kind() == GraphKind::undirected ? weight : 0;
    if (graph.kind() == GraphKind::directed) backward = arc_weight(graph.arcs(), to, from);
    if (backward == 0 || std::tie(weight, to) > std::tie(backward, from)) {
      visit(Dyad{from, to, weight, backward});
    }
  });
}

ClassifiedLinks by_sign_and_direction(const Graph& graph) {
  const auto key_of = [](const Dyad& dyad) {
    return std::tuple(dyad.forward < 0, dyad.backward < 0, dyad.backward == 0,
                      dyad.forward != dyad.backward);
  };
  std::map<decltype(key_of({})), std::size_t> places;
  for_each_dyad(graph, [&](const Dyad& dyad) { ++places[key_of(dyad)]; });
  ClassifiedLinks links;
  std::size_t total = 0;
  for (auto& [key, place] : places) {
    links.classes.push_back({total, total + place, std::get<3>(key)});
    place = std::exchange(total, total + place);
  }
  links.dyads.resize(total);
  for_each_dyad(graph, [&](const Dyad& dyad) { links.dyads[places[key_of(dyad)]++] = dyad; });
  return links;
}

/// A class is cut in one of its two weights. Square roots keep a heavy tail from taking every cut.
struct ClassCut {
  double Dyad::* weight = &Dyad::forward;
  double mean = 0;
  double squared_deviations = 0;

  [[nodiscard]] double root(const Dyad& dyad) const { return std::sqrt(std::abs(dyad.*weight)); }
};

ClassCut best_cut(std::span<const Dyad> dyads, bool oriented) {
  const auto along = [dyads](double Dyad::* weight) {
    ClassCut cut{weight};
    // Measured from one of the values, equal weights have no deviation at all.
    const double origin = cut.root(dyads.front());
    double sum = 0;
    double squares = 0;
    for (const Dyad& dyad : dyads) {
      const double deviation = cut.root(dyad) - origin;
      sum += deviation;
      squares += deviation * deviation;
    }
    const double shift = sum / static_cast<double>(dyads.size());
    return ClassCut{weight, origin + shift, squares - sum * shift};
  };
  if (!oriented) return along(&Dyad::forward);
  return std::ranges::max(std::array{along(&Dyad::forward), along(&Dyad::backward)}, {},
                          &ClassCut::squared_deviations);
}

}  // namespace

ClassifiedLinks classify_links(const Graph& graph) {
  ClassifiedLinks links = by_sign_and_direction(graph);
  const auto dyads_of = [&](const LinkClass& each) {
    return std::span(links.dyads).subspan(each.begin, each.size());
  };
  std::vector<ClassCut> cuts;
  cuts.reserve(links.classes.size());
  for (const LinkClass& each : links.classes) {
    cuts.push_back(best_cut(dyads_of(each), each.oriented));
  }
  const auto wanted = std::min(ClassifiedLinks::most_classes,
                               static_cast<std::size_t>(std::sqrt(links.dyads.size())));
  while (links.classes.size() < wanted) {
    const auto cut = std::ranges::max_element(cuts, {}, &ClassCut::squared_deviations);
    if (!(cut->squared_deviations > 0)) break;
    LinkClass& lighter = links.classes[static_cast<std::size_t>(cut - cuts.begin())];
    const std::size_t above = std::ranges::partition(dyads_of(lighter), [&](const Dyad& dyad) {
                                return cut->root(dyad) <= cut->mean;
                              }).size();
    if (above == 0 || above == lighter.size()) {
      cut->squared_deviations = 0;  // The weights differ only by rounding.
      continue;
    }
    const LinkClass heavier{lighter.end - above, lighter.end, lighter.oriented};
    lighter.end = heavier.begin;
    *cut = best_cut(dyads_of(lighter), lighter.oriented);
    cuts.push_back(best_cut(dyads_of(heavier), heavier.oriented));
    links.classes.push_back(heavier);
  }
  return links;
}

}  // namespace spinodal::generators
