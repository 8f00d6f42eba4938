#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "frontend/json.hpp"
#include "frontend/options/options.hpp"
#include "spinodal/input.hpp"
#include "spinodal/run.hpp"
#include "spinodal/table.hpp"
#include "tasks/stopwatch.hpp"

namespace spinodal {

/// What a report shows beside the summary, the text and the trace. All of it is optional.
struct ReportSubject {
  Partition partition{};              ///< Of the network, with labels from 0.
  std::vector<std::string> labels{};  ///< Names for those labels.
  std::vector<double> confidence{};   ///< Of each node.
  bool is_cut = false;
  Table rows{};        ///< For the command's own charts.
  Json data{};         ///< Further keys for the page's scripts.
  NodeLabels truth{};  ///< Job::complete fills it in.
};

/// A graph that a command derives from the one that it read.
struct DerivedGraph {
  Network network;
  Table nodes;  ///< Their attributes.
};

struct Outcome {
  Table table{};
  /// The command's own keys; those that every summary has are added to them. Unless the command
  /// sets seconds.solve, it is the time since the graph was read.
  Json summary{};
  std::string text{};  ///< A few lines for people, each with its line end.
  /// Under the names of their OptionSet::output_table options.
  std::map<std::string, Table> extra_tables{};
  /// For those of these options whose names end in "-graph". A graph file gets this, and any other
  /// file the table, which has the edges.
  std::map<std::string, DerivedGraph> extra_graphs{};
  /// The graph that was read, or one that the command made.
  std::shared_ptr<const Network> network{};
  ReportSubject subject{};
  std::string report{};  ///< The HTML page, when --report is given.
};

/// What a caller may lend to a command. All of it is optional.
struct Context {
  /// Gives a graph that is in memory, in place of the GRAPH argument.
  std::function<std::shared_ptr<const Network>(const InputOptions&)> network{};
  /// Gives the labels that a file option names.
  std::function<NodeLabels(const std::string&, const Network&, const LabelOptions&)> labels =
      read_labels_with;
  /// Called when work starts that has a result to give if it is interrupted. Returns the flag.
  std::function<const std::atomic<bool>*()> watch_interrupt{};
  std::function<void(const Progress&)> on_progress{};
  /// For a graph of neighbours among points: the same graph of one Gaussian cloud like them, from
  /// a seed. Many threads may call it at once.
  std::function<Graph(std::uint64_t)> draw_cloud{};
  Ranks* ranks = nullptr;  ///< Those that run the command together; null for this process alone.
};

/// What the files of a run need of its graph.
struct OutputNeeds {
  bool attributes = false;  ///< Whether the graph itself is written, and with it its attributes.
  /// Throws OutputError for names that would not survive. It is called before any search.
  std::function<void(const NodeNames&)> check_names{};
};

struct GraphSource {
  std::string path{};
  InputOptions input{};
  bool takes_layers = false;  ///< add_layer_options sets it. Without it, layers are refused.
};

/// One run of a command: how it reaches its input and its caller.
class Job {
 public:
  Job(const OptionSet& options, const Context& context, RunOptions run, OutputNeeds needs = {})
      : options_(options), context_(context), run_(std::move(run)), needs_(std::move(needs)) {}

  [[nodiscard]] bool given(std::string_view option) const { return options_.given(option); }

  [[nodiscard]] const Context& context() const { return context_; }

  /// Whether --resolution is auto.
  [[nodiscard]] bool chooses_resolution() const;
  [[nodiscard]] bool chooses_coupling() const { return options_.text_given("coupling") == "auto"; }

  /// Reads the graph, and refuses options that do not apply to it. Call it once.
  const Network& read_network(GraphSource& source);
  /// Labels for the nodes of that graph.
  NodeLabels read_labels(const std::string& path, const LabelOptions& options = {});
  /// That of --truth-column, or empty.
  [[nodiscard]] std::string truth_column() const { return options_.text_given("truth-column"); }
  /// The file of the truth, or else the attribute that holds it.
  [[nodiscard]] std::string truth_name() const;
  /// Keeps the truth for the report, if there is to be one.
  void keep_truth(const NodeLabels& truth) {
    if (given("report")) truth_ = truth;
  }

  [[nodiscard]] std::uint64_t seed() const { return run_.seed; }
  /// Whether this process writes the results, which of several ranks only the first does.
  [[nodiscard]] bool leads() const;

  /// Seed, threads, progress and the interrupt flag. Ask for them just before the search starts:
  /// until then Ctrl-C ends the program at once, and from then on the command must watch the flag.
  [[nodiscard]] RunOptions start_search() const;

  /// Tells the user of an assumption, in the text and in the summary's input.notes.
  void note(std::string phrase) { notes_.push_back(std::move(phrase)); }
  /// Tells the user that the result is of little use, why, and what to try: in the text, in the
  /// summary's `warnings`, and as a warning in Python. An empty phrase is none.
  void warn(std::string phrase) {
    if (!phrase.empty()) warnings_.push_back(std::move(phrase));
  }

  /// Keys and lines of text from a step that comes before the command's own work.
  void preface(const Json& summary, const std::string& text) {
    preface_.merge(summary);
    preface_text_ += text;
  }

  /// Adds what every outcome has, and a warning of a trivial result if the command gave none.
  [[nodiscard]] Outcome complete(std::string_view command, Outcome outcome);

 private:
  void check_layers_fit(const GraphSource& source) const;

  const OptionSet& options_;
  const Context& context_;
  RunOptions run_;
  OutputNeeds needs_;
  std::shared_ptr<const Network> network_;
  std::vector<std::string> notes_;
  std::vector<std::string> warnings_;
  NodeLabels truth_;
  Json preface_;
  std::string preface_text_;
  double read_seconds_ = 0;
  Stopwatch stopwatch_;
};

}  // namespace spinodal
