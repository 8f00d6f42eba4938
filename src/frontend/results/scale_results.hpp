// --resolution auto, as commands use it and report it.
#pragma once

#include <string>

#include "frontend/job.hpp"
#include "spinodal/resolution.hpp"

namespace spinodal {

/// resolution, description_length and the keys under `scale`.
Json scale_summary(const ScaleChoice& choice);
/// A line on the choice, and one on its rival if it has one.
std::string scale_text(const ScaleChoice& choice);
void warn_of_no_scale(Job& job, const Graph& graph);

/// Tells of the choice in the summary, in the text and in a warning if need be.
void report_scale(Job& job, const Graph& graph, const AutoSolution& solution);

/// Under --resolution auto, sets the model's resolution and reports it. Otherwise it does nothing.
void settle_resolution(Job& job, const Graph& graph, Model& model);

}  // namespace spinodal
