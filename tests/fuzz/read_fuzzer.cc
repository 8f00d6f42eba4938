// A libFuzzer target for every reader. The environment variable READER picks one: a word of
// --format, or one of `other_readers`. The last two bytes of an input pick the options, and two
// line feeds pick the defaults, so that a seed is a plain file.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <format>
#include <ranges>
#include <span>
#include <string>
#include <tuple>

#include "spinodal/errors.hpp"
#include "spinodal/input.hpp"
#include "spinodal/output.hpp"

namespace {

using namespace spinodal;

/// `guess` leaves the format open, `frame` is a table in memory, and `rewrite` guesses, writes the
/// graph and reads that back. `layers` guesses, and takes layers or times from the third column.
constexpr std::array<std::string_view, 6> other_readers{"guess", "labels", "nodes",
                                                        "frame", "layers", "rewrite"};

InputOptions options_from(unsigned flags) {
  InputOptions options;
  if ((flags & 3) == 1) options.directed = (flags & 4) != 0;
  options.bipartite = (flags & 3) == 2;
  if ((flags & 24) == 8) options.header = (flags & 4) != 0;
  if ((flags & 24) == 16) options.columns = {"2", "1", "weight"};
  if ((flags & 28) == 28) options.weight = "value";
  options.unweighted = (flags & 32) != 0;
  options.largest_component = (flags & 64) != 0;
  if ((flags & 128) != 0)
    options.duplicates = (flags & 256) != 0 ? Duplicates::once : Duplicates::max;
  if ((flags & 512) == 0) options.attributes = KeptAttributes::all;
  options.checksum = (flags & 1024) != 0;
  return options;
}

/// A header may rightly promise millions of nodes, which would take the time of a thousand runs.
/// Longer numbers stay in, since as counts they are refused.
bool may_promise_many_nodes(std::string_view text) {
  std::size_t digits = 0;
  const auto is_many = [&] { return digits >= 4 && digits <= 8; };
  for (const char byte : text) {
    const bool is_digit = byte >= '0' && byte <= '9';
    if (!is_digit && is_many()) return true;
    digits = is_digit ? digits + (digits > 0 || byte != '0' ? 1 : 0) : 0;
  }
  return is_many();
}

void require(bool holds) {
  if (!holds) std::abort();
}

void check_network(const Network& network) {
  const NodeNames& names = network.distinct_names();
  for (NodeId node = 1; node < names.size(); ++node)
    require(std::is_lteq(natural_order(names[node - 1], names[node])));
  for (const auto& entry : network.node_attributes.entries)
    require(entry.item < network.names.size());
}

auto named_edges(const Network& network) {
  std::vector<std::tuple<std::string, std::string, double>> edges;
  network.graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    edges.emplace_back(network.names[from], network.names[to], weight);
  });
  return edges;
}

void check_rewriting(const Network& network, unsigned choice) {
  constexpr std::array extensions{"graphml", "gml", "dot"};
  const std::string path = std::filesystem::temp_directory_path() /
                           std::format("fuzz-{}.{}", getpid(), extensions.at(choice % 3));
  OutputFile file(path);
  write_graph(network, {}, file);
  file.commit();
  try {
    require(named_edges(read_network(path)) == named_edges(network));
  } catch (const InputError&) {
    require(false);
  }
  std::filesystem::remove(path);
}

Network small_network(const InputOptions& options, const std::string& nodes_file) {
  const std::vector<std::string> names{"0", "1", "a", "=b"};
  return make_network(
      names, {.from = {0, 1, 2}, .to = {1, 2, 3}},
      {.bipartite = options.bipartite, .nodes_file = nodes_file, .attributes = options.attributes});
}

void interpret(std::string_view text, const InputOptions& options) {
  TextRows table{.complete = !options.checksum};
  for (const auto line : text | std::views::split('\n'))
    table.rows.push_back(line | std::views::split(',') |
                         std::ranges::to<std::vector<std::string>>());
  if (options.header != false && !table.rows.empty()) {
    table.column_names = table.rows[0];
    table.rows.erase(table.rows.begin());
  }
  for (std::size_t row = 0; options.largest_component && row < table.rows.size(); ++row)
    table.row_names.push_back(std::to_string(row));
  interpret_table(table, options);
}

void run_reader(std::string_view reader, std::string_view text, unsigned flags) {
  InputOptions options = options_from(flags);
  if (reader == "frame") return interpret(text, options);
  static const int file = memfd_create("input", 0);
  const std::string path = std::format("/proc/self/fd/{}", file);
  require(ftruncate(file, 0) == 0 && pwrite(file, text.data(), text.size(), 0) >= 0);
  if (reader == "labels") {
    read_labels_with(
        path, small_network(options, ""),
        {.column = options.weight, .column_option = options.unweighted ? "--column" : ""});
  } else if (reader == "nodes") {
    check_network(small_network(options, path));
  } else {
    if (!std::ranges::contains(other_readers, reader)) options.format = parse_format(reader);
    if (reader == "layers") {
      ((flags & 2048) == 0 ? options.slices : options.layers) = "3";
      if ((flags & 2048) == 0)
        options.window = std::array{"", "7", "1w", "1mo"}.at(flags >> 12 & 3);
    }
    const Network network = read_network(path, options);
    check_network(network);
    if (reader == "rewrite") check_rewriting(network, flags >> 11);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const chosen = std::getenv("READER");
  const std::string_view reader = chosen == nullptr ? "guess" : chosen;
  if (!std::ranges::contains(other_readers, reader)) parse_format(reader);
  if (size < 2) return 0;
  const std::string_view text(reinterpret_cast<const char*>(data), size - 2);
  constexpr std::array<std::string_view, 8> take_counts{"layers", "metis", "mtx",    "pajek",
                                                        "dl",     "guess", "labels", "rewrite"};
  if (std::ranges::contains(take_counts, reader) && may_promise_many_nodes(text)) return 0;
  try {
    run_reader(reader, text, (data[size - 2] ^ 0x0AU) | (data[size - 1] ^ 0x0AU) << 8);
  } catch (const InputError&) {
    return 0;
  } catch (const UsageError&) {
    return 0;
  } catch (const OutputError&) {
    return 0;
  }
  return 0;
}
