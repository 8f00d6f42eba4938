// With layers, the null form has rows for each layer, and a spin has mass only in those of the
// layers that it reaches. So its masses are a short list.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/null_form.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// Those of one spin. The two rows of a term are listed together and in order, even if one is 0.
struct MassList {
  std::span<const std::uint32_t> rows;
  std::span<const double> masses;

  /// J times the masses, in one of the listed rows.
  [[nodiscard]] double charge(const NullForm& form, std::size_t place) const {
    const NullForm::Row& row = form.rows[rows[place]];
    return row.factor * masses[place + row.partner - rows[place]];
  }
  /// As NullForm::expected: with other masses in the same rows, with itself, and with the rest of
  /// these totals, which have every row.
  [[nodiscard]] double expected_with(const NullForm& form, std::span<const double> other) const;
  [[nodiscard]] double expected_within(const NullForm& form) const {
    return expected_with(form, masses);
  }
  [[nodiscard]] double expected_to_rest(const NullForm& form, const double* totals) const;
};

struct SparseMasses {
  std::size_t width = 0;  ///< The rows of the form.
  Buffer<std::size_t> offsets = Buffer<std::size_t>(1, 0);
  Buffer<std::uint32_t> rows{};
  Buffer<double> masses{};

  /// Adds to the list of the next spin, which end_list() completes.
  void add(std::size_t row, double mass) {
    rows.push_back(static_cast<std::uint32_t>(row));
    masses.push_back(mass);
  }
  void end_list() { offsets.push_back(rows.size()); }

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(offsets.size() - 1); }
  [[nodiscard]] MassList of(NodeId spin) const {
    const std::size_t length = offsets[spin + 1] - offsets[spin];
    return {{rows.data() + offsets[spin], length}, {masses.data() + offsets[spin], length}};
  }
  /// Of each row, over all spins.
  [[nodiscard]] std::vector<double> totals() const;
  /// A list for each label.
  [[nodiscard]] SparseMasses summed(std::span<const Label> labels, Label label_count) const;
};

/// What the null model expects inside communities.
double expected_weight(const SparseMasses& masses, const NullForm& form,
                       std::span<const Label> labels);

}  // namespace spinodal
