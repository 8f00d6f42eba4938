#include "frontend/results/scale_results.hpp"

#include <format>

#include "frontend/words.hpp"

namespace spinodal {
namespace {

Json scale_entry(const Scale& scale) {
  return Json()
      .set("resolution", scale.resolution)
      .set("communities", scale.communities)
      .set("description_length", scale.description_length);
}

}  // namespace

Json scale_summary(const ScaleChoice& choice) {
  return Json()
      .set("resolution", choice.resolution)
      .set("description_length", choice.description_length)
      .set("scale.supported", choice.supported())
      .set("scale.evidence", choice.evidence)
      .set("scale.rival", choice.rival ? scale_entry(*choice.rival) : Json());
}

std::string scale_text(const ScaleChoice& choice) {
  std::string text = std::format("resolution {:.4g}: description length {:.1f} bits",
                                 choice.resolution, choice.description_length);
  text += choice.supported()
              ? std::format(", with {:.1f} bits of evidence against chance\n", choice.evidence)
              : "\n";
  if (const auto& rival = choice.rival) {
    text += std::format("a second scale is nearly as good: resolution {:.4g}, {}, {:.1f} bits\n",
                        rival->resolution, counted(rival->communities, "community"),
                        rival->description_length);
  }
  return text;
}

void warn_of_no_scale(Job& job, const Graph& graph) {
  // A graph without links has a warning of its own.
  if (graph.links().entry_count() == 0) return;
  job.warn(
      "no scale is supported: no partition that was found describes the links better than a random "
      "graph does, so any groups may be chance; significance is a more sensitive test");
}

void report_scale(Job& job, const Graph& graph, const AutoSolution& solution) {
  Json tried = Json::array();
  for (const Scale& scale : solution.tried) tried.push_back(scale_entry(scale));
  std::string text = scale_text(solution.scale);
  if (solution.rare_groups > 0) {
    text += std::format("kept apart {} that this resolution would merge\n",
                        counted(solution.rare_groups, "rare group"));
  }
  job.preface(scale_summary(solution.scale)
                  .set("scale.rare_groups", solution.rare_groups)
                  .set("scale.tried", std::move(tried)),
              text);
  if (!solution.scale.supported()) warn_of_no_scale(job, graph);
}

void settle_resolution(Job& job, const Graph& graph, Model& model) {
  if (!job.chooses_resolution()) return;
  const AutoSolution chosen = choose_resolution(graph, {.model = model, .run = job.start_search()});
  model.resolution = chosen.scale.resolution;
  report_scale(job, graph, chosen);
}

}  // namespace spinodal
