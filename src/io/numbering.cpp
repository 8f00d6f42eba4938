#include "io/numbering.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "io/stream/text.hpp"
#include "tasks/parallel.hpp"

namespace spinodal::io {
namespace {

constexpr std::size_t codes_per_task = 1 << 16;

/// Calls visit(codes, side) on all threads, for stretches that cover every code in the listed
/// graph.
template <class Visit>
void for_all_codes(ListedGraph& listed, Visit visit) {
  const auto cover = [&](std::span<NameCode> codes, std::size_t side) {
    parallel_ranges(codes.size(), codes_per_task, [&](std::size_t begin, std::size_t end) {
      visit(codes.subspan(begin, end - begin), side);
    });
  };
  cover(listed.edges.from, 0);
  cover(listed.edges.to, 1);
  cover(listed.nodes[0], 0);
  cover(listed.nodes[1], 1);
}

/// A set of numbers that threads fill together, and that then gives each member's rank.
class RankedSet {
 public:
  explicit RankedSet(std::size_t bound) : words_(bound / 32 + 1) {}

  void insert(std::size_t number) {
    const std::atomic_ref bits(words_[number / 32].bits);
    const std::uint32_t bit = 1U << (number % 32);
    if ((bits.load(std::memory_order_relaxed) & bit) == 0)
      bits.fetch_or(bit, std::memory_order_relaxed);
  }

  /// Calls visit(number) for the members in rising order. Ranks are valid afterwards.
  template <class Visit>
  void rank_members(Visit visit) {
    std::uint32_t count = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      words_[word].before = count;
      for (std::uint32_t bits = words_[word].bits; bits != 0; bits &= bits - 1, ++count) {
        visit(32 * word + static_cast<std::size_t>(std::countr_zero(bits)));
      }
    }
  }

  [[nodiscard]] std::uint32_t rank(std::size_t number) const {
    const Word word = words_[number / 32];
    const auto place = static_cast<std::uint32_t>(number % 32);
    if (word.bits == ~0U) return word.before + place;
    return word.before + static_cast<std::uint32_t>(std::popcount(word.bits & ((1U << place) - 1)));
  }

