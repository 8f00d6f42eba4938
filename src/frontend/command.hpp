// A command is a struct of settings, a function that declares its options, and a function from
// the settings to an outcome. Nothing here prints, exits or writes a file, so the program and
// any other caller get the same behaviour. detect.cpp is an example.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "frontend/job.hpp"
#include "frontend/options/options.hpp"

namespace spinodal {

std::string_view version();

/// What a command's main output is.
enum class MainOutput {
  nodes,  ///< A row for each node, which can also be written as a graph with attributes.
  rows,   ///< Any other table. On a terminal its columns are aligned.
  edges,  ///< Outcome::network. A graph file gets the table, a row a node, as attributes.
};

struct Example {
  std::string_view purpose;
  std::string_view arguments;  ///< What follows the command's name.
};

struct CommandInfo {
  std::string_view name;
  std::string_view purpose;  ///< One line.
  MainOutput output = MainOutput::rows;
  /// An option that makes the main table one of rows, whatever it is otherwise.
  std::string_view rows_with{};
  std::vector<Example> examples{};
  bool takes_seed = true;
  /// Whether all ranks run it. It must then write no file unless it leads; see tasks/team.hpp.
  bool spreads_over_ranks = false;
};

/// Set its options, then run it once. Every command has --threads, and --seed unless it opts out;
/// one with --truth has --truth-column.
/// The program adds --summary and --quiet, and -o unless the command declares "output" itself.
class Command {
 public:
  template <class Settings>
  Command(CommandInfo info, void (*declare)(OptionSet&, Settings&),
          Outcome (*body)(Settings&, Job&))
      : info_(std::move(info)) {
    auto settings = std::make_shared<Settings>();
    declare(*options_, *settings);
    declare_shared_options();
    body_ = [settings, body](Job& job) { return body(*settings, job); };
  }

  [[nodiscard]] const CommandInfo& info() const { return info_; }
  [[nodiscard]] OptionSet& options() { return *options_; }
  [[nodiscard]] const OptionSet& options() const { return *options_; }
  [[nodiscard]] unsigned threads() const { return run_->threads; }

  /// Outputs calls it, once its files are open.
  void expect(OutputNeeds needs) { needs_ = std::move(needs); }

  /// Throws UsageError for options that are missing or do not go together. run() starts with it.
  void check(const Context& context = {}) const;
  /// Throws UsageError and InputError.
  Outcome run(const Context& context = {});

 private:
  void declare_shared_options();

  CommandInfo info_;
  // On the heap, so that what the options refer to stays in place when the command moves.
  std::unique_ptr<OptionSet> options_ = std::make_unique<OptionSet>();
  std::unique_ptr<RunOptions> run_ = std::make_unique<RunOptions>();
  std::function<Outcome(Job&)> body_;
  OutputNeeds needs_;
};

}  // namespace spinodal
