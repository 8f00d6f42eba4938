#include "bench/plan.hpp"

#include <glob.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <format>
#include <numeric>
#include <set>
#include <utility>

#include "bench/plan_values.hpp"
#include "io/stream/text.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/generate.hpp"
#include "text/join.hpp"

namespace spinodal::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_runs = 1'000'000;
constexpr std::string_view replicates_of_files =
    "replicates needs 'generate', since a file is one graph; 'seeds' repeats its runs";

template <class Shown>
std::string with_settings(std::string name, const Settings& settings, Shown shown) {
  for (const auto& [key, setting] : settings) {
    if (setting.swept || shown(key)) name += std::format(" {}={}", key, setting.text);
  }
  return name;
}

/// A pattern that matches nothing stands for itself, and its runs then report the missing file.
std::vector<std::string> matching_paths(const fs::path& folder, const std::string& pattern) {
  std::string escaped_folder;
  for (const char letter : folder.string()) {
    if (std::string_view("*?[\\").contains(letter)) escaped_folder += '\\';
    escaped_folder += letter;
  }
  std::vector<std::string> paths;
  glob_t matches{};
  std::error_code ignored;
  if (!fs::exists(folder / pattern, ignored) &&
      glob((fs::path(escaped_folder) / pattern).c_str(), 0, nullptr, &matches) == 0) {
    paths.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  globfree(&matches);
  return paths.empty() ? std::vector{(folder / pattern).string()} : paths;
}

std::string stem_of(fs::path path) {
  for (const char* compressed : {".gz", ".bz2", ".xz", ".zst"}) {
    if (path.extension() == compressed) path.replace_extension();
  }
  return path.stem();
}

/// In a path, {name} is the graph's file without its extension. Such a file need not exist.
void resolve_paths(PlanGraph& graph, const fs::path& folder) {
  for (auto entry = graph.settings.begin(); entry != graph.settings.end();) {
    std::string& text = entry->second.text;
    const bool optional = text.contains("{name}");
    const bool is_file = names_a_file(graph, entry->first);
    if (is_file) text = folder / boost::replace_all_copy(text, "{name}", stem_of(graph.path));
    std::error_code ignored;
    const bool absent = is_file && optional && !fs::exists(text, ignored);
    entry = absent ? graph.settings.erase(entry) : std::next(entry);
  }
}

void set_replicates(const toml::node& node, PlanGraph& graph) {
  const std::int64_t count = node.value_exact<std::int64_t>().value_or(0);
  if (count < 1 || std::cmp_greater(count, max_runs))
    reject(node, std::format("replicates takes a whole number from 1 to {}", max_runs));
  if (!graph.path.empty()) reject(node, replicates_of_files);
  graph.replicates = static_cast<std::size_t>(count);
  if (count == 1) return;
  if (!std::isnan(graph.best_known))
    reject(node, "replicates are different graphs, which have no common best-known");
  if (!graph_seed(graph) || (graph.settings.contains("seed") && graph.settings["seed"].swept))
    reject(node, "with replicates, a graph's seed is one whole number, that of the first");
}

void advance_seed(PlanGraph& graph, std::size_t steps) {
  const std::uint64_t seed = graph_seed(graph).value_or(0) + steps;
  graph.settings["seed"] = {std::to_string(seed), graph.generator.place, "seed"};
}

/// What the top of a plan says about all its graphs.
struct GraphDefaults {
  std::string folder;  ///< Empty for that of the file that lists them.
  const toml::node* replicates;
};

void add_graphs(const toml::node& node, const GraphDefaults& defaults, Plan& plan) {
  const fs::path folder = defaults.folder.empty() ? fs::path(*node.source().path).parent_path()
                                                  : fs::path(defaults.folder);
  Entries entries(node, "path");
  const toml::node* name = entries.take("name");
  const toml::node* best_known = entries.take("best-known");
  const toml::node* replicates = entries.take("replicates");
  std::vector<PlanGraph> sources;
  for (const Setting& kind : values_of(entries.take("generate"), "generate")) {
    sources.push_back({.name = kind.text, .generator = kind});
  }
  for (const Setting& pattern : values_of(entries.take("path"), "path")) {
    for (const std::string& path : matching_paths(folder, pattern.text)) {
      sources.push_back({stem_of(path), path});
    }
  }
  if (sources.empty()) {
    reject(node, std::format("a graph needs 'path' or 'generate', and this one has {}",
                             keys_of(entries)));
  }
  std::size_t drawn = 0;
  for (const PlanGraph& source : sources) {
    for (const Settings& settings : sweep(entries.rest())) {
      PlanGraph& graph = plan.graphs.emplace_back(source);
      const auto shown = [&](const std::string&) { return !name && source.path.empty(); };
      graph.name = with_settings(name ? text_of(*name, "name") : source.name, settings, shown);
      graph.settings = settings;
      if (best_known) graph.best_known = number_of(*best_known, "best-known");
      if (replicates) {
        set_replicates(*replicates, graph);
      } else if (defaults.replicates && graph.path.empty()) {
        set_replicates(*defaults.replicates, graph);
      }
      // Settings that shared seeds would share degrees and sizes, and not be independent samples.
      if (graph.replicates > 1) advance_seed(graph, std::exchange(drawn, drawn + graph.replicates));
      resolve_paths(graph, folder);
    }
  }
}

std::vector<Setting> methods_named(const toml::node* node, const MethodGroups& groups) {
  std::vector<Setting> methods;
  for (const Setting& word : values_of(node, "method")) {
    const auto group = groups.find(word.text);
    for (const std::string& name : group == groups.end() ? std::vector{word.text} : group->second) {
      methods.emplace_back(word).text = name;
    }
  }
  return methods;
}

void add_methods(const toml::node& node, const Entries& shared, const MethodGroups& groups,
                 Plan& plan) {
  Entries entries(node, "method");
  const toml::node* name = entries.take("name");
  const std::vector<Setting> methods = methods_named(entries.take("method"), groups);
  if (methods.empty()) {
    reject(node, std::format("a method needs 'method', and this one has {}", keys_of(entries)));
  }
  if (const toml::node* misplaced = entries.take("replicates"))
    reject(*misplaced, "'replicates' belongs under graphs, or at the top of the plan");
  auto merged = entries.rest();
  merged.insert(shared.rest().begin(), shared.rest().end());
  const auto shown = [&](const std::string& key) { return !name && entries.rest().contains(key); };
  for (const Setting& method : methods) {
    for (const Settings& settings : sweep(merged)) {
      plan.methods.push_back(
          {with_settings(name ? text_of(*name, "name") : method.text, settings, shown), method,
           settings});
    }
  }
}

std::vector<std::uint64_t> seeds_of(const toml::node& node) {
  std::set<std::uint64_t> seeds;
  for (const toml::node* item : items_of(&node)) {
    const std::int64_t seed = item->value_exact<std::int64_t>().value_or(-1);
    if (seed < 0 || !seeds.insert(static_cast<std::uint64_t>(seed)).second) {
      reject(*item, "seeds takes a count, or a list of distinct whole numbers");
    }
  }
  if (node.is_array()) return {seeds.begin(), seeds.end()};
  const std::uint64_t count = *seeds.begin();
  if (count < 1 || count > max_runs) reject(node, std::format("seeds must be 1 to {}", max_runs));
  std::vector<std::uint64_t> rising(count);
  std::iota(rising.begin(), rising.end(), 1);
  return rising;
}

void include_graphs(const fs::path& path, const GraphDefaults& defaults, Plan& plan) {
  const toml::table table = parse_toml(path);
  Entries entries(table);
  for (const toml::node* node : items_of(entries.take("graphs"))) add_graphs(*node, defaults, plan);
  for (const auto& [key, entry] : entries.rest()) {
    reject(*entry.node,
           std::format("an included file holds only 'graphs', not '{}'", entry.spelling));
  }
}

/// Files that differ only in folder or extension are told apart by their paths.
void lengthen_shared_names(std::vector<PlanGraph>& graphs) {
  std::map<std::string, std::set<std::string>> paths;
  for (const PlanGraph& graph : graphs) paths[graph.name].insert(graph.path);
  for (PlanGraph& graph : graphs) {
    const std::string stem = stem_of(graph.path);
    if (paths[graph.name].size() > 1 && graph.name.starts_with(stem)) {
      graph.name.replace(0, stem.size(), graph.path);
    }
  }
}

template <class Named>
std::set<std::string> distinct_names(const std::vector<Named>& items, const std::string& path) {
  std::set<std::string> names;
  for (const Named& item : items) {
    if (names.insert(item.name).second) continue;
    throw UsageError(std::format("{}: '{}' appears twice; give each a 'name'", path, item.name));
  }
  return names;
}

void check_plan(const Plan& plan, const Entries& shared, const std::string& path) {
  const auto fail = [&](const std::string& cause) { throw UsageError(path + ": " + cause); };
  if (plan.graphs.empty() || plan.methods.empty()) {
    fail(std::format("a plan needs '{}', and this one has {}",
                     plan.graphs.empty() ? "graphs" : "methods", keys_of(shared)));
  }
  std::size_t graphs = 0;
  for (const PlanGraph& graph : plan.graphs) graphs += graph.replicates;
  if (graphs > max_runs / plan.runs_per_graph())
    fail(std::format("a plan has at most {} runs", max_runs));
  if (plan.timeout <= 0) fail("the timeout must be above 0");
  distinct_names(plan.graphs, path);
  const std::set<std::string> methods = distinct_names(plan.methods, path);
  if (!plan.baseline.empty() && !methods.contains(plan.baseline)) {
    fail(std::format("the baseline '{}' is none of the methods: {}", plan.baseline,
                     joined(methods, ", ")));
  }
}

std::vector<PlanGraph> with_replicates(const std::vector<PlanGraph>& settings) {
  std::vector<PlanGraph> graphs;
  for (const PlanGraph& setting : settings) {
    graphs.push_back(setting);
    for (std::size_t replicate = 1; replicate < setting.replicates; ++replicate) {
      graphs.emplace_back(setting).replicate = replicate;
      advance_seed(graphs.back(), replicate);
    }
  }
  return graphs;
}

}  // namespace

