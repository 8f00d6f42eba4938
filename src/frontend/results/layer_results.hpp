// What the commands that take layers say about them. Without layers, these do nothing.
#pragma once

#include <span>
#include <string>

#include "frontend/job.hpp"
#include "spinodal/model.hpp"

namespace spinodal {

/// Under --coupling auto, chooses the model's coupling. In any case, it reports it.
void settle_coupling(Job& job, const Graph& graph, Model& model);

/// Flexibility and events, in the summary, the text and the tables of add_layer_options, and the
/// flow between slices for a report. Labels go by their numbers if they have no names.
void report_layers(const Job& job, const Network& network, const Partition& partition,
                   std::span<const std::string> label_names, Outcome& outcome);

}  // namespace spinodal
