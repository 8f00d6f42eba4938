#include "io/tables/column_words.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "io/stream/bad_line.hpp"
#include "io/stream/text.hpp"
#include "io/tables/evidence.hpp"

namespace spinodal::io {
namespace {

/// "from" for FromNodeId.
std::string role_word(std::string_view name) {
  std::string word = bare_word(name);
  for (const std::string_view part : {"id", "name", "label", "node", "vertex"}) {
    if (word.ends_with(part)) word.resize(word.size() - part.size());
    if (word.starts_with(part)) word.erase(0, part.size());
  }
  return word;
}

std::optional<EndColumns> ends_by_role(const Cells& header) {
  // Words that belong together come before any mixture of them.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> roles{
      {{"source from src quelle von origen origem",
        "target to tgt trg dst dest destination ziel nach destino cible"},
       {"origin", "destination dest"},
       {"sender", "receiver recipient"},
       {"ego", "alter"},
       {"head", "tail"},
       {"origin sender start head ego", "destination dest receiver recipient end tail alter"}}};
  Cells words(header.size());
  std::ranges::transform(header, words.begin(), role_word);
  for (const auto& [from_words, to_words] : roles) {
    const auto from = find_column(words, from_words);
    const auto to = find_column(words, to_words);
    if (from && to) return EndColumns{*from, *to, true};
  }
  return std::nullopt;
}

/// The first two columns whose bare words pass the test. Neighbours come first, and then those with
/// a column between, as in id1, name1, id2, name2.
std::optional<ColumnPair> find_twins(const Cells& words, auto are_twins) {
  for (const std::size_t gap : {1U, 2U, 3U}) {
    for (std::size_t column = 0; column + gap < words.size(); ++column) {
      if (are_twins(words[column], words[column + gap])) return ColumnPair(column, column + gap);
    }
  }
  return std::nullopt;
}

/// As in from_user and to_user, or gene_source and gene_target.
std::optional<EndColumns> ends_by_affix(const Cells& header) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> roles{
      {{"source", "target"}, {"from", "to"}, {"src", "dst"}}};
  Cells words(header.size());
  std::ranges::transform(header, words.begin(), bare_word);
  const auto twins = find_twins(words, [&](const std::string& first, const std::string& second) {
    return std::ranges::any_of(roles, [&](const auto& role) {
      const auto& [from, to] = role;
      return (first.starts_with(from) || first.ends_with(from)) &&
             std::string(first).replace(first.find(from), from.size(), to) == second;
    });
  });
  return twins.transform([](ColumnPair ends) { return EndColumns{ends.first, ends.second, true}; });
}

/// Names that differ only in 1 and 2, or a and b, at the end or before a final "id".
std::optional<EndColumns> ends_by_stem(const Cells& header) {
  Cells words(header.size());
  std::ranges::transform(header, words.begin(), [](const std::string& name) {
    const std::string bare = bare_word(name);
    return bare.ends_with("id") ? bare.substr(0, bare.size() - 2) : bare;
  });
  const auto twins = find_twins(words, [](std::string_view first, std::string_view second) {
    if (first.size() < 2 || first.size() != second.size()) return false;
    const std::string_view stem = first.substr(0, first.size() - 1);
    return second.starts_with(stem) && !is_digit(stem.back()) &&
           is_among(std::string{first.back(), second.back()}, "12 ab xy ij uv");
  });
  if (!twins) return std::nullopt;
  const std::string stem = words[twins->first].substr(0, words[twins->first].size() - 1);
  const bool known = is_among(stem, "node nodeid vertex v id name protein column col var");
  // Samples or items may be numbered on. R calls the columns of a weighted edge list V1 to V3.
  if (std::ranges::contains(words, stem + (known ? '5' : '3'))) return std::nullopt;
  return EndColumns{twins->first, twins->second, known};
}

/// No node is of a kind in one list and of a kind in another.
constexpr std::array<std::string_view, 6> kinds_of_node{
    "user customer actor author person member student friend follower followee",
    "item product movie film book song paper event group course business",
    "gene protein",
    "disease",
    "drug pollinator site",
    "plant species"};

std::size_t kind_of_node(std::string_view name) {
  const auto lists_it = [word = role_word(name)](std::string_view list) {
    return is_among(word, list);
  };
  return static_cast<std::size_t>(std::ranges::find_if(kinds_of_node, lists_it) -
                                  kinds_of_node.begin());
}

bool names_a_kind_of_node(std::string_view name) {
  const std::string word = role_word(name);
  return (word.empty() && !bare_word(name).empty()) || kind_of_node(name) < kinds_of_node.size() ||
         is_among(word,
                  "parent child citing cited predator prey neighbor neighbour source target "
                  "regulator tf bait ligand receptor country partner");
}

}  // namespace