std::string Plan::setting_text(std::size_t graph, std::size_t method,
                               const std::string& key) const {
  for (const Settings* each : {&graphs[graph].settings, &methods[method].settings}) {
    if (each->contains(key)) return each->at(key).text;
  }
  return "";
}

std::optional<std::uint64_t> graph_seed(const PlanGraph& graph) {
  if (!graph.path.empty()) return std::nullopt;
  const auto seed = graph.settings.find("seed");
  return seed == graph.settings.end() ? GenerateOptions().seed : io::to_count(seed->second.text);
}

bool names_a_file(const PlanGraph& graph, const std::string& key) {
  return key == "truth" || key == "pin" || key == "initial" ||
         (key == "nodes" && !graph.path.empty());
}

Plan read_plan(const std::string& path, const std::string& folder, const MethodGroups& groups) {
  const toml::table table = parse_toml(path);
  Entries entries(table);
  Plan plan;
  if (const auto* seeds = entries.take("seeds")) plan.seeds = seeds_of(*seeds);
  if (const auto* timeout = entries.take("timeout")) plan.timeout = number_of(*timeout, "timeout");
  if (const auto* baseline = entries.take("baseline"))
    plan.baseline = text_of(*baseline, "baseline");
  const GraphDefaults defaults{folder, entries.take("replicates")};
  for (const Setting& included : values_of(entries.take("include"), "include")) {
    include_graphs(fs::path(path).parent_path() / included.text, defaults, plan);
  }
  for (const toml::node* node : items_of(entries.take("graphs"))) add_graphs(*node, defaults, plan);
  for (const toml::node* node : items_of(entries.take("methods"))) {
    add_methods(*node, entries, groups, plan);
  }
  lengthen_shared_names(plan.graphs);
  check_plan(plan, entries, path);
  const auto is_file = [](const PlanGraph& graph) { return !graph.path.empty(); };
  if (defaults.replicates && std::ranges::all_of(plan.graphs, is_file))
    reject(*defaults.replicates, replicates_of_files);
  plan.graphs = with_replicates(plan.graphs);
  return plan;
}

}  // namespace spinodal::bench
