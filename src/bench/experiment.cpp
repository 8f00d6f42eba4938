#include "bench/experiment.hpp"

#include <atomic>
#include <filesystem>
#include <format>
#include <memory>
#include <mutex>
#include <system_error>

#include "bench/store.hpp"
#include "io/stream/bytes.hpp"
#include "io/stream/text.hpp"
#include "model/null_models.hpp"
#include "spinodal/errors.hpp"
#include "tasks/deadline.hpp"
#include "tasks/parallel.hpp"
#include "tasks/team.hpp"

namespace spinodal::bench {
namespace {

/// The files count as if joined end to end. A pipe has no contents to compare later, and counts as
/// empty.
std::uint32_t joint_checksum(const PlanGraph& graph, auto checksum_of) {
  std::vector<std::string> paths = {graph.path};
  for (const auto& [key, setting] : graph.settings) {
    if (names_a_file(graph, key)) paths.push_back(setting.text);
  }
  Checksum joint;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (path != "-" && !std::filesystem::is_other(path, ignored)) joint.append(checksum_of(path));
  }
  return joint.crc;
}

std::uint32_t checksum_as_read(const PlanGraph& graph, const LoadedGraph& loaded) {
  return joint_checksum(graph, [&](const std::string& path) {
    const auto read = loaded.checksums.find(path);
    return read == loaded.checksums.end() ? Checksum() : read->second;
  });
}

std::uint32_t checksum_on_disk(const PlanGraph& graph) {
  return joint_checksum(graph, [](const std::string& path) {
    try {
      return io::file_checksum(path);
    } catch (const std::system_error&) {
      return Checksum();  // Reading the graph will report it.
    }
  });
}

/// Only under the plain configuration model do the energies of a trace tell the modularity.
std::vector<std::array<double, 2>> modularity_trace(const MeasuredTrial& run, const Model& model) {
  const Measures& last = run.measures;
  if (std::isnan(last.modularity)) return {};
  std::vector<std::array<double, 2>> trace;
  if (gives_modularity(model) && model.resolution == 1 && model.negative_resolution == 1 &&
      last.energy != 0) {
    for (const TracePoint& point : run.trial.solution.trace) {
      const double modularity = last.modularity * (point.energy / last.energy);
      if (trace.empty() || modularity > trace.back()[1])
        trace.push_back({point.seconds, modularity});
    }
  }
  trace.push_back({last.seconds, last.modularity});
  return trace;
}

constexpr std::string_view starved_note = "out of memory or processes";

std::string note_on(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  const bool starved =
      dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
      (system != nullptr && (system->code() == std::errc::not_enough_memory ||
                             system->code() == std::errc::resource_unavailable_try_again));
  return starved ? std::string(starved_note) : error.what();
}

/// A graph is read when its first run needs it, and dropped after its last.
struct SharedGraph {
  std::once_flag reading;
  std::unique_ptr<LoadedGraph> loaded;
  std::string failure;
  std::atomic<std::size_t> runs_left = 0;
  std::uint32_t checksum = 0;  ///< Of the bytes that were read.
  /// What stored runs or other ranks have, if there are any.
  std::optional<std::uint32_t> expected_checksum;
};

class Runner {
 public:
  Runner(const Experiment& experiment, const BenchOptions& options)
      : experiment_(experiment),
        plan_(experiment.plan),
        options_(options),
        threads_(options.run.threads > 0 ? options.run.threads : thread_count()),
        graphs_(plan_.graphs.size()),
        records_(plan_.run_count()) {}

  BenchResult run_all() {
    if (team_.size() > 1) compare_inputs_of_ranks();
    if (!options_.folder.empty()) resume();
    std::vector<std::size_t> missing;
    for (std::size_t run = 0; run < records_.size(); ++run) {
      if (!records_[run]) missing.push_back(run);
    }
    for (const std::size_t index : team_.share(missing.size())) {
      ++graphs_[plan_.graph_of(missing[index])].runs_left;
    }
    BenchResult result{{}, records_.size() - missing.size()};
    finished_ = result.resumed;
    with_threads(std::max(threads_, options_.jobs), [&] {
      const auto task = [&](std::size_t index) { return finish(missing[index]); };
      for (auto& record : team_.run<RunRecord>(missing.size(), options_.jobs, task)) {
        if (record) records_[record->run] = std::move(record);
      }
    });
    for (std::optional<RunRecord>& record : records_) {
      if (!record) continue;
      result.starved += record->note == starved_note ? 1U : 0U;
      result.records.push_back(std::move(*record));
    }
    return result;
  }

 private:
  [[nodiscard]] bool interrupted() const {
    return Deadline({}, options_.run.interrupt).interrupted();
  }