std::string bare_word(std::string_view name) {
  std::string word = lower_case(name);
  std::erase_if(word, [](char byte) {
    return (byte & 0x80) == 0 && !is_digit(byte) && (byte < 'a' || byte > 'z');
  });
  return word;
}

std::optional<std::size_t> find_column(const Cells& header, std::string_view words) {
  while (!words.empty()) {
    const auto column = std::ranges::find(header, take_word(words), bare_word);
    if (column != header.end()) return static_cast<std::size_t>(column - header.begin());
  }
  return std::nullopt;
}

int weight_rank(std::string_view name) {
  const std::string word = bare_word(name);
  if (is_among(word, "weight weights edgeweight")) return 3;
  if (word == "combinedscore") return 2;
  const bool known = is_among(word,
                              "w wt value count counts strength correlation corr cor similarity "
                              "frequency freq sign rating");
  return known || word.ends_with("score") || word.ends_with("weight") ? 1 : 0;
}

bool is_plainly_weight(std::string_view name) {
  return weight_rank(name) == weight_rank("weight");
}

std::optional<std::size_t> choose_weight_among(const Cells& names, const InputOptions& options,
                                               std::size_t line) {
  if (!options.weight.empty()) {
    if (const auto named = find_name(names, options.weight)) return named;
    fail(line, "no edge has numbers under the attribute {}{}", shown(options.weight),
         names.empty() ? "" : "; those with numbers are " + shown(names));
  }
  const auto plainest = std::ranges::max_element(names, {}, weight_rank);
  const int rank = plainest == names.end() ? 0 : weight_rank(*plainest);
  if (rank == 0) return std::nullopt;
  Cells rivals = names;
  std::erase_if(rivals, [&](const std::string& name) { return weight_rank(name) != rank; });
  if (rivals.size() == 1) return static_cast<std::size_t>(plainest - names.begin());
  if (options.unweighted) return std::nullopt;
  fail(line,
       "cannot tell which of {} is the weight; choose it with --weight NAME, or pass --unweighted",
       shown(rivals));
}

bool is_placeholder(std::string_view name) {
  const std::string word = bare_word(name);
  return word.empty() || is_among(word, "2 v3 x3 col3 column3 var3 unnamed2");
}

bool names_row_numbers(std::string_view name) {
  const std::string word = bare_word(name);
  return word.empty() ||
         is_among(word,
                  "id index idx row rowid rownumber no nr number key suid edge edgeid unnamed0");
}

bool names_an_id(std::string_view name) {
  const std::string lower = lower_case(name);
  return names_row_numbers(name) || name.ends_with("ID") || name.ends_with("Id") ||
         lower.ends_with("_id") || lower.ends_with(" id") || lower.ends_with(".id");
}

bool names_a_time(std::string_view name) {
  return is_among(bare_word(name), "year month day date time datetime timestamp unixtime ts t");
}

bool may_name_a_period(std::string_view from, std::string_view to) {
  return is_among(bare_word(from) + ',' + bare_word(to), "start,end from,to");
}

std::optional<std::string> note_on_unused_layers(std::string_view name) {
  const std::string word = bare_word(name);
  const bool has_order = is_among(word, "slice sliceid snapshot");
  if (!has_order && !is_among(word, "layer layerid")) return std::nullopt;
  const std::string_view kind = has_order ? "slices" : "layers";
  return std::format("the {0} in {1} were added up to one graph; --{0} {1} keeps them apart", kind,
                     shown(name));
}

bool names_two_kinds(std::string_view first, std::string_view second) {
  const auto [lower, higher] = std::minmax({kind_of_node(first), kind_of_node(second)});
  return lower < higher && higher < kinds_of_node.size();
}

std::optional<EndColumns> find_end_columns(const Cells& header) {
  if (const auto ends = ends_by_role(header)) return ends;
  if (const auto ends = ends_by_affix(header)) return ends;
  if (const auto ends = ends_by_stem(header)) return ends;
  for (std::size_t column = 0; header.size() > 2 && column + 1 < header.size(); ++column) {
    if (is_among(lower_case(header[column] + ',' + header[column + 1]), "u,v i,j"))
      return EndColumns{column, column + 1};
  }
  if (header.size() != 2 || std::ranges::any_of(header, weight_rank)) return std::nullopt;
  if (std::ranges::all_of(header, names_a_kind_of_node) || find_column(header, "source target") ||
      is_among(lower_case(header[0] + ',' + header[1]), "u,v i,j x,y")) {
    return EndColumns{};
  }
  return std::nullopt;
}

}  // namespace spinodal::io

std::optional<bool> spinodal::declares_arc(std::string_view cell) {
  const std::string word = io::lower_case(cell);
  if (io::is_among(word, "directed true yes 1")) return true;
  if (io::is_among(word, "undirected mutual false no 0")) return false;
  return std::nullopt;
}
