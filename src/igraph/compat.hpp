// Hides the differences between igraph 0.10 and 1.0.
#pragma once

#include <igraph.h>

namespace spinodal::igraph {

inline constexpr bool has_directed_leiden = IGRAPH_VERSION_MAJOR >= 1;
inline constexpr bool optimal_has_resolution = IGRAPH_VERSION_MAJOR >= 1;
inline constexpr bool propagation_truncates_weights = IGRAPH_VERSION_MAJOR < 1;

/// One iteration, from the given membership. `in_masses` is null for an undirected graph.
inline igraph_error_t leiden_iteration(const igraph_t* graph, const igraph_vector_t* weights,
                                       const igraph_vector_t* masses,
                                       [[maybe_unused]] const igraph_vector_t* in_masses,
                                       double resolution, igraph_vector_int_t* membership,
                                       double* quality) {
  constexpr double usual_beta = 0.01;
  igraph_integer_t count = 0;
#if IGRAPH_VERSION_MAJOR >= 1
  return igraph_community_leiden(graph, weights, masses, in_masses, resolution, usual_beta, true, 1,
                                 membership, &count, quality);
#else
  return igraph_community_leiden(graph, weights, masses, resolution, usual_beta, true, 1,
                                 membership, &count, quality);
#endif
}

inline igraph_error_t infomap(const igraph_t* graph, const igraph_vector_t* weights,
                              igraph_vector_int_t* membership) {
  constexpr int usual_trials = 10;
  double length = 0;
#if IGRAPH_VERSION_MAJOR >= 1
  return igraph_community_infomap(graph, weights, nullptr, usual_trials, false, 0, membership,
                                  &length);
#else
  return igraph_community_infomap(graph, weights, nullptr, usual_trials, membership, &length);
#endif
}

inline igraph_error_t label_propagation(const igraph_t* graph, const igraph_vector_t* weights,
                                        const igraph_vector_int_t* initial,
                                        const igraph_vector_bool_t* fixed,
                                        igraph_vector_int_t* membership) {
#if IGRAPH_VERSION_MAJOR >= 1
  return igraph_community_label_propagation(graph, membership, IGRAPH_OUT, weights, initial, fixed,
                                            IGRAPH_LPA_DOMINANCE);
#else
  return igraph_community_label_propagation(graph, membership, IGRAPH_OUT, weights, initial, fixed);
#endif
}

inline igraph_error_t optimal_modularity(const igraph_t* graph, const igraph_vector_t* weights,
                                         [[maybe_unused]] double resolution,
                                         igraph_vector_int_t* membership) {
#if IGRAPH_VERSION_MAJOR >= 1
  return igraph_community_optimal_modularity(graph, weights, resolution, nullptr, membership);
#else
  return igraph_community_optimal_modularity(graph, nullptr, membership, weights);
#endif
}

}  // namespace spinodal::igraph
