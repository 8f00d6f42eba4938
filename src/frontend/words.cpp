#include "frontend/words.hpp"

#include <cmath>
#include <format>

#include "model/null_models.hpp"

namespace spinodal {

Choices<Method> method_words() {
  return {{"anneal", Method::anneal},
          {"temper", Method::temper},
          {"cross-entropy", Method::cross_entropy}};
}

Choices<NullModel> null_words() {
  Choices<NullModel> words;
  for (const NullModelEntry& entry : null_models()) words.emplace_back(entry.name, entry.id);
  return words;
}

Choices<Effort> effort_words() {
  return {{"fast", Effort::fast}, {"normal", Effort::normal}, {"strong", Effort::strong}};
}

std::string_view kind_name(GraphKind kind) {
  return word_for<GraphKind>({{"undirected", GraphKind::undirected},
                              {"directed", GraphKind::directed},
                              {"bipartite", GraphKind::bipartite}},
                             kind);
}

std::string_view stop_name(StopReason reason) {
  return word_for<StopReason>({{"effort", StopReason::effort},
                               {"work", StopReason::work},
                               {"time_limit", StopReason::time_limit},
                               {"interrupt", StopReason::interrupt}},
                              reason);
}

std::string graph_form(const Graph& graph) {
  return std::format("{}{}", graph.is_signed() ? "signed " : "", kind_name(graph.kind()));
}

std::string model_name(const Graph& graph, const Model& model) {
  return std::format("{} {}", graph_form(graph), word_for(null_words(), model.null));
}

std::string counted(std::size_t count, std::string_view noun) {
  if (count == 1) return std::format("1 {}", noun);
  if (noun.ends_with('y')) return std::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return std::format("{} {}s", count, noun);
}

std::string decimals(std::optional<double> value) {
  if (!value) return "undefined";
  // Rounding errors around zero would otherwise read "-0.000000".
  return std::format("{:.6f}", std::abs(*value) < 5e-7 ? 0.0 : *value);
}

std::string work_text(StopReason reason, double seconds, std::uint64_t work) {
  return std::format(
      "{} {:.3f} s, work {}\n",
      reason == StopReason::interrupt ? "interrupted: this is what was found in" : "solved in",
      seconds, work);
}

}  // namespace spinodal
