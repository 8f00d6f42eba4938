// The words that options take and summaries give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/options/options.hpp"
#include "spinodal/solve.hpp"

namespace spinodal {

Choices<Method> method_words();
Choices<NullModel> null_words();
Choices<Effort> effort_words();

std::string_view kind_name(GraphKind kind);
std::string_view stop_name(StopReason reason);

/// "undirected", "signed bipartite".
std::string graph_form(const Graph& graph);
/// "signed directed configuration".
std::string model_name(const Graph& graph, const Model& model);

/// "1 node", "2 nodes", "3 communities".
std::string counted(std::size_t count, std::string_view noun);
/// Six decimals, or "undefined".
std::string decimals(std::optional<double> value);
/// "solved in 0.012 s, work 139", with its line end.
std::string work_text(StopReason reason, double seconds, std::uint64_t work);

}  // namespace spinodal
