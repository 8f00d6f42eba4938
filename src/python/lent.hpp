// Python's arrays and lists as the frontend's lent inputs. Arrays cross as plain buffers, so the
// module is bound to no version of NumPy.
#pragma once

#include <pybind11/pybind11.h>

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "frontend/job.hpp"
#include "frontend/memory/lent.hpp"

namespace spinodal::python {

/// All that Python lends to one run.
struct Loan {
  /// A table of labels that was written out, so that the rules of files apply to it.
  struct TableFile {
    std::string path;
  };

  std::variant<std::monostate, LentEdges, LentMatrix> graph{};
  /// Under the names that stand for them in place of a file's.
  std::map<std::string, std::variant<LentLabels, TableFile>> labels{};
  /// Takes a seed, and gives the loan of a graph for Context::draw_cloud.
  std::optional<pybind11::function> draw_cloud{};
  /// The objects that the views and functions above refer to.
  pybind11::list kept{};

  /// Whether the nodes of the graph are called by their numbers.
  [[nodiscard]] bool is_numbered() const;
  /// Its nodes and edges together, if a graph is lent.
  [[nodiscard]] std::optional<std::size_t> graph_size() const;
  /// Its functions need no lock of the interpreter's. The loan must outlive it.
  [[nodiscard]] Context context() const;
};

/// Adds the class Loan, and the rules by which Python finds the graph in a table.
void bind_loans(pybind11::module_& module);

}  // namespace spinodal::python
