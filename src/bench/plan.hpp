// A plan file, with its globs and sweeps written out. docs/bench.md gives the format.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/statistics.hpp"

namespace spinodal::bench {

/// The value of a command-line option. The plan does not know the options; the command does.
struct Setting {
  std::string text;
  std::string place;     ///< "file:line", for messages.
  std::string spelling;  ///< Of its key, in the file.
  bool swept = false;
};

using Settings = std::map<std::string, Setting>;

struct PlanGraph {
  std::string name;
  std::string path{};   ///< Empty for a generated graph.
  Setting generator{};  ///< Its kind.
  Settings settings{};
  double best_known = undefined;  ///< Modularity.
  /// The replicates of a setting are adjacent, and differ only in their seeds.
  std::size_t replicates = 1;
  std::size_t replicate = 0;  ///< Which of them this is.
};

struct PlanMethod {
  std::string name;
  Setting method{};
  Settings settings{};
};

/// A run is a graph, a method and a seed. Runs are numbered with the seed changing fastest.
struct Plan {
  std::vector<PlanGraph> graphs;
  std::vector<PlanMethod> methods;
  std::vector<std::uint64_t> seeds = {1};
  double timeout = 600;
  std::string baseline;  ///< The name of a method, or empty.

  [[nodiscard]] std::size_t run_count() const { return graphs.size() * runs_per_graph(); }
  [[nodiscard]] std::size_t runs_per_graph() const { return methods.size() * seeds.size(); }
  [[nodiscard]] std::size_t graph_of(std::size_t run) const { return run / runs_per_graph(); }
  [[nodiscard]] std::size_t method_of(std::size_t run) const {
    return run / seeds.size() % methods.size();
  }
  [[nodiscard]] std::uint64_t seed_of(std::size_t run) const { return seeds[run % seeds.size()]; }
  /// The value of an option for that method on that graph, or empty.
  [[nodiscard]] std::string setting_text(std::size_t graph, std::size_t method,
                                         const std::string& key) const;
};

/// Empty for a graph from a file.
std::optional<std::uint64_t> graph_seed(const PlanGraph& graph);

/// Whether that setting of the graph is the path of a file.
bool names_a_file(const PlanGraph& graph, const std::string& key);

/// Words that stand for several methods.
using MethodGroups = std::map<std::string, std::vector<std::string>>;

/// Paths in the plan are relative to `folder`, or if that is empty to the file that holds them.
/// Throws InputError for a file that is not TOML, and UsageError for a key or value out of place.
Plan read_plan(const std::string& path, const std::string& folder, const MethodGroups& groups);

}  // namespace spinodal::bench