 private:
  struct Word {
    std::uint32_t bits = 0;
    std::uint32_t before = 0;
  };
  std::vector<Word> words_;
};

/// The length of a prefix that all texts share, and that splits no run of digits.
std::size_t shared_prefix(const TextList& texts) {
  std::string_view prefix = texts.size() == 0 ? "" : texts[0];
  for (std::size_t index = 1; index < texts.size() && !prefix.empty(); ++index) {
    prefix = {prefix.begin(), std::ranges::mismatch(prefix, texts[index]).in1};
  }
  while (!prefix.empty() && is_digit(prefix.back())) prefix.remove_suffix(1);
  return prefix.size();
}

/// Sixteen bytes that sort as the start of the text does in natural order: each run of digits is
/// led by its length. Most comparisons then need not touch the text.
std::pair<std::uint64_t, std::uint64_t> natural_key(std::string_view text) {
  __uint128_t key = 0;
  int room = 128;
  const auto put = [&](std::size_t byte) {
    if (room > 0) key |= __uint128_t{byte & 0xFF} << (room -= 8);
  };
  while (!text.empty() && room > 0) {
    if (!is_digit(text[0])) {
      put(static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
      continue;
    }
    const std::string_view digits = take_digits(text);
    put('0');
    put(std::min<std::size_t>(digits.size(), 0xFF));
    if (digits.size() >= 0xFF) break;
    for (const char digit : digits) put(static_cast<unsigned char>(digit));
  }
  return {static_cast<std::uint64_t>(key >> 64), static_cast<std::uint64_t>(key)};
}

Buffer<std::uint32_t> natural_sequence(const TextList& texts) {
  struct Keyed {
    std::uint64_t high, low;
    std::uint32_t index;
  };
  const std::size_t prefix = shared_prefix(texts);
  Buffer<Keyed> keyed(texts.size());
  parallel_ranges(texts.size(), codes_per_task, [&](std::size_t begin, std::size_t end) {
    for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
      const auto [high, low] = natural_key(texts[index].substr(prefix));
      keyed[index] = {high, low, index};
    }
  });
  tbb::parallel_sort(keyed.begin(), keyed.end(), [&](const Keyed& left, const Keyed& right) {
    if (left.high != right.high) return left.high < right.high;
    if (left.low != right.low) return left.low < right.low;
    return std::is_lt(natural_order(texts[left.index], texts[right.index]));
  });
  Buffer<std::uint32_t> sequence(texts.size());
  std::ranges::transform(keyed, sequence.begin(), &Keyed::index);
  return sequence;
}

NameCode highest_integer(ListedGraph& listed) {
  std::atomic<NameCode> bound = 0;
  for_all_codes(listed, [&](std::span<NameCode> codes, std::size_t) {
    NameCode highest = 0;
    for (const NameCode code : codes)
      highest = std::max(highest, code < NameTable::first_text ? code : 0);
    for (NameCode seen = bound; seen < highest && !bound.compare_exchange_weak(seen, highest);) {
    }
  });
  return bound;
}

/// A few large integers cost less as texts than in a set that spans them.
RankedSet integers_in_use(ListedGraph& listed) {
  const NameCode bound = highest_integer(listed);
  if (bound / 1024 >
      2 * listed.edges.from.size() + listed.nodes[0].size() + listed.nodes[1].size()) {
    const auto spell_out = [&](NameCode& code) {
      if (code >= NameTable::first_text) return;
      code = NameTable::first_text + listed.names.texts.add(std::to_string(code));
    };
    for (auto* ends : {&listed.edges.from, &listed.edges.to})
      std::ranges::for_each(*ends, spell_out);
    for (auto& side : listed.nodes) std::ranges::for_each(side, spell_out);
    return RankedSet(0);
  }
  RankedSet integers(bound);
  for_all_codes(listed, [&](std::span<NameCode> codes, std::size_t) {
    for (const NameCode code : codes) {
      if (code < NameTable::first_text) integers.insert(code);
    }
  });
  return integers;
}

/// Replaces each code by the index of its name in the result.
TextList order_names(ListedGraph& listed) {
  RankedSet integers = integers_in_use(listed);
  const TextList& texts = listed.names.texts.texts();
  const Buffer<std::uint32_t> sequence = natural_sequence(texts);

  TextList names;
  Buffer<NodeId> text_places(texts.size());
  Buffer<NodeId> integer_places;
  auto next = sequence.begin();
  const auto place_next_text = [&] {
    text_places[*next] = static_cast<NodeId>(names.size());
    names.push_back(texts[*next++]);
  };
  integers.rank_members([&](std::size_t number) {
    const std::string name = std::to_string(number);
    while (next != sequence.end() && std::is_lt(natural_order(texts[*next], name)))
      place_next_text();
    if (!sequence.empty()) integer_places.push_back(static_cast<NodeId>(names.size()));
    names.push_back(name);
  });
  while (next != sequence.end()) place_next_text();

  for_all_codes(listed, [&](std::span<NameCode> codes, std::size_t) {
    for (NameCode& code : codes) {
      if (code >= NameTable::first_text) {
        code = text_places[code - NameTable::first_text];
      } else {
        code = sequence.empty() ? integers.rank(code) : integer_places[integers.rank(code)];
      }
    }
  });
  return names;
}

/// Makes a node of each name on each side that uses it.
TextList split_sides(ListedGraph& listed, const TextList& names) {
  RankedSet nodes(2 * names.size());
  for_all_codes(listed, [&](std::span<NameCode> codes, std::size_t side) {
    for (const NameCode name : codes) nodes.insert(2 * std::size_t{name} + side);
  });
  TextList node_names;
  nodes.rank_members([&](std::size_t node) {
    node_names.push_back(names[node / 2]);
    listed.edges.sides.push_back(static_cast<std::uint8_t>(node % 2));
  });
  for_all_codes(listed, [&](std::span<NameCode> codes, std::size_t side) {
    for (NameCode& name : codes) name = nodes.rank(2 * std::size_t{name} + side);
  });
  return node_names;
}

}  // namespace

NodeNames number_nodes(ListedGraph& listed) {
  TextList names = order_names(listed);
  listed.names = {};
  if (listed.bipartite()) names = split_sides(listed, names);
  listed.edges.node_count = static_cast<NodeId>(names.size());
  return NodeNames(std::move(names));
}

}  // namespace spinodal::io
