// What compare, generate and bench share.
#pragma once

#include <memory>
#include <string_view>

#include "bench/measure.hpp"
#include "frontend/json.hpp"
#include "frontend/options/options.hpp"
#include "spinodal/generate.hpp"
#include "spinodal/input.hpp"
#include "spinodal/table.hpp"

namespace spinodal {

/// Our solvers, then igraph's methods.
std::vector<bench::Detector> all_detectors();
/// Throws UsageError, listing the names.
bench::Detector find_detector(std::string_view name);

/// The KIND argument and the parameters of the graph.
void add_generator_options(OptionSet& options, GenerateOptions& generator);
/// Nodes are named by their numbers.
std::shared_ptr<const Network> numbered_network(EdgeList edges);

/// --write-table, and --table-scores for its scores.
void add_rounded_table_options(OptionSet& options, std::vector<std::string>& scores);

/// A list with an object for each row.
Json rows_summary(const Table& table);

}  // namespace spinodal
