// It starts from the one scale that describes the graph best. Wherever the children of a community
// fall into groups that shorten the description of the links among them, those groups become a
// level in between. That is tried below every community and above it, as in the nested block model
// (Peixoto, "Hierarchical block structures and high-resolution model selection", 2014).
#include "spinodal/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "analysis/hierarchy/family.hpp"
#include "analysis/hierarchy/tree.hpp"
#include "analysis/resolution/survey.hpp"
#include "search/search.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

using Item = CommunityTree::Item;

/// The null model alone fits the links among fewer children.
constexpr NodeId fewest_to_group = 4;
/// A community of up to this many times the greatest size is cut straight into leaves.
constexpr std::size_t most_leaves_at_once = 8;
/// The tasks of a split that only size asks for, at normal effort and beyond the first.
constexpr double forced_split_tasks = 4;
/// The share of the progress that goes to the first scale.
constexpr double first_scale_share = 0.5;

struct Siblings {
  Family family;
  std::vector<Item> items;
};

/// A level within one family, and the families that it makes. It is empty if there is none.
struct Division {
  Partition groups{};
  std::vector<Family> within{};
  std::optional<Family> between{};
};

Division division_of(const Graph& graph, Weights weights, Partition groups,
                     const Describer* describer) {
  Division division{.within = families_within(graph, weights, groups)};
  if (describer != nullptr) division.between = family_between(graph, *describer, groups);
  division.groups = std::move(groups);
  return division;
}

class TreeBuilder {
 public:
  TreeBuilder(const Graph& graph, const HierarchyOptions& options, bool seeks_levels)
      : tree(graph.node_count()),
        options_(options),
        seeks_levels_(seeks_levels),
        total_weight_(absolute_weight(graph.links())),
        improvements_(affordable_improvements(graph)) {}

  /// Adds the division's groups to the tree, and its families to those that wait.
  void apply(Division division, std::span<const Item> items) {
    if (division.groups.empty()) return;
    const Members members(division.groups, label_bound(division.groups));
    std::vector<Item> groups;
    for (Label group = 0; group < members.label_count(); ++group) {
      std::vector<Item> children;
      for (const NodeId member : members.of(group)) children.push_back(items[member]);
      const bool is_community = children.size() == 1 && children[0] > tree.root();
      groups.push_back(is_community ? children[0] : tree.group(children));
      if (!is_community) enqueue({std::move(division.within[group]), std::move(children)});
    }
    if (division.between) enqueue({std::move(*division.between), std::move(groups)});
  }

  /// Divides the families that wait, and then those that they make, until none is left.
  void grow(Run& run) {
    // The depth is not known, so the progress only nears its end.
    for (int depth = 0; !waiting_.empty() && run.continues(depth / (depth + 1.0)); ++depth) {
      std::vector<Siblings> round = std::exchange(waiting_, {});
      std::vector<Division> divisions(round.size());
      const std::size_t count = run.batch(round.size(), [&](std::size_t place, Task& task) {
        divisions[place] = divide(std::move(round[place].family), task);
      });
      for (std::size_t place = 0; place < count; ++place)
        apply(std::move(divisions[place]), round[place].items);
    }
  }

  CommunityTree tree;

 private:
  void enqueue(Siblings siblings) {
    const Item parent = tree.parent(siblings.items.front());
    const bool too_large = parent == tree.root() || tree.size(parent) > options_.max_size;
    if (too_large && (is_forced(siblings.family) || siblings.items.size() >= fewest_to_group))
      waiting_.push_back(std::move(siblings));
  }

  [[nodiscard]] bool is_forced(const Family& family) const {
    return options_.max_size && family.weights == Weights::measurements;
  }

  [[nodiscard]] Division divide(Family family, Task& task) const {
    const bool forced = is_forced(family);
    const Weights weights = family.weights;
    const Graph graph = std::move(family).graph();
    Division division = seeks_levels_ ? supported_division(graph, weights, task) : Division();
    if (!forced || !division.groups.empty()) return division;
    return division_of(graph, weights, forced_split(graph, task), nullptr);
  }

