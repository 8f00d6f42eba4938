// Discs repel like charges in a plane, links are springs, and each disc is tied to an anchor. The
// forces fade step by step, except that between discs that touch. Unlike igraph's layouts this
// respects radii, which the graph of communities needs.
#include "report/layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "graph/labels.hpp"

namespace spinodal::report {
namespace {

constexpr int layout_steps = 240;
constexpr double layout_cooling = 0.975;
constexpr double kept_velocity = 0.6;
constexpr double disc_gap = 3;
constexpr double spring_slack = 30;
/// Anchors pull less along x, since pictures are wider than tall.
constexpr double sideways_pull = 0.45;

struct Forces {
  double charge;
  double anchoring;
  double stiffness;
};

struct Body : Disc {
  double anchor_x = 0;
  double anchor_y = 0;
  double speed_x = 0;
  double speed_y = 0;
  double grip = 0;  ///< The weight of its springs.
};

/// Moves the two apart by `amount` times their offset, of which the first takes `share`.
void push_apart(Body& first, Body& second, double amount, double share) {
  const double x = amount * (second.x - first.x);
  const double y = amount * (second.y - first.y);
  first.speed_x -= share * x;
  first.speed_y -= share * y;
  second.speed_x += (1 - share) * x;
  second.speed_y += (1 - share) * y;
}

void repel(std::span<Body> bodies, double charge) {
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    Body& first = bodies[index];
    for (Body& second : bodies.first(index)) {
      const double x = second.x - first.x;
      const double y = second.y - first.y;
      const double square = std::max(x * x + y * y, 1.0);
      const double reach = first.radius + second.radius + disc_gap;
      push_apart(first, second, 2 * charge / square, 0.5);
      if (square >= reach * reach) continue;
      push_apart(first, second, 0.7 * (reach / std::sqrt(square) - 1),
                 second.radius / (first.radius + second.radius));
    }
  }
}

/// A spring is as stiff as its share of the lighter end's grip, so hubs do not crush their
/// neighbours, and the unit of weight does not matter.
void pull(std::span<Body> bodies, std::span<const Link> springs, double stiffness) {
  for (const Link& spring : springs) {
    if (spring.weight <= 0) continue;
    Body& from = bodies[spring.from];
    Body& to = bodies[spring.to];
    const double length = std::max(std::hypot(to.x - from.x, to.y - from.y), 1.0);
    const double strain = (from.radius + to.radius + spring_slack) / length - 1;
    push_apart(from, to, stiffness * strain * spring.weight / std::min(from.grip, to.grip),
               to.grip / (from.grip + to.grip));
  }
}

/// Each disc is anchored where it stands, and starts on a sunflower spiral around that point.
std::vector<Body> starting_bodies(std::span<const Disc> discs, std::span<const Link> springs) {
  std::vector<Body> bodies;
  std::map<std::pair<double, double>, double> filled;
  for (const Disc& disc : discs) {
    double& area = filled[{disc.x, disc.y}];
    area += disc.radius * disc.radius;
    const double distance = 2 * std::sqrt(area);
    const double angle =
        2 * std::numbers::pi * std::numbers::phi * static_cast<double>(bodies.size());
    bodies.push_back(
        {{disc.radius, disc.x + distance * std::cos(angle), disc.y + distance * std::sin(angle)},
         disc.x,
         disc.y});
  }
  for (const Link& spring : springs) {
    for (const NodeId end : {spring.from, spring.to}) {
      bodies[end].grip += std::max(spring.weight, 0.0);
    }
  }
  return bodies;
}

void settle(std::span<Disc> discs, std::span<const Link> springs, const Forces& forces) {
  std::vector<Body> bodies = starting_bodies(discs, springs);
  double heat = 1;
  for (int step = 0; step < layout_steps; ++step, heat *= layout_cooling) {
    repel(bodies, heat * forces.charge);
    pull(bodies, springs, heat * forces.stiffness);
    const double anchoring = heat * forces.anchoring;
    for (Body& body : bodies) {
      body.speed_x += sideways_pull * anchoring * (body.anchor_x - body.x);
      body.speed_y += anchoring * (body.anchor_y - body.y);
      body.x += body.speed_x *= kept_velocity;
      body.y += body.speed_y *= kept_velocity;
    }
  }
  std::ranges::copy(bodies, discs.begin());
}

}  // namespace

void place(std::span<Disc> discs, std::span<const Link> links) {
  settle(discs, links, {.charge = 150, .anchoring = 0.15, .stiffness = 0.6});
}

void place_in_groups(std::span<Disc> discs, std::span<const Link> links,
                     std::span<const Label> groups) {
  constexpr double room_per_disc = 13;
  constexpr double pull_between_groups = 0.08;
  std::vector<Disc> regions(label_bound(groups));
  for (std::size_t index = 0; index < discs.size(); ++index) {
    double& radius = regions[groups[index]].radius;
    radius = std::hypot(radius, std::max(room_per_disc, 1.6 * discs[index].radius));
  }
  std::vector<Link> between;
  std::vector<Link> springs(links.begin(), links.end());
  for (Link& spring : springs) {
    if (groups[spring.from] == groups[spring.to]) continue;
    between.push_back({groups[spring.from], groups[spring.to], spring.weight});
    spring.weight *= pull_between_groups;
  }
  place(regions, between);
  for (std::size_t index = 0; index < discs.size(); ++index) {
    discs[index].x = regions[groups[index]].x;
    discs[index].y = regions[groups[index]].y;
  }
  settle(discs, springs, {.charge = 70, .anchoring = 0.25, .stiffness = 0.5});
}

}  // namespace spinodal::report
