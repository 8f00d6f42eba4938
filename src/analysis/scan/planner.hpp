// If any partition beats the envelope, it does so at a corner (Eisner and Severance 1976), so some
// searches start from the two partitions that tie there. But neighbouring ranges mostly share one
// basin. Other searches therefore raise candidates: fresh partitions that are improved at the
// corner where they come closest to the envelope, until they join it or stall.
#pragma once

#include <map>
#include <unordered_set>
#include <vector>

#include "analysis/scan/envelope.hpp"
#include "analysis/scan/search.hpp"
#include "search/population.hpp"

namespace spinodal {

/// Decides which searches a scan runs, and keeps what they find.
class ScanPlanner {
 public:
  ScanPlanner(double from, double to)
      : from_(from), to_(to), axis_(from, to), envelope_(from, to) {}

  /// The middle, the ends, and then ever finer, so that any prefix covers the span.
  [[nodiscard]] std::vector<Probe> grid(std::size_t count) const;
  /// Their parents stay valid until `learn`.
  [[nodiscard]] std::vector<Probe> next_probes();
  /// Takes the lines of each probe, or of the first few. Returns whether the envelope fell.
  bool learn(std::span<const Probe> probes, std::span<std::vector<ScanRange>> found);

  /// The resolutions at which a search bore the envelope out, in rising order. Elsewhere it may be
  /// only a well-polished partition that outdoes rough ones.
  [[nodiscard]] std::vector<double> confirmed() const;
  [[nodiscard]] std::vector<ScanRange> take_ranges() && {
    return std::move(envelope_).take_ranges();
  }

 private:
  static constexpr std::size_t most_candidates = 48;

  struct Candidate {
    ScanRange line;
    unsigned stalls = 0;
    double shortfall = 0;  ///< When it was last admitted.
  };

  /// What a search at a resolution came to.
  struct Finding {
    double resolution = 0;
    double slope = 0;    ///< No two lines of an envelope share one.
    bool rough = false;  ///< It was a first pass.
    bool held = false;   ///< The partitions that tied there could not be adapted to it.
  };

  [[nodiscard]] Probe at_corner(Probe::Kind kind, std::size_t corner) const;
  void add_urgent_corners(std::vector<Probe>& probes) const;
  void add_drawn_corners(std::vector<Probe>& probes);
  void add_candidates(std::vector<Probe>& probes);
  void admit(Candidate candidate);
  [[nodiscard]] double next_resolution();
  bool learn(const Probe& probe, std::span<ScanRange> lines, Candidate* parent);

  double from_;
  double to_;
  ResolutionAxis axis_;
  Envelope envelope_;
  std::map<double, unsigned> tries_;  ///< By corner.
  std::vector<Finding> findings_;
  std::unordered_set<std::size_t> seen_;  ///< Hashes of partitions.
  Population<Candidate, &Candidate::shortfall> candidates_{most_candidates};
  std::vector<Candidate> being_improved_;  ///< Those of the probes under way, in order.
  double phase_ = 0;
  Random random_{0};
};

}  // namespace spinodal