  [[nodiscard]] Division supported_division(const Graph& graph, Weights weights, Task& task) const {
    const SolveOptions plain;
    const Describer describer(graph, plain.model.null, weights);
    Run run({}, task.random(), task);
    const Survey survey(graph, describer, plain, improvements_, run);
    const Contender& best = survey.best();
    if (!pays(best, survey.contenders()) ||
        best.description.evidence(describer.dependence(best.partition)) <= 0) {
      return {};
    }
    return division_of(graph, weights, Partition(std::from_range, best.partition), &describer);
  }

  /// By the community's own modularity while it is large. The last cut is by the whole graph's,
  /// whose resolution is far lower here, so that the leaves are as large as they may be.
  [[nodiscard]] Partition forced_split(const Graph& graph, Task& task) const {
    const double tasks = 1 + forced_split_tasks * parameters_for(options_.effort).length;
    SolveOptions options{.budget = {.work = static_cast<std::uint64_t>(tasks)},
                         .run = {.seed = task.random()}};
    if (graph.node_count() / most_leaves_at_once > options_.max_size) {
      Partition parts = solve_within(task, graph, options).partition;
      if (label_bound(parts) > 1) return parts;
    }
    options.model.resolution =
        total_weight_ > 0 ? absolute_weight(graph.links()) / total_weight_ : 1;
    options.constraints.max_size = options_.max_size;
    return solve_within(task, graph, options).partition;
  }

  const HierarchyOptions& options_;
  bool seeks_levels_;  ///< Those that the graph supports. Otherwise only size makes any.
  double total_weight_;
  std::size_t improvements_;
  std::vector<Siblings> waiting_;
};

/// With progress that runs over that part of the whole.
RunOptions stage_of(RunOptions run, double from, double to) {
  if (!run.on_progress) return run;
  run.on_progress = [from, to, report = run.on_progress](const Progress& progress) {
    report({std::lerp(from, to, progress.fraction)});
  };
  return run;
}

Level level_of(const Hamiltonian& plain, Partition partition) {
  Level level{.communities = label_bound(partition),
              .largest = static_cast<NodeId>(std::ranges::count(partition, 0U))};
  if (plain.total_weight() > 0)
    level.modularity = (0 - plain.energy(partition)) / plain.total_weight();
  level.partition = std::move(partition);
  return level;
}

}  // namespace

Hierarchy hierarchy(const Graph& graph, const HierarchyOptions& options) {
  if (options.max_size == 0) throw UsageError("the greatest size must be at least 1");
  const SolveOptions first_search{.budget = {options.effort},
                                  .run = stage_of(options.run, 0, first_scale_share)};
  Hierarchy result;
  Solution first;
  if (options.max_size && parameters_for(options.effort).length == 0) {
    first = solve(graph, first_search);
  } else {
    AutoSolution chosen = solve_auto(graph, first_search);
    result.supported = chosen.scale.supported();
    first = std::move(static_cast<Solution&>(chosen));
  }
  return with_run({}, stage_of(options.run, first_scale_share, 1), [&](Run& run) {
    TreeBuilder builder(graph, options, result.supported == true);
    std::optional<Describer> describer;
    if (result.supported == true) describer.emplace(graph, Model{}.null);
    builder.apply(division_of(graph, Weights::measurements, std::move(first.partition),
                              describer ? &*describer : nullptr),
                  std::views::iota(Item{0}, builder.tree.root()) | std::ranges::to<std::vector>());
    if (describer || options.max_size) builder.grow(run);
    const Hamiltonian plain(graph, Model{});
    for (Partition& partition : builder.tree.levels(options.max_size.value_or(0)))
      result.levels.push_back(level_of(plain, std::move(partition)));
    result.stopped_by = run.stopped_by();
    result.seconds = first.seconds + run.seconds();
    return std::move(result);
  });
}

}  // namespace spinodal
