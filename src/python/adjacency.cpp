// The objects of a large graph lie all over the heap, and a loop in Python waits for each in turn.
// Here those of a row are fetched together.
#include "python/adjacency.hpp"

#include <vector>

#include "spinodal/graph.hpp"

namespace spinodal::python {
namespace {

namespace py = pybind11;

class AdjacencyReader {
 public:
  AdjacencyReader(py::dict places, bool directed, bool parallel)
      : places_(std::move(places)), directed_(directed), parallel_(parallel) {}

  /// The graphs that are views of others have mappings in place of dicts, which py::dict copies.
  void add_row(py::handle node, const py::dict& neighbours) {
    const NodeId source = place_of(node);
    row_.clear();
    for (const auto& [other, record] : neighbours) {
      __builtin_prefetch(other.ptr());
      __builtin_prefetch(record.ptr());
      row_.emplace_back(other, record);
    }
    for (const auto& [other, record] : row_) {
      const NodeId target = place_of(other);
      if (target < source && !directed_) continue;
      if (!parallel_) {
        add_edge(source, target, record);
        continue;
      }
      for (const auto& edge : as_dict(record)) add_edge(source, target, edge.second);
    }
  }

  [[nodiscard]] py::tuple finish() const {
    return py::make_tuple(as_bytes(sources_), as_bytes(targets_), records_, py::list(keys_));
  }

  static py::dict as_dict(py::handle mapping) {
    return py::reinterpret_borrow<py::object>(mapping);
  }

 private:
  static py::bytes as_bytes(const std::vector<NodeId>& nodes) {
    return {reinterpret_cast<const char*>(nodes.data()), nodes.size() * sizeof(NodeId)};
  }

  [[nodiscard]] NodeId place_of(py::handle node) const {
    PyObject* const place = PyDict_GetItemWithError(places_.ptr(), node.ptr());
    if (place == nullptr) {
      if (PyErr_Occurred() != nullptr) throw py::error_already_set();
      throw py::value_error("an edge ends at a node that the graph lacks");
    }
    return static_cast<NodeId>(PyLong_AsSize_t(place));
  }

  void add_edge(NodeId source, NodeId target, py::handle record) {
    sources_.push_back(source);
    targets_.push_back(target);
    records_.append(record);
    for (const auto& attribute : as_dict(record)) {
      if (attribute.first.is(last_key_)) continue;
      last_key_ = py::reinterpret_borrow<py::object>(attribute.first);
      keys_[last_key_] = py::none();
    }
  }

  py::dict places_;
  bool directed_;
  bool parallel_;
  std::vector<std::pair<py::handle, py::handle>> row_;
  std::vector<NodeId> sources_;
  std::vector<NodeId> targets_;
  py::list records_;
  py::dict keys_;
  py::object last_key_;
};

/// The positions of each edge's ends, its attributes, and all the keys that those have.
py::tuple read_adjacency(const py::iterable& nodes, const py::iterable& rows, bool directed,
                         bool parallel) {
  py::dict places;
  for (const py::handle node : nodes) places[node] = places.size();
  AdjacencyReader reader(std::move(places), directed, parallel);
  for (const py::handle row : rows) {
    const auto pair = row.cast<py::tuple>();
    reader.add_row(pair[0], AdjacencyReader::as_dict(pair[1]));
  }
  return reader.finish();
}

}  // namespace

void bind_adjacency(py::module_& module) {
  module.def("read_adjacency", read_adjacency);
}

}  // namespace spinodal::python
