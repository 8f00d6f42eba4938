// A libFuzzer target for every parser. The first byte of an input picks the format, and whether the
// file is a graph, labels or a list of nodes. The second picks the options; the rest is the file.
#include <sys/mman.h>
#include <unistd.h>

#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

#include "spinodal/errors.hpp"
#include "spinodal/input.hpp"

namespace {

using namespace spinodal;

InputOptions options_from(std::uint8_t format, std::uint8_t flags) {
  InputOptions options;
  if (format % 32U < format_names().size()) options.format = static_cast<Format>(format % 32);
  if ((flags & 3) == 1) options.directed = (flags & 4) != 0;
  options.bipartite = (flags & 3) == 2;
  if ((flags & 24) == 8) options.header = (flags & 4) != 0;
  if ((flags & 24) == 16) options.columns = {"2", "1", "weight"};
  options.unweighted = (flags & 32) != 0;
  options.largest_component = (flags & 64) != 0;
  if ((flags & 128) != 0) options.duplicates = Duplicates::once;
  return options;
}

/// A header may rightly promise millions of nodes, which would take the time of a thousand runs.
/// Longer numbers stay in, since as counts they are refused.
bool may_promise_many_nodes(std::span<const std::uint8_t> text) {
  std::size_t digits = 0;
  const auto is_many = [&] { return digits >= 4 && digits <= 8; };
  for (const std::uint8_t byte : text) {
    if (std::isdigit(byte) == 0 && is_many()) return true;
    digits = std::isdigit(byte) == 0 ? 0 : digits + (digits > 0 || byte != '0' ? 1 : 0);
  }
  return is_many();
}

void read_as_graph(const std::string& path, const InputOptions& options) {
  const Network network = read_network(path, options);
  for (NodeId node = 1; node < network.names.size(); ++node) {
    if (std::is_gt(natural_order(network.names[node - 1], network.names[node]))) std::abort();
  }
}

Network small_network(bool bipartite, const std::string& nodes_file) {
  const std::vector<std::string> names{"0", "1", "a", "=b"};
  return make_network(names, {.from = {0, 1, 2}, .to = {1, 2, 3}},
                      {.bipartite = bipartite, .nodes_file = nodes_file});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const InputOptions options = options_from(data[0], data[1]);
  const bool takes_counts = !options.format || options.format == Format::metis ||
                            options.format == Format::matrix_market ||
                            options.format == Format::pajek || data[0] >> 5 == 7;
  if (takes_counts && may_promise_many_nodes({data + 2, size - 2})) return 0;
  static const int file = memfd_create("input", 0);
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  if (ftruncate(file, 0) != 0 || pwrite(file, data + 2, size - 2, 0) < 0) std::abort();

  try {
    if (data[0] >> 5 == 7) {
      read_labels(path, small_network(options.bipartite, ""));
    } else if (data[0] >> 5 == 6) {
      small_network(options.bipartite, path);
    } else {
      read_as_graph(path, options);
    }
  } catch (const InputError&) {
  } catch (const UsageError&) {
  }
  return 0;
}
