// What a move must know of each community: its masses, its load, and the link weight to it from the
// spin in hand. Every kernel, and the repair of constraints, keeps its state here.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <type_traits>
#include <vector>

#include "graph/link_sum.hpp"
#include "model/sparse_totals.hpp"
#include "model/spin_system.hpp"

namespace spinodal {

inline constexpr std::size_t any_width = std::dynamic_extent;

/// The defaults suit every system, and only `any_width` a layered one. A hot loop may fix the
/// number of masses, rule constraints out, and, where links and masses are counts, add 32-bit
/// integers, which halves the memory it waits on.
template <std::size_t Width = any_width, class Number = double, bool may_be_constrained = true>
class CommunityTotals {
 public:
  /// J times a spin's masses.
  using Charges =
      std::conditional_t<Width == any_width, std::span<const double>, std::array<double, Width>>;

  /// The spins must be below `label_count`. The system must outlive it.
  CommunityTotals(const SpinSystem& system, std::span<const Label> spins, std::size_t label_count)
      : system_(system),
        masses_(system.mass(0)),
        rows_(system.form().rows.data()),
        width_(system.width()),
        cells_(label_count * (width() + 1), untouched<Number>),
        loads_(constrained() ? label_count : 0, Load{}),
        charges_(Width == any_width ? system.form().width() : 0) {
    if (layered()) by_layer_ = SparseTotals(system.layer_masses(), label_count);
    for (NodeId spin = 0; spin < spins.size(); ++spin) add<1>(spin, spins[spin]);
  }

  void move(NodeId spin, Label from, Label to) {
    add<-1>(spin, from);
    add<1>(spin, to);
  }

  [[nodiscard]] std::size_t width() const { return Width == any_width ? width_ : Width; }
  [[nodiscard]] bool layered() const { return Width == any_width && width_ == 0; }
  [[nodiscard]] Label label_count() const {
    return static_cast<Label>(cells_.size() / (width() + 1));
  }
  [[nodiscard]] const Number* mass(std::size_t label) const {
    return cells_.data() + label * (width() + 1);
  }
  /// Scratch for the link weight from the spin in hand, which must be left `untouched`. It stands
  /// beside the masses so that one cache miss serves both.
  [[nodiscard]] Number& link(std::size_t label) {
    return cells_.data()[label * (width() + 1) + width()];
  }

  /// With `any_width` they last until the next call.
  [[nodiscard]] Charges charges_of(NodeId spin) {
    const auto fill = [&](auto& charges) {
      for (std::size_t row = 0; row < width(); ++row) {
        charges[row] = rows_[row].factor * mass_of(spin)[Width == 1 ? 0 : rows_[row].partner];
      }
      return Charges(charges);
    };
    if constexpr (Width == any_width) {
      if (!layered()) return fill(charges_);
      in_hand_ = system_.layer_masses().of(spin);
      for (std::size_t place = 0; place < in_hand_.rows.size(); ++place) {
        charges_[place] = in_hand_.charge(system_.form(), place);
      }
      return {charges_.data(), in_hand_.rows.size()};
    } else {
      Charges charges;
      return fill(charges);
    }
  }
  /// The row of the form that one of the latest charges is on.
  [[nodiscard]] std::size_t row_of(std::size_t charge) const {
    return layered() ? in_hand_.rows[charge] : charge;
  }
  /// What a spin gains over being alone: in another community, and in its own.
  [[nodiscard]] double gain_of_joining(const Charges& charges, Label label, double link) const {
    if (layered()) {
      return joining_gain(link, charges, [&](std::size_t place) {
        return by_layer_.mass(label, in_hand_.rows[place]);
      });
    }
    return joining_gain(link, charges, [&](std::size_t row) { return mass(label)[row]; });
  }
  [[nodiscard]] double gain_of_staying(const Charges& charges, NodeId spin, Label own,
                                       double link) const {
    if (layered()) {
      return joining_gain(link, charges, [&](std::size_t place) {
        return by_layer_.mass(own, in_hand_.rows[place]) - in_hand_.masses[place];
      });
    }
    return joining_gain(link, charges, [&](std::size_t row) { return rest(spin, own, row); });
  }

