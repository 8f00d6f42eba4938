#include <algorithm>
#include <cmath>
#include <format>

#include "frontend/memory/lent.hpp"
#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

/// Calls visit(row, column, weight) for each cell that is not 0.
template <class Visit>
void for_each_cell(const LentMatrix& matrix, Visit visit) {
  for (NodeId row = 0; row < matrix.row_count(); ++row) {
    for (std::size_t entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
      if (matrix.targets[entry] >= matrix.columns) throw InputError("a cell is outside the matrix");
      if (matrix.weights[entry] != 0) visit(row, matrix.targets[entry], matrix.weights[entry]);
    }
  }
}

double cell_at(const LentMatrix& matrix, NodeId row, NodeId column) {
  const NodeId* const targets = matrix.targets.data();
  const NodeId* const end = targets + matrix.offsets[row + 1];
  const NodeId* const found = std::lower_bound(targets + matrix.offsets[row], end, column);
  return found != end && *found == column
             ? matrix.weights[static_cast<std::size_t>(found - targets)]
             : 0;
}

/// Allows for rounding in single precision.
bool cells_agree(double first, double second) {
  return std::abs(first - second) <= 1e-6 * std::max(std::abs(first), std::abs(second));
}

/// As in a file, correlations may have been rounded to three decimals.
bool is_one(double cell) {
  return std::abs(cell - 1) <= 1e-3;
}

/// Correlations have NaN there for a constant variable, and their Fisher transforms have infinity.
bool is_undefined_loop(NodeId row, NodeId column, double cell) {
  return row == column && !std::isfinite(cell);
}

struct MatrixForm {
  bool symmetric = true;
  bool triangular = false;
  bool correlations = false;  ///< Ones on the diagonal, and fractions elsewhere.
};

MatrixForm form_of(const LentMatrix& matrix) {
  MatrixForm form;
  bool above = false;
  bool below = false;
  bool fractions = false;
  bool bounded = true;
  NodeId ones = 0;
  NodeId undefined = 0;
  for_each_cell(matrix, [&](NodeId row, NodeId column, double weight) {
    if (is_undefined_loop(row, column, weight)) return void(++undefined);
    if (!std::isfinite(weight)) {
      throw InputError(std::format("row {}, column {} holds {}", row, column, weight));
    }
    form.symmetric = form.symmetric && cells_agree(weight, cell_at(matrix, column, row));
    above |= row < column;
    below |= row > column;
    fractions |= row != column && weight != 1;
    bounded &= std::abs(weight) <= 1 || is_one(std::abs(weight));
    if (row == column && is_one(weight)) ++ones;
  });
  form.triangular = above != below;
  form.correlations = ones > 0 && ones + undefined == matrix.row_count() && bounded && fractions;
  return form;
}

Network two_mode_network(const LentMatrix& matrix, const InputOptions& options) {
  const NodeId rows = matrix.row_count();
  EdgeList edges{.node_count = rows + matrix.columns, .kind = GraphKind::bipartite};
  edges.sides.resize(rows, 0);
  edges.sides.resize(edges.node_count, 1);
  for_each_cell(
      matrix, [&](NodeId row, NodeId column, double cell) { edges.add(row, rows + column, cell); });
  return named_network(matrix.names, std::move(edges), options);
}

/// Where no name, option or rule changes the matrix, its rows are taken as they are.
std::optional<Network> direct_network(const LentMatrix& matrix, const InputOptions& options) {
  const bool plain = !options.format && options.columns.empty() && !options.header &&
                     !options.unweighted && options.directed != true &&
                     options.nodes_file.empty() && !options.largest_component;
  NodeId ones = 0;
  while (ones < matrix.columns && is_one(cell_at(matrix, ones, ones))) ++ones;
  if (!plain || !matrix.names.empty() || ones == matrix.columns) return std::nullopt;
  std::optional<Graph> graph = Graph::from_symmetric(matrix);
  if (!graph) return std::nullopt;
  InputReport report{.listed_edges = graph->edge_count(),
                     .loops = graph->edge_count() - graph->links().entry_count() / 2};
  if (graph->links().weighted()) report.weight = "weights";
  return Network{std::move(*graph), NodeNames::numbered(matrix.columns), std::move(report)};
}

Network one_mode_network(const LentMatrix& matrix, const InputOptions& options) {
  if (std::optional<Network> direct = direct_network(matrix, options)) return std::move(*direct);
  const MatrixForm form = form_of(matrix);
  if (form.triangular && !options.directed) {
    throw UsageError("one triangle of the matrix is empty; pass --undirected or --directed");
  }
  const bool directed = options.directed.value_or(!form.symmetric);
  const bool one_triangle = form.symmetric && !directed;
  EdgeList edges{.node_count = matrix.row_count(),
                 .kind = directed ? GraphKind::directed : GraphKind::undirected};
  for_each_cell(matrix, [&](NodeId row, NodeId column, double cell) {
    const bool left_out = row == column ? form.correlations || is_undefined_loop(row, column, cell)
                                        : one_triangle && column < row;
    if (!left_out) edges.add(row, column, cell);
  });
  Network network = named_network(matrix.names, std::move(edges), options);
  std::vector<std::string>& notes = network.report.notes;
  if (form.correlations) notes.emplace_back("the diagonal of a correlation matrix was left out");
  if (directed && !options.directed) notes.emplace_back("the matrix is not symmetric, so directed");
  return network;
}

}  // namespace

Network network_from(const LentMatrix& matrix, const InputOptions& options) {
  if (matrix.offsets.front() != 0 || !std::ranges::is_sorted(matrix.offsets) ||
      matrix.offsets.back() > matrix.targets.size() ||
      matrix.weights.size() != matrix.targets.size()) {
    throw InputError("the arrays of the sparse matrix do not agree");
  }
  if (!options.bipartite && matrix.row_count() != matrix.columns) {
    throw UsageError(
        "the matrix is not square; pass --bipartite if its rows and columns are two kinds of "
        "node, or give a list of edges as a DataFrame");
  }
  Network network =
      options.bipartite ? two_mode_network(matrix, options) : one_mode_network(matrix, options);
  network.report.format = Format::matrix;
  return network;
}

}  // namespace spinodal
