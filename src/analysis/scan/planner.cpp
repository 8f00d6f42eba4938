#include "analysis/scan/planner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string_view>
#include <tuple>

namespace spinodal {
namespace {

/// The probes of a generation. New corners come on top of the old ones.
constexpr std::size_t old_corners = 6;
constexpr std::size_t new_corners = 4;
constexpr std::size_t drawn_corners = 5;
constexpr std::size_t restarts_at_once = 5;
constexpr std::size_t improved_at_once = 8;

/// Each search that gains nothing makes a candidate seem this many times further from the envelope.
constexpr double stall_penalty = 3;
constexpr unsigned most_stalls = 4;
/// Candidates compete with those whose corners lie within this factor, as a logarithm.
constexpr double niche_width = 0.7;

std::size_t hash_of(const Partition& partition) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(partition.data()), partition.size() * sizeof(Label)});
}

}  // namespace

std::vector<Probe> ScanPlanner::grid(std::size_t count) const {
  const double centre = axis_.middle(from_, to_);
  std::vector<Probe> probes{{.resolution = centre}, {.resolution = from_}, {.resolution = to_}};
  std::vector<std::pair<double, double>> gaps{{from_, centre}, {centre, to_}};
  for (std::size_t next = 0; probes.size() < count; ++next) {
    const auto [low, high] = gaps[next];
    const double middle = axis_.middle(low, high);
    probes.push_back({.resolution = middle});
    gaps.insert(gaps.end(), {{low, middle}, {middle, high}});
  }
  return probes;
}

std::vector<Probe> ScanPlanner::next_probes() {
  std::vector<Probe> probes;
  add_urgent_corners(probes);
  add_drawn_corners(probes);
  for (std::size_t count = 0; count < restarts_at_once; ++count)
    probes.push_back({Probe::Kind::restart, next_resolution()});
  add_candidates(probes);
  for (Probe& probe : probes) {
    probe.donor = &envelope_.range_at(probe.resolution * random_.log_uniform(0.5, 2));
  }
  return probes;
}

Probe ScanPlanner::at_corner(Probe::Kind kind, std::size_t corner) const {
  const std::vector<ScanRange>& ranges = envelope_.ranges();
  Probe probe{kind, envelope_.corner(corner)};
  if (corner > 0) probe.parents.push_back(&ranges[corner - 1]);
  if (corner < ranges.size()) probe.parents.push_back(&ranges[corner]);
  return probe;
}

/// Between wide ranges there is most to gain, and less after each search that found nothing.
void ScanPlanner::add_urgent_corners(std::vector<Probe>& probes) const {
  const std::vector<ScanRange>& ranges = envelope_.ranges();
  std::vector<std::tuple<double, std::size_t, bool>> by_urgency;
  for (std::size_t corner = 0; corner <= ranges.size(); ++corner) {
    const auto found = tries_.find(envelope_.corner(corner));
    const double turn = found == tries_.end() ? 1 : found->second + 1;
    const double width = axis_.width(envelope_.corner(corner - std::min<std::size_t>(corner, 1)),
                                     envelope_.corner(corner + 1));
    by_urgency.emplace_back(-(width + 1) / (turn * turn), corner, turn == 1);
  }
  std::ranges::sort(by_urgency);
  for (const auto& [urgency, corner, is_new] : by_urgency) {
    if (probes.size() < old_corners + (is_new ? new_corners : 0)) {
      probes.push_back(at_corner(is_new ? Probe::Kind::adapt : Probe::Kind::refine, corner));
    }
  }
}

/// These are drawn by resolution, since at high ones corners are many and each moves only a node or
/// two. Where one community wins, only a fresh start could do better.
void ScanPlanner::add_drawn_corners(std::vector<Probe>& probes) {
  for (std::size_t count = 0; count < drawn_corners; ++count) {
    const ScanRange& range = envelope_.range_at(next_resolution());
    if (range.communities <= 1) continue;
    const auto start = static_cast<std::size_t>(&range - envelope_.ranges().data());
    probes.push_back(at_corner(Probe::Kind::refine, start + random_.below(2)));
  }
}

