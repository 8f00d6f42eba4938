#include <cmath>
#include <format>
#include <ranges>

#include "commands/commands.hpp"
#include "frontend/label_files.hpp"
#include "frontend/options/option_groups.hpp"
#include "frontend/results/explanations.hpp"
#include "frontend/results/inner_cheeger.hpp"
#include "frontend/results/layer_results.hpp"
#include "frontend/results/report.hpp"
#include "frontend/results/results.hpp"
#include "frontend/results/scale_results.hpp"
#include "frontend/words.hpp"

namespace spinodal {
namespace {

/// The text for people leaves longer lists to the table and the summary.
constexpr std::size_t most_listed = 6;
/// Shares of a modularity that is 0 but for rounding would be noise.
constexpr double least_shared_modularity = 1e-12;

struct ScoreSettings {
  GraphSource graph;
  std::vector<std::string> partition_files;
  Model model;
  bool per_community = false;
  bool per_node = false;
  bool inner_cheeger = false;
  std::string truth_file;
};

void declare_score(OptionSet& options, ScoreSettings& settings) {
  add_graph_options(options, settings.graph);
  options.input_files("partition", settings.partition_files, "Tables of nodes and their labels")
      .positional()
      .required();
  add_layer_options(options, settings.graph, settings.model);
  add_model_options(options, settings.model);
  options.group("Scores");
  const auto is_plain = [](const Graph& graph) { return graph.layers() == nullptr; };
  // An option has one phrase for all its conditions.
  const std::string one_plain = "with one partition of a graph without layers";
  const std::string per_node_only = one_plain + ", and without --per-community";
  const auto has_one = [&settings] { return settings.partition_files.size() == 1; };
  options.flag("per-community", settings.per_community,
               "A row for each community: its scores, members and dominant attributes");
  options
      .flag("per-node", settings.per_node,
            "A row for each node: its role; -o can then write the graph with them")
      .only_if([&settings,
                has_one] { return !settings.per_node || (has_one() && !settings.per_community); },
               per_node_only)
      .only_for(is_plain, per_node_only);
  options.flag("inner-cheeger", settings.inner_cheeger, "Bound the bottleneck in each community")
      .only_for(is_plain, "to graphs without layers");
  add_truth_option(options, settings.truth_file);
  options.output_table("pairs", "Write the agreement of every pair of partitions")
      .without_names()
      .only_if([&settings] { return settings.partition_files.size() > 1; },
               "with two or more partitions");
  options
      .output_table("write-community-graph",
                    "Write the graph of communities: a table of edges, or .graphml, .gml or .dot")
      .without_names()
      .only_if(has_one, one_plain)
      .only_for(is_plain, one_plain);
  add_report_option(options);
}

/// Each vector has an item for each partition, or none if it was not asked for.
struct ScoredPartitions {
  std::vector<std::string> names;
  std::vector<Partition> partitions{};
  std::vector<std::vector<std::string>> label_texts{};
  std::vector<Scores> scores{};
  std::vector<double> description_lengths{};
  std::vector<Agreement> with_truth{};
  std::vector<InnerBounds> inner{};
};

Table partition_table(const ScoredPartitions& scored) {
  Table table;
  table.add("partition", scored.names);
  add_score_columns(table, scored.scores);
  if (!scored.with_truth.empty()) add_agreement_columns(table, scored.with_truth);
  return table;
}

/// What describes the members of communities.
struct MemberFacts {
  const Network& network;
  std::vector<NodeCategory> categories;
};

/// The truth comes first, and stands in for the attribute that it was taken from.
std::vector<NodeCategory> categories_with(NodeLabels truth, const Network& network) {
  std::vector<NodeCategory> categories = node_categories(network);
  if (truth.labels.empty()) return categories;
  std::erase_if(categories, [&](const NodeCategory& category) {
    return category.values.labels == truth.labels && category.values.texts == truth.texts;
  });
  for (NodeCategory& category : categories) {
    if (category.name == "truth") category.name = "input_truth";
  }
  categories.emplace(categories.begin(), "truth", std::move(truth));
  return categories;
}

void add_community_columns(Table& table, const ScoredPartitions& scored, std::size_t index,
                           std::span<const CommunityScores> rows, const MemberFacts& facts) {
  const auto name = [&](const CommunityScores& row) {
    return scored.label_texts[index][row.label];
  };
  const double whole = scored.scores[index].modularity.value_or(0);
  const auto share = [&](const CommunityScores& row) {
    return whole > least_shared_modularity ? *row.modularity / whole : Table::undefined_real;
  };
  table.add("community", cells(rows, name))
      .add("size", cells(rows, &CommunityScores::size))
      .add("volume", cells(rows, &CommunityScores::volume))
      .add("inner", cells(rows, &CommunityScores::inner))
      .add("cut", cells(rows, &CommunityScores::cut))
      .add("conductance", cells(rows, &CommunityScores::conductance))
      .add("cohesion", cells(rows, &CommunityScores::cohesion))
      .add("adhesion", cells(rows, &CommunityScores::adhesion))
      .add("connected", cells(rows, &CommunityScores::connected))
      .add("modularity", cells(rows, &CommunityScores::modularity))
      .add("modularity_share", cells(rows, share));
  // The copies of a node would count as independent members.
  if (facts.network.graph.layers() != nullptr) return;
  const Partition labels(std::from_range, rows | std::views::transform(&CommunityScores::label));
  add_member_columns(table, facts.network, scored.partitions[index], labels, facts.categories);
}

Table community_table(const ScoredPartitions& scored, const MemberFacts& facts) {
  std::vector<Table> tables(scored.names.size());
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const std::vector<CommunityScores>& rows = scored.scores[index].communities;
    tables[index].add("partition", Table::Texts(rows.size(), scored.names[index]));
    add_community_columns(tables[index], scored, index, rows, facts);
  }
  return stacked(tables);
}

void add_community_graph(const ScoredPartitions& scored, const MemberFacts& facts,
                         Outcome& outcome) {
  std::vector<CommunityScores> rows = scored.scores.front().communities;
  std::ranges::sort(rows, {}, &CommunityScores::label);
  DerivedGraph& graph = outcome.extra_graphs["write-community-graph"];
  graph.network =
      community_network(facts.network.graph, scored.partitions.front(), scored.label_texts.front());
  add_community_columns(graph.nodes, scored, 0, rows, facts);
  outcome.extra_tables["write-community-graph"] = named_edge_table(graph.network);
}

Table main_score_table(const ScoreSettings& settings, const ScoredPartitions& scored,
                       const MemberFacts& facts) {
  if (settings.per_node)
    return role_table(facts.network, scored.partitions.front(), scored.label_texts.front());
  Table table = settings.per_community ? community_table(scored, facts) : partition_table(scored);
  if (settings.inner_cheeger)
    add_inner_cheeger_columns(table, scored.inner, settings.per_community);
  if (!settings.per_community)
    table.add("description_length", cells(scored.description_lengths, std::identity()));
  return table;
}

void report_partitions(const ScoredPartitions& scored, const Model& model, Outcome& outcome) {
  Json list;
  for (std::size_t index = 0; index < scored.names.size(); ++index) {
    Json summary = scores_summary(scored.scores[index]);
    summary.set("description_length", scored.description_lengths[index]);
    std::string text = scores_text(scored.scores[index], model);
    if (const double bits = scored.description_lengths[index]; !std::isnan(bits)) {
      text += std::format("\n  description length {:.1f} bits", bits);
    }
    if (!scored.with_truth.empty()) {
      summary.set("agreement", agreement_summary(scored.with_truth[index]));
      text += "\n  against the truth: " + agreement_text(scored.with_truth[index]);
    }
    if (!scored.inner.empty()) {
      summary.set("inner_cheeger", inner_cheeger_summary(scored.inner[index]));
      text += "\n  " + inner_cheeger_text(scored.inner[index]);
    }
    if (index == 0) outcome.summary.merge(summary);
    list.push_back(Json().set("partition", scored.names[index]).merge(summary));
    if (scored.names.size() <= most_listed) {
      outcome.text += std::format("{}: {}\n", scored.names[index], text);
    }
  }
  outcome.summary.set("partitions", std::move(list));
}

void report_pairs(const ScoredPartitions& scored, Outcome& outcome) {
  const std::vector<PairAgreement> pairs = pairwise_agreement(scored.partitions);
  const auto first = [&](const PairAgreement& pair) { return scored.names[pair.first]; };
  const auto second = [&](const PairAgreement& pair) { return scored.names[pair.second]; };
  Json list = Json::array();
  for (const PairAgreement& pair : pairs) {
    list.push_back(Json()
                       .set("first", first(pair))
                       .set("second", second(pair))
                       .merge(agreement_summary(pair)));
    if (pairs.size() <= most_listed) {
      outcome.text +=
          std::format("{} against {}: {}\n", first(pair), second(pair), agreement_text(pair));
    }
  }
  outcome.summary.set("pairs", std::move(list));
  Table& table = outcome.extra_tables["pairs"];
  table.add("first", cells(pairs, first)).add("second", cells(pairs, second));
  add_agreement_columns(table, std::vector<Agreement>(std::from_range, pairs));
}

Outcome run_score(ScoreSettings& settings, Job& job) {
  const bool describes_members = settings.per_community || job.given("write-community-graph");
  if (describes_members) settings.graph.input.attributes = KeptAttributes::nodes;
  const Network& network = job.read_network(settings.graph);
  NodeLabels truth = read_named_truth(job, network, settings.truth_file);
  ScoredPartitions scored{settings.partition_files};
  for (const std::string& path : scored.names) {
    NodeLabels file = read_partition(job, network, path);
    scored.partitions.push_back(std::move(file.labels));
    scored.label_texts.push_back(std::move(file.texts));
  }
  settle_resolution(job, network.graph, settings.model);
  settle_coupling(job, network.graph, settings.model);
  for (const Partition& partition : scored.partitions) {
    scored.description_lengths.push_back(
        network.graph.layers() != nullptr
            ? Table::undefined_real
            : description_length(network.graph, partition, settings.model.null));
    scored.scores.push_back(score(network.graph, partition, settings.model));
    if (!truth.labels.empty()) scored.with_truth.push_back(agreement(partition, truth.labels));
    if (settings.inner_cheeger) {
      scored.inner.push_back(inner_cheeger(network.graph, partition, job.start_search()));
    }
  }
  MemberFacts facts{network, {}};
  if (describes_members) facts.categories = categories_with(std::move(truth), network);
  Outcome outcome{main_score_table(settings, scored, facts)};
  if (job.given("write-community-graph")) add_community_graph(scored, facts, outcome);
  outcome.summary.set("model", model_name(network.graph, settings.model));
  report_partitions(scored, settings.model, outcome);
  report_layers(job, network, scored.partitions.front(), scored.label_texts.front(), outcome);
  report_pairs(scored, outcome);
  // Nothing was searched for, but every summary of a partition has these keys.
  outcome.summary.set("work", 0).set("stopped_by", Json());
  if (job.given("report")) {
    outcome.subject.partition = std::move(scored.partitions.front());
    outcome.subject.labels = std::move(scored.label_texts.front());
  }
  return outcome;
}

}  // namespace

Command score_command() {
  return {
      {.name = "score",
       .purpose = "Score partitions of a graph, and compare them",
       .examples =
           {{"Modularity, conductance and the rest", "data/karate.edges data/karate.labels"},
            {"A row for each community", "data/karate.edges data/karate.labels --per-community"},
            {"The role of each node", "data/karate.edges data/karate.labels --per-node"},
            {"The graph of communities, for Gephi or Cytoscape",
             "data/karate.edges data/karate.labels --write-community-graph clubs.graphml"}}},
      declare_score,
      run_score};
}

}  // namespace spinodal
