#include "graph/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

class RepeatMerger {
 public:
  RepeatMerger(Adjacency rows, const RepeatRule& rule)
      : rows_(std::move(rows)), duplicates_(rule.duplicates), shift_(rule.both_directions_once) {
    const std::size_t nodes = rows_.node_count();
    const std::size_t grain = (nodes << 16) / (nodes + rows_.entry_count() + 1) + 1;
    for (std::size_t node = 0; node < nodes; node += grain) {
      const std::size_t last = std::min(nodes, node + grain);
      stretches_.push_back({static_cast<NodeId>(node), static_cast<NodeId>(last),
                            rows_.offsets[node], rows_.offsets[last]});
    }
  }

  MergedRows merge() && {
    parallel_for(stretches_.size(), [&](std::size_t index) { survey(stretches_[index]); });
    const auto any = [&](auto test) { return std::ranges::any_of(stretches_, test); };
    const bool repeats = any([](const Stretch& stretch) { return stretch.tally.merged > 0; });
    const bool both_directions = shift_ == 1 && any(&Stretch::has_pair) && !any(&Stretch::one_way);
    if (both_directions) duplicates_ = Duplicates::once;
    if (repeats && duplicates_ == Duplicates::sum && !rows_.weighted()) {
      rows_.weights.assign(rows_.entry_count(), 1.0);
    }
    if (any(&Stretch::has_loop)) loops_.resize(rows_.node_count());
    parallel_for(stretches_.size(), [&](std::size_t index) { merge(stretches_[index]); });
    if (!any(&Stretch::has_weight)) rows_.weights = Buffer<double>();
    close_gaps();
    return {std::move(rows_), std::move(loops_), total(both_directions)};
  }

 private:
  /// Consecutive rows: one task's work and findings.
  struct alignas(64) Stretch {
    NodeId first_row, last_row;
    std::size_t begin, end;
    bool has_pair = false, has_loop = false, has_weight = false;
    bool one_way = false;  ///< Some pair is not listed once each way with equal weights.
    RepeatTally tally{};
  };
  using Link = std::pair<NodeId, double>;

  void sort_row(NodeId row, std::vector<Link>& links) {
    const std::span targets(rows_.targets.data() + rows_.offsets[row], rows_.degree(row));
    if (std::ranges::is_sorted(targets)) return;
    if (!rows_.weighted()) return std::sort(targets.begin(), targets.end());
    double* weights = rows_.weights.data() + rows_.offsets[row];
    links.resize(targets.size());
    for (std::size_t at = 0; at < links.size(); ++at) links[at] = {targets[at], weights[at]};
    std::ranges::sort(links, {}, &Link::first);
    for (std::size_t at = 0; at < links.size(); ++at)
      std::tie(targets[at], weights[at]) = links[at];
  }

  /// Calls visit(target, begin, end) for each run of entries with one target.
  template <class Visit>
  void for_each_run(std::size_t begin, std::size_t end, Visit visit) const {
    for (std::size_t next = begin; begin < end; begin = next) {
      const NodeId target = rows_.targets[next++] >> shift_;
      while (next < end && rows_.targets[next] >> shift_ == target) ++next;
      visit(target, begin, next);
    }
  }

  void survey(Stretch& stretch) {
    std::vector<Link> links;
    for (NodeId row = stretch.first_row; row < stretch.last_row; ++row) {
      sort_row(row, links);
      const auto look = [&](NodeId target, std::size_t begin, std::size_t end) {
        stretch.tally.merged += end - begin - 1;
        const bool twins = end - begin == 2 && rows_.weight(begin) == rows_.weight(begin + 1);
        if (target == row) {
          stretch.has_loop = true;
          stretch.one_way |= !twins && end - begin > 1;
        } else {
          stretch.has_pair = true;
          stretch.one_way |= !twins || rows_.targets[begin] == rows_.targets[begin + 1];
        }
      };
      for_each_run(rows_.offsets[row], rows_.offsets[row + 1], look);
    }
  }

  double merged_weight(std::span<double> weights, std::pair<NodeId, NodeId> pair,
                       RepeatTally& tally) const {
    // A fixed order of addition, whatever the order of listing.
    std::ranges::sort(weights);
    if (duplicates_ == Duplicates::once && weights.front() != weights.back() && !tally.conflict) {
      tally.conflict = pair;
    }
    if (duplicates_ != Duplicates::sum) return weights.back();
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!std::isfinite(sum))
      throw InputError("the weights of a repeated edge are too large to add");
    return sum;
  }

  /// Leaves the merged rows at the start of the stretch.
  void merge(Stretch& stretch) {
    std::size_t kept = stretch.begin;
    for (NodeId row = stretch.first_row; row < stretch.last_row; ++row) {
      const auto keep = [&](NodeId target, std::size_t begin, std::size_t end) {
        const double weight = end - begin == 1 || !rows_.weighted()
                                  ? rows_.weight(begin)
                                  : merged_weight({rows_.weights.data() + begin, end - begin},
                                                  {row, target}, stretch.tally);
        if (weight == 0) {
          ++stretch.tally.zeros;
        } else if (target == row) {
          ++stretch.tally.loops;
          loops_[row] = weight;
        } else {
          stretch.has_weight |= weight != 1;
          if (rows_.weighted()) rows_.weights[kept] = weight;
          rows_.targets[kept++] = target;
        }
      };
      // The offset after the last row belongs to another task.
      const std::size_t end = row + 1 == stretch.last_row ? stretch.end : rows_.offsets[row + 1];
      const std::size_t begin = std::exchange(rows_.offsets[row], kept);
      for_each_run(begin, end, keep);
    }
    stretch.end = kept;
  }

  void close_gaps() {
    std::size_t size = 0;
    const auto move_down = [&](auto& values, const Stretch& stretch) {
      std::copy(values.data() + stretch.begin, values.data() + stretch.end, values.data() + size);
    };
    for (const Stretch& stretch : stretches_) {
      if (const std::size_t gap = stretch.begin - size; gap > 0) {
        move_down(rows_.targets, stretch);
        if (rows_.weighted()) move_down(rows_.weights, stretch);
        for (NodeId row = stretch.first_row; row < stretch.last_row; ++row)
          rows_.offsets[row] -= gap;
      }
      size += stretch.end - stretch.begin;
    }
    rows_.offsets.back() = size;
    rows_.targets.resize(size);
    if (rows_.weighted()) rows_.weights.resize(size);
  }

  [[nodiscard]] RepeatTally total(bool both_directions) const {
    RepeatTally sum{.both_directions = both_directions};
    for (const Stretch& stretch : stretches_) {
      sum.merged += stretch.tally.merged;
      sum.zeros += stretch.tally.zeros;
      sum.loops += stretch.tally.loops;
      if (!sum.conflict) sum.conflict = stretch.tally.conflict;
    }
    return sum;
  }

  Adjacency rows_;
  Duplicates duplicates_;
  unsigned shift_;
  std::vector<Stretch> stretches_;
  std::vector<double> loops_;
};

}  // namespace

MergedRows merge_repeats(Adjacency rows, const RepeatRule& rule) {
  return RepeatMerger(std::move(rows), rule).merge();
}

}  // namespace spinodal