  std::uint32_t expect_files_on_disk(std::size_t graph) {
    std::optional<std::uint32_t>& expected = graphs_[graph].expected_checksum;
    if (!expected) expected = checksum_on_disk(plan_.graphs[graph]);
    return *expected;
  }

  void compare_inputs_of_ranks() {
    std::vector<std::size_t> checksums;
    checksums.reserve(graphs_.size());
    for (std::size_t graph = 0; graph < graphs_.size(); ++graph)
      checksums.push_back(expect_files_on_disk(graph));
    team_.require_same_input(checksums);
  }

  /// Rank 0 holds the folder and reads it. Every rank saves its own runs there.
  void resume() {
    if (team_.leads()) {
      store_.emplace(options_.folder, plan_);
      for (std::size_t run = 0; run < records_.size(); ++run) records_[run] = load(run);
    } else {
      store_.emplace(options_.folder);
    }
    team_.pool(records_);
  }

  [[nodiscard]] std::optional<RunRecord> load(std::size_t run) {
    const std::string resolution =
        plan_.setting_text(plan_.graph_of(run), plan_.method_of(run), "resolution");
    std::optional<RunRecord> record =
        store_->load(run, {.resolution = io::to_number(resolution).value_or(undefined)});
    if (record && record->input_checksum != expect_files_on_disk(plan_.graph_of(run))) {
      store_->refuse(std::format("holds results for {}, whose files have changed",
                                 plan_.graphs[plan_.graph_of(run)].name));
    }
    return record;
  }

  void read(const PlanGraph& planned, SharedGraph& graph) const {
    try {
      LoadedGraph loaded = experiment_.load(planned);
      graph.checksum = checksum_as_read(planned, loaded);
      if (graph.checksum != graph.expected_checksum.value_or(graph.checksum))
        throw InputError("its files changed after the bench began");
      graph.loaded = std::make_unique<LoadedGraph>(std::move(loaded));
    } catch (const std::exception& error) {
      graph.failure = note_on(error);
    }
  }

  /// No record after an interrupt.
  std::optional<RunRecord> finish(std::size_t run) {
    if (interrupted()) return std::nullopt;
    SharedGraph& graph = graphs_[plan_.graph_of(run)];
    std::call_once(graph.reading, [&] { read(plan_.graphs[plan_.graph_of(run)], graph); });
    RunRecord record{.run = run,
                     .status = "unreadable",
                     .note = graph.failure,
                     .input_checksum = graph.checksum,
                     .platform = platform_};
    const bool ran = graph.loaded && attempt(*graph.loaded, record);
    if (--graph.runs_left == 0) graph.loaded.reset();
    if (interrupted()) return std::nullopt;
    // A run that never began is not stored, so that mending its files is enough.
    if (store_ && ran) store_->save(record);
    const std::scoped_lock lock(progress_);
    const double done = static_cast<double>(++finished_) / static_cast<double>(records_.size());
    if (options_.run.on_progress) options_.run.on_progress({done});
    return record;
  }

  /// Fills the record, and says whether the method ran.
  bool attempt(const LoadedGraph& loaded, RunRecord& record) const {
    const Graph& graph = loaded.network->graph;
    record.nodes = graph.node_count();
    record.edges = static_cast<double>(graph.edge_count());
    try {
      auto [detector, solve] =
          experiment_.prepare(plan_.graphs[plan_.graph_of(record.run)],
                              plan_.methods[plan_.method_of(record.run)], graph);
      solve.constraints.pins = loaded.pins;
      solve.constraints.initial = loaded.initial;
      const unsigned share = std::max(1U, threads_ / options_.jobs);
      solve.run = {plan_.seed_of(record.run), solve.run.threads > 0 ? solve.run.threads : share,
                   options_.run.interrupt};
      const MeasuredTrial measured =
          measure(graph, detector, {solve, plan_.timeout, options_.jobs == 1}, loaded.truth);
      record.status = name_of(measured.trial.status);
      record.note = measured.trial.note;
      record.measures = measured.measures;
      record.trace = modularity_trace(measured, solve.model);
      return true;
    } catch (const std::exception& error) {
      record.status = name_of(TrialStatus::refused);
      record.note = note_on(error);
      return false;
    }
  }

  const Experiment& experiment_;
  const Plan& plan_;
  const BenchOptions& options_;
  unsigned threads_;
  Team team_{options_.run.ranks};
  Platform platform_ = this_platform();
  std::optional<RunStore> store_;
  std::vector<SharedGraph> graphs_;
  std::vector<std::optional<RunRecord>> records_;
  std::mutex progress_;
  std::size_t finished_ = 0;
};

}  // namespace

BenchResult run_experiment(const Experiment& experiment, const BenchOptions& options) {
  return Runner(experiment, options).run_all();
}

}  // namespace spinodal::bench
