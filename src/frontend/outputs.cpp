#include "frontend/outputs.hpp"

#include <filesystem>
#include <format>
#include <map>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

struct PathUse {
  std::string option;
  std::string path;
  bool is_output;
};

/// The same text for all paths to one file, or an empty one for devices and pipes, which hold
/// nothing to lose. Hard links are safe apart, since a file is replaced and never rewritten.
std::string identity_of(const PathUse& use) {
  namespace fs = std::filesystem;
  const char* stream = use.is_output ? "/dev/stdout" : "/dev/stdin";
  const fs::path path = use.path == "-" ? stream : use.path;
  std::error_code error;
  if (fs::is_other(path, error)) return use.path == "-" ? stream : "";
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

void refuse_clashes(const std::vector<PathUse>& uses) {
  std::map<std::string, const PathUse*> first_uses;
  for (const PathUse& use : uses) {
    const std::string identity = identity_of(use);
    const auto [entry, is_new] = first_uses.emplace(identity, &use);
    if (is_new || identity.empty()) continue;
    const PathUse& first = *entry->second;
    if (first.path == "-" && use.path == "-" && first.is_output == use.is_output) {
      throw UsageError(std::format("{} and {} cannot share standard {}", first.option, use.option,
                                   use.is_output ? "output" : "input"));
    }
    if (use.is_output) {
      throw UsageError(std::format("{} would replace '{}', which is also {}", use.option, identity,
                                   first.option));
    }
  }
}

/// Inputs come first.
std::vector<PathUse> path_uses(const OptionSet& options, const OutputSettings& settings) {
  std::vector<PathUse> uses;
  for (const Option::Path role :
       {Option::Path::input, Option::Path::output_table, Option::Path::report}) {
    for (const Option& option : options.all()) {
      if (option.path != role) continue;
      for (const std::string& path : option.given) {
        if (!path.empty()) uses.push_back({option.label(), path, role != Option::Path::input});
      }
    }
  }
  if (!settings.main_file.empty()) {
    uses.push_back({"--output", settings.main_file, true});
  } else if (settings.prints_table) {
    uses.push_back({"the main table", "-", true});
  }
  if (!settings.summary_file.empty()) uses.push_back({"--summary", settings.summary_file, true});
  return uses;
}

void write_main(MainOutput kind, bool may_align, const Outcome& outcome, OutputFile& file) {
  if (is_graph_file(file)) return write_graph(*outcome.network, outcome.table, file);
  if (kind == MainOutput::edges) return write_edge_list(outcome.network->graph, file);
  const bool aligned = may_align && kind == MainOutput::rows && file.is_terminal();
  write_table(outcome.table, aligned ? TableStyle::aligned : table_style(file), file);
}

void write_extra(const std::string& name, const Outcome& outcome, OutputFile& file) {
  if (!is_graph_file(file))
    return write_table(outcome.extra_tables.at(name), table_style(file), file);
  const DerivedGraph& graph = outcome.extra_graphs.at(name);
  write_graph(graph.network, graph.nodes, file);
}

MainOutput main_output_of(const Command& command) {
  const CommandInfo& info = command.info();
  if (command.options().text_given("per-node") == "true") return MainOutput::nodes;
  const bool rows_asked = !info.rows_with.empty() && command.options().given(info.rows_with);
  return rows_asked ? MainOutput::rows : info.output;
}

void refuse_graph_file(const OutputFile& file, std::string_view writer) {
  if (is_graph_file(file)) {
    throw UsageError(std::format("{} writes a table, not a {} graph; name a .tsv or .csv file",
                                 writer, file.extension()));
  }
}

void refuse_unwritten_format(const OutputFile& file) {
  if (names_unwritten_format(file)) {
    throw UsageError(std::format(
        "{} files are read but not written; name a .tsv or .csv file, or for a graph .graphml, "
        ".gml or .dot",
        file.extension()));
  }
}

}  // namespace

void add_output_options(Command& command, OutputSettings& settings) {
  OptionSet& options = command.options();
  options.group("Output");
  if (options.find("output") == nullptr) {
    std::string help = "In place of standard output: TSV, or by extension .csv, .md or .tex";
    if (command.info().output != MainOutput::rows) help += "; a graph for .graphml, .gml or .dot";
    options.text("output", "FILE", settings.main_file, help).alias("o");
  }
  options.text("summary", "FILE", settings.summary_file, "Write a summary as JSON");
  options.flag("quiet", settings.quiet, "No summary or progress bar on standard error").alias("q");
}

Outputs::Outputs(Command& command, const OutputSettings& settings) {
  refuse_clashes(path_uses(command.options(), settings));
  const MainOutput kind = main_output_of(command);
  if (kind == MainOutput::edges && names_document(settings.main_file))
    throw UsageError("a graph is not written as Markdown or LaTeX; name a .tsv or .csv file");
  OutputNeeds needs{.check_names = std::bind_front(&Outputs::check_names, this)};
  if (settings.prints_table || !settings.main_file.empty()) {
    const OutputFile& main_file =
        open(settings.main_file.empty() ? "-" : settings.main_file,
             std::bind_front(write_main, kind, settings.may_align), kind == MainOutput::nodes);
    refuse_unwritten_format(main_file);
    if (kind == MainOutput::rows) refuse_graph_file(main_file, command.info().name);
    needs.attributes = is_graph_file(main_file);
  }
  for (const Option& option : command.options().all()) {
    if (option.path != Option::Path::output_table || option.given.empty() ||
        option.given.front().empty())
      continue;
    const OutputFile& file =
        open(option.given.front(), std::bind_front(write_extra, option.name), option.holds_names);
    if (option.name.ends_with("-graph")) {
      refuse_unwritten_format(file);
    } else {
      refuse_graph_file(file, option.label());
    }
  }
  if (command.options().given("report")) {
    open(command.options().text_given("report"),
         [](const Outcome& outcome, OutputFile& file) { file.write(outcome.report); });
  }
  if (!settings.summary_file.empty()) {
    open(settings.summary_file, [](const Outcome& outcome, OutputFile& file) {
      file.write(outcome.summary.dump(2) + "\n");
    });
  }
  command.expect(std::move(needs));
}

void Outputs::check_names(const NodeNames& names) const {
  for (const Destination& to : destinations_) {
    if (to.holds_names) check_names_survive(names, to.file);
  }
}

OutputFile& Outputs::open(const std::string& path, Writer writer, bool holds_names) {
  destinations_.push_back({OutputFile(path), std::move(writer), path == "-", holds_names});
  return destinations_.back().file;
}

void Outputs::write(const Outcome& outcome) {
  // Standard output goes last, so that a reader such as `head` does not cost the user the files.
  for (const bool standard_output : {false, true}) {
    for (Destination& to : destinations_) {
      if (to.is_standard_output == standard_output) to.writer(outcome, to.file);
    }
    for (Destination& to : destinations_) {
      if (to.is_standard_output == standard_output) to.file.commit();
    }
  }
}

}  // namespace spinodal
