#include "frontend/command.hpp"

#include "frontend/label_files.hpp"
#include "frontend/results/report.hpp"
#include "spinodal/errors.hpp"
#include "tasks/parallel.hpp"

namespace spinodal {
namespace {

constexpr double most_threads = 4096;

}  // namespace

std::string_view version() {
  return SPINODAL_VERSION;
}

void Command::declare_shared_options() {
  if (options_->find("truth") != nullptr) add_truth_column_option(*options_);
  options_->group("Running");
  if (info_.takes_seed) {
    options_->number("seed", "N", run_->seed, {}, "The same seed gives the same result");
  }
  options_->number("threads", "N", run_->threads, {1, most_threads}, "Never changes the result")
      .value = [&run = *run_] { return Json(run.threads == 0 ? thread_count() : run.threads); };
}

void Command::check(const Context& context) const {
  for (const Option& option : options_->all()) {
    const bool lent = option.name == "graph" && context.network;
    if (option.is_required && option.given.empty() && !lent) {
      throw UsageError(std::string(info_.name) + " needs " + option.label());
    }
  }
  options_->check();
}

Outcome Command::run(const Context& context) {
  check(context);
  Outcome outcome;
  with_threads(run_->threads, [&] {
    Job job(*options_, context, *run_, needs_);
    outcome = job.complete(info_.name, body_(job));
    if (job.given("report") && job.leads()) outcome.report = report_page(outcome, *options_);
  });
  return outcome;
}

}  // namespace spinodal