  [[nodiscard]] bool is_alone(NodeId spin, Label own) const {
    if (constrained()) return loads_[own].size == load_of(spin).size;
    if (layered()) return by_layer_.spin_count(own) == 1;
    return all_rows([&](std::size_t row) { return rest(spin, own, row) == 0; });
  }
  [[nodiscard]] bool is_vacant(Label label) const {
    if (constrained()) return loads_[label].size == 0;
    if (layered()) return by_layer_.spin_count(label) == 0;
    return all_rows([&](std::size_t row) { return mass(label)[row] == 0; });
  }

  [[nodiscard]] bool constrained() const { return may_be_constrained && system_.constrained(); }
  /// These two are for constrained systems only.
  [[nodiscard]] const Load& load(Label label) const { return loads_[label]; }
  [[nodiscard]] std::int64_t community_count() const { return count_; }

  [[nodiscard]] bool may_leave(NodeId spin, Label own) const {
    return !constrained() || system_.limits().may_leave(load_of(spin), loads_[own], count_);
  }
  /// A community that is not vacant.
  [[nodiscard]] bool may_join(NodeId spin, Label label) const {
    return !constrained() || system_.limits().may_join(load_of(spin), loads_[label]);
  }
  [[nodiscard]] bool may_found(NodeId spin, Label own) const {
    return !constrained() ||
           system_.limits().may_found(load_of(spin), count_ - (is_alone(spin, own) ? 1 : 0));
  }

  /// For assertions: whether moving the spin lowers H by that much. It takes the difference of H's
  /// terms before and after, and so shares nothing with the gains above.
  [[nodiscard]] bool lowers_energy_by(double predicted, std::span<const Label> spins, NodeId spin,
                                      Label to) const {
    const Label from = spins[spin];
    double fall = 0;
    double scale = 0;
    const auto count = [&](double term) {
      fall += term;
      scale += std::abs(term);
    };
    system_.for_each_link(spin, [&](NodeId other, double weight) {
      count(spins[other] == to ? weight : 0);
      count(spins[other] == from ? -weight : 0);
      scale += std::abs(weight);
    });
    const MassList list = layered() ? system_.layer_masses().of(spin) : MassList{};
    const auto charge = [&](Label label, double sign) {
      const auto total = [&](std::size_t place) {
        return layered() ? by_layer_.mass(label, list.rows[place]) + sign * list.masses[place]
                         : mass(label)[place] + sign * mass_of(spin)[place];
      };
      for (std::size_t place = 0; place < width() + list.rows.size(); ++place) {
        const std::size_t row = layered() ? list.rows[place] : place;
        count((sign == 0 ? 0.5 : -0.5) * rows_[row].factor * total(place) *
              total(place + rows_[row].partner - row));
      }
    };
    charge(from, 0);
    charge(to, 0);
    charge(from, -1);
    charge(to, 1);
    return from == to || std::abs(fall - predicted) <= 1e-9 * scale;
  }

 private:
  [[nodiscard]] const double* mass_of(std::size_t spin) const { return masses_ + spin * width(); }
  [[nodiscard]] const Load& load_of(NodeId spin) const { return system_.loads()[spin]; }
  [[nodiscard]] Number rest(NodeId spin, Label own, std::size_t row) const {
    return mass(own)[row] - static_cast<Number>(mass_of(spin)[row]);
  }
  [[nodiscard]] bool all_rows(auto holds) const {
    for (std::size_t row = 0; row < width(); ++row) {
      if (!holds(row)) return false;
    }
    return true;
  }

  template <int sign>
  void add(NodeId spin, std::size_t label) {
    for (std::size_t row = 0; row < width(); ++row) {
      cells_[label * (width() + 1) + row] += sign * static_cast<Number>(mass_of(spin)[row]);
    }
    if (layered()) by_layer_.add(spin, static_cast<Label>(label), sign);
    if (!constrained()) return;
    Load& load = loads_[label];
    count_ += load.size == 0 ? 1 : 0;
    load = sign > 0 ? load + load_of(spin) : load - load_of(spin);
    count_ -= load.size == 0 ? 1 : 0;
  }

  const SpinSystem& system_;
  const double* masses_;
  const NullForm::Row* rows_;
  std::size_t width_;
  Buffer<Number> cells_;
  Buffer<Load> loads_;
  std::vector<double> charges_;
  std::int64_t count_ = 0;
  SparseTotals by_layer_;
  MassList in_hand_{};  ///< The masses that the latest charges came from.
};

}  // namespace spinodal