/// Each comes from the niche around another resolution: the closest to the envelope, of those that
/// have stalled least.
void ScanPlanner::add_candidates(std::vector<Probe>& probes) {
  std::vector<Envelope::Approach> approaches;
  for (const Candidate& candidate : candidates_.members())
    approaches.push_back(envelope_.approach(candidate.line));
  being_improved_.clear();
  being_improved_.reserve(improved_at_once);
  for (std::size_t count = 0; count < improved_at_once && !candidates_.empty(); ++count) {
    const double niche = next_resolution();
    const auto rank = [&](std::size_t index) {
      const auto [corner, gap] = approaches[index];
      return std::pair(std::abs(axis_.width(corner, niche)) > niche_width,
                       gap * std::pow(stall_penalty, candidates_.members()[index].stalls));
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < approaches.size(); ++index) {
      if (rank(index) < rank(best)) best = index;
    }
    const double corner = approaches[best].corner;
    being_improved_.push_back(candidates_.take(best));
    probes.push_back({Probe::Kind::improve,
                      corner,
                      {&being_improved_.back().line, &envelope_.range_at(corner)}});
    approaches.erase(approaches.begin() + static_cast<std::ptrdiff_t>(best));
  }
}

/// The envelope's own energy sets the scale, so that all resolutions compete alike.
void ScanPlanner::admit(Candidate candidate) {
  const auto [corner, gap] = envelope_.approach(candidate.line);
  const double scale = std::abs(candidate.line.intercept) + std::abs(candidate.line.slope) * corner;
  candidate.shortfall = scale > 0 ? gap * std::pow(stall_penalty, candidate.stalls) / scale : 0;
  candidates_.admit(std::move(candidate));
}

/// Steps of the golden ratio cover the span evenly, however many there are.
double ScanPlanner::next_resolution() {
  phase_ = std::fmod(phase_ + std::numbers::phi, 1.0);
  return axis_.between(from_, to_, phase_);
}

bool ScanPlanner::learn(std::span<const Probe> probes, std::span<std::vector<ScanRange>> found) {
  bool fell = false;
  Candidate* next_improved = being_improved_.data();
  for (std::size_t place = 0; place < found.size(); ++place) {
    const bool improves = probes[place].kind == Probe::Kind::improve;
    fell = learn(probes[place], found[place], improves ? next_improved++ : nullptr) || fell;
  }
  return fell;
}

bool ScanPlanner::learn(const Probe& probe, std::span<ScanRange> lines, Candidate* parent) {
  using enum Probe::Kind;
  if (probe.kind != restart && probe.kind != improve) ++tries_[probe.resolution];
  bool fell = false;
  bool succeeded = false;
  for (ScanRange& line : lines) {
    findings_.push_back({probe.resolution, line.slope, probe.kind == first_pass});
    if (!seen_.insert(hash_of(line.partition)).second) continue;
    if (envelope_.is_beaten_by(line)) {
      envelope_.offer(std::move(line));
      fell = true;
    } else if (probe.kind == restart ||
               (parent != nullptr &&
                envelope_.approach(line).gap < envelope_.approach(parent->line).gap)) {
      admit({std::move(line)});
      succeeded = true;
    }
  }
  findings_.back().held = probe.kind == adapt && !fell;
  if (parent != nullptr && !fell && !succeeded && ++parent->stalls < most_stalls)
    admit(std::move(*parent));
  return fell;
}

std::vector<double> ScanPlanner::confirmed() const {
  std::unordered_set<double> rough_slopes;
  for (const Finding& finding : findings_) {
    if (finding.rough) rough_slopes.insert(finding.slope);
  }
  std::vector<double> resolutions;
  for (const Finding& finding : findings_) {
    const double slope = envelope_.range_at(finding.resolution).slope;
    // A first pass that loses to another one, from another resolution, has lost a fair contest.
    if (finding.held || slope == finding.slope || (finding.rough && rough_slopes.contains(slope))) {
      resolutions.push_back(finding.resolution);
    }
  }
  std::ranges::sort(resolutions);
  return resolutions;
}

}  // namespace spinodal
