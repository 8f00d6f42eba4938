#include "model/sparse_masses.hpp"

#include "graph/labels.hpp"

namespace spinodal {

double MassList::expected_with(const NullForm& form, std::span<const double> other) const {
  double expected = 0;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    expected += charge(form, place) * other[place];
  }
  return expected;
}

double MassList::expected_to_rest(const NullForm& form, const double* totals) const {
  double expected = 0;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    expected += charge(form, place) * (totals[rows[place]] - masses[place]);
  }
  return expected;
}

std::vector<double> SparseMasses::totals() const {
  std::vector<double> sums(width);
  for (std::size_t entry = 0; entry < rows.size(); ++entry) sums[rows[entry]] += masses[entry];
  return sums;
}

SparseMasses SparseMasses::summed(std::span<const Label> labels, Label label_count) const {
  const Members members(labels, label_count);
  SparseMasses sums{width};
  std::vector<std::size_t> ends(width, 0);  // One past the latest entry of each row.
  for (Label label = 0; label < label_count; ++label) {
    for (const NodeId spin : members.of(label)) {
      for (std::size_t entry = offsets[spin]; entry < offsets[spin + 1]; ++entry) {
        std::size_t& end = ends[rows[entry]];
        if (end <= sums.offsets.back()) {
          sums.add(rows[entry], 0);
          end = sums.rows.size();
        }
        sums.masses[end - 1] += masses[entry];
      }
    }
    sums.end_list();
  }
  return sums;
}

double expected_weight(const SparseMasses& masses, const NullForm& form,
                       std::span<const Label> labels) {
  const SparseMasses communities = masses.summed(labels, label_bound(labels));
  double expected = 0;
  for (Label label = 0; label < communities.size(); ++label) {
    expected += communities.of(label).expected_within(form);
  }
  return expected / 2;
}

}  // namespace spinodal
