// The one harness behind compare and bench: run a method, ours or igraph's, and score its answer.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/statistics.hpp"
#include "igraph/trial.hpp"
#include "spinodal/solve.hpp"

namespace spinodal::bench {

struct Detector {
  std::string name;
  std::optional<Method> solver{};  ///< Empty for a baseline.
  /// It runs at the resolution that the graph supports, or at none if it takes none. Its result is
  /// still scored at the model's.
  bool chooses_resolution = false;
};

struct TrialOptions {
  SolveOptions solve{};
  double timeout = 15;  ///< Seconds for one run of a baseline.
  /// Our solvers run in this process, so their memory can be told only if nothing runs beside them.
  bool runs_alone = true;
};

/// What a run came to, in numbers that are NaN where undefined.
struct Measures {
  double communities = undefined;
  double energy = undefined;
  double modularity = undefined;
  double modularity_at_resolution = undefined;
  double conductance_mean = undefined;
  double conductance_max = undefined;
  double normalized_cut = undefined;
  double disconnected = undefined;
  double seconds = undefined;
  double work = undefined;
  double threads = undefined;
  double peak_memory_mb = undefined;
  double resolution = undefined;  ///< At which it ran.
  double description_length = undefined;
  double nmi = undefined;  ///< These four are against the truth.
  double ami = undefined;
  double ari = undefined;
  double vi = undefined;
};

struct MeasureField {
  const char* name;
  double Measures::* member;
  bool whole = false;
};

inline constexpr std::array<MeasureField, 18> measure_fields = {{
    {"communities", &Measures::communities, true},
    {"energy", &Measures::energy},
    {"modularity", &Measures::modularity},
    {"modularity_at_resolution", &Measures::modularity_at_resolution},
    {"conductance_mean", &Measures::conductance_mean},
    {"conductance_max", &Measures::conductance_max},
    {"normalized_cut", &Measures::normalized_cut},
    {"disconnected", &Measures::disconnected, true},
    {"seconds", &Measures::seconds},
    {"work", &Measures::work, true},
    {"threads", &Measures::threads, true},
    {"peak_memory_mb", &Measures::peak_memory_mb},
    {"resolution", &Measures::resolution},
    {"description_length", &Measures::description_length},
    {"nmi", &Measures::nmi},
    {"ami", &Measures::ami},
    {"ari", &Measures::ari},
    {"vi", &Measures::vi},
}};

/// Null if there is none of that name.
const MeasureField* find_measure(std::string_view name);

std::vector<double> measure_values(std::span<const Measures> samples, const MeasureField& field);
/// One statistic, such as the median, of every measure.
Measures combine(std::span<const Measures> samples, double (*statistic)(std::vector<double>));

struct MeasuredTrial {
  Trial trial;
  Measures measures;
};

/// `truth` may be empty. A baseline's failure is in the result; our solvers throw as solve() does.
MeasuredTrial measure(const Graph& graph, const Detector& detector, const TrialOptions& options,
                      const Partition& truth);

/// For a Columns of rows that have `measures`.
template <class Columns>
void add_measure_column(Columns& columns, const MeasureField& field) {
  const auto cell = [&](const auto& row) { return row.measures.*field.member; };
  field.whole ? columns.integer(field.name, cell) : columns.real(field.name, cell);
}

}  // namespace spinodal::bench
