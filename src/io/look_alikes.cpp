// Names that a person would take for one. They stay apart, since TP53 and Tp53 are two genes.
#include <algorithm>
#include <bit>
#include <format>
#include <ranges>

#include "io/name_table.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"
#include "io/stream/unicode.hpp"
#include "spinodal/input.hpp"
#include "text/numbers.hpp"

namespace spinodal {
namespace {

/// The text that a name shares with its look-alikes.
void fold_name(std::string_view name, std::string& folded) {
  if (io::is_ascii(name)) {
    folded = io::trimmed(name);
    for (char& byte : folded) byte = io::lower_letter(byte);
  } else {
    folded = io::trimmed(io::without_case_and_form(name));
  }
  if (folded.empty() || folded[0] > '9') return;
  // Long ids would lose digits as reals.
  if (std::ranges::all_of(folded, io::is_digit)) {
    folded.erase(0, std::min(folded.find_first_not_of('0'), folded.size() - 1));
  } else if (const auto number = io::to_number(folded); number && std::abs(*number) < 1e15) {
    folded = real_text(*number);
  }
}

/// The nodes whose folded names may not be unique. Two sets of bits rule out most of the others,
/// at a fraction of the cost of a table of all the folded names.
std::vector<NodeId> possible_look_alikes(const NodeNames& names) {
  const std::size_t mask = std::bit_ceil(std::size_t{16} * names.size()) - 1;
  std::vector<bool> seen(mask + 1);
  std::vector<bool> seen_twice(mask + 1);
  Buffer<std::size_t> places(names.size());
  std::string folded;
  for (NodeId node = 0; node < names.size(); ++node) {
    fold_name(names[node], folded);
    places[node] = std::hash<std::string>()(folded) & mask;
  }
  for (const std::size_t place : places) (seen[place] ? seen_twice : seen)[place] = true;
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < names.size(); ++node) {
    if (seen_twice[places[node]]) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace

std::optional<std::string> look_alike_note(const NodeNames& names) {
  io::TextTable folded_names;
  std::vector<NodeId> first_bearers;
  std::string folded;
  std::string example;
  std::size_t count = 0;
  for (const NodeId node : possible_look_alikes(names)) {
    // The two sides of a bipartite graph may share a name.
    if (node > 0 && names[node] == names[node - 1]) continue;
    fold_name(names[node], folded);
    if (folded.size() > io::longest_name) continue;
    const std::uint32_t index = folded_names.add(folded);
    if (index == first_bearers.size()) {
      first_bearers.push_back(node);
    } else if (count++ == 0) {
      example = io::shown(names[first_bearers[index]]) + " and " + io::shown(names[node]);
    }
  }
  if (count == 0) return std::nullopt;
  return std::format(
      "{} are different nodes, though their names differ only in case, Unicode form, outer blanks "
      "or the spelling of a number{}",
      example, count == 1 ? "" : std::format("; there are {} such pairs", count));
}

}  // namespace spinodal
