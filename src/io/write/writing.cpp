#include "io/write/writing.hpp"

#include <cmath>

#include "tasks/parallel.hpp"
#include "text/numbers.hpp"

namespace spinodal::io {
namespace {

struct CellAppender {
  bool operator()(const Table::Integers& cells) const {
    if (cells[row] == Table::undefined_integer) return false;
    append_integer(out, cells[row]);
    return true;
  }
  bool operator()(const Table::Reals& cells) const {
    if (!std::isfinite(cells[row])) return false;
    append_real(out, cells[row]);
    return true;
  }
  bool operator()(const Table::Booleans& cells) const {
    return text(cells[row] ? "true" : "false");
  }
  bool operator()(const Table::Texts& cells) const { return text(cells[row]); }
  bool operator()(const NodeNames& cells) const { return text(cells[static_cast<NodeId>(row)]); }

  [[nodiscard]] bool text(std::string_view cell) const {
    out += cell;
    return true;
  }

  std::string& out;
  std::size_t row;
};

}  // namespace

bool append_cell(std::string& out, const Table::Cells& cells, std::size_t row) {
  return std::visit(CellAppender{out, row}, cells);
}

void write_in_order(OutputFile& file, std::size_t count, std::size_t lines_each,
                    const std::function<void(std::string&, std::size_t)>& append) {
  const std::size_t grain = (std::size_t{1} << 14) / (lines_each + 1) + 1;
  const std::size_t round = grain * 8 * thread_count();
  std::vector<std::string> ready;
  std::vector<std::string> filling;
  const auto write_ready = [&] {
    for (const std::string& text : ready) file.write(text);
  };
  const auto fill = [&](std::size_t piece, std::size_t begin) {
    // A local string, since neighbours in the vector share a cache line.
    std::string text = std::move(filling[piece]);
    text.clear();
    for (std::size_t item = begin; item < std::min(count, begin + grain); ++item)
      append(text, item);
    filling[piece] = std::move(text);
  };
  for (std::size_t first = 0; first < count; first += round) {
    filling.resize(piece_count(std::min(round, count - first), grain));
    // One task writes the last round while the others fill this one.
    const std::size_t writers = ready.empty() ? 0 : 1;
    parallel_for(writers + filling.size(), [&](std::size_t task) {
      if (task < writers) return write_ready();
      fill(task - writers, first + (task - writers) * grain);
    });
    std::swap(ready, filling);
  }
  write_ready();
}

bool has_weights(const Graph& graph) {
  if ((graph.kind() == GraphKind::directed ? graph.arcs() : graph.links()).weighted()) return true;
  for (NodeId node = 0; node < graph.node_count(); ++node) {
    if (graph.loop(node) != 0 && graph.loop(node) != 1) return true;
  }
  return false;
}

}  // namespace spinodal::io
