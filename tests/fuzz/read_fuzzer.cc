// A libFuzzer target for every parser. The first byte of an input picks the format, the second the
// options, and the rest is the file, which is read as a graph, as labels and as a list of nodes.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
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

template <class Read>
void allowing_refusal(Read read) {
  try {
    read();
  } catch (const InputError&) {
  } catch (const UsageError&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  static const int file = memfd_create("input", 0);
  const std::string path = "/proc/self/fd/" + std::to_string(file);
  if (ftruncate(file, 0) != 0 || pwrite(file, data + 2, size - 2, 0) < 0) std::abort();

  allowing_refusal([&] {
    const Network network = read_network(path, options_from(data[0], data[1]));
    for (NodeId node = 1; node < network.names.size(); ++node) {
      if (std::is_gt(natural_order(network.names[node - 1], network.names[node]))) std::abort();
    }
  });
  const std::vector<std::string> names{"0", "1", "a", "=b"};
  const EdgeList edges{.from = {0, 1, 2}, .to = {1, 2, 3}};
  InputOptions options{.bipartite = (data[1] & 3) == 2};
  allowing_refusal([&] { read_labels(path, make_network(names, edges, options)); });
  options.nodes_file = path;
  allowing_refusal([&] { make_network(names, edges, options); });
  return 0;
}
