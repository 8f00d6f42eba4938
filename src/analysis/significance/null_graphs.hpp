// The random graphs that a graph is held against.
#pragma once

#include <functional>
#include <optional>

#include "spinodal/significance.hpp"
#include "tasks/task.hpp"

namespace spinodal {

/// Makes one. Many threads may call it at once, and the graph that it imitates must outlive it.
using DrawGraph = std::function<Graph(Task&)>;

/// Takes the user's word, if there is one, on whether the weights are correlations. Throws
/// UsageError if they cannot be.
NullKind choose_null(const Graph& graph, std::optional<bool> correlations);

DrawGraph null_graphs(const Graph& graph, NullKind kind);

/// Whether nearly every pair is linked, by weights that could be correlations or covariances.
bool is_correlation_matrix(const Graph& graph);
/// Whether the weights behave as inner products do, whatever their unit and diagonal: covariances,
/// coarsely rounded correlations, or counts of shared items.
bool has_dependent_cells(const Graph& graph);
DrawGraph rotations(const Graph& graph);

/// Whether the weights look like the tail of a larger set of correlations.
bool is_thresholded_correlations(const Graph& graph);
DrawGraph thresholded_noise(const Graph& graph);

/// An undirected graph's loops, to which a draw adds its links.
EdgeList loops_of(const Graph& graph);

}  // namespace spinodal
