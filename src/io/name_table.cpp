#include "io/name_table.hpp"

#include "io/stream/bad_line.hpp"
#include "io/stream/limits.hpp"
#include "io/stream/text.hpp"

namespace spinodal::io {

inline std::size_t TextTable::place_of(const Query& query) const {
  for (std::size_t place = home(query.hash);; place = home(place + 1)) {
    const Slot& slot = slots_[place];
    if (slot.index == no_node ||
        (slot.hash == query.hash &&
         std::string_view(texts_[0].data() + slot.start, slot.size) == query.text)) {
      return place;
    }
  }
}

std::uint32_t TextTable::add(const Query& query) {
  Slot& slot = slots_[place_of(query)];
  if (slot.index != no_node) return slot.index;
  if (query.text.size() > longest_name) {
    fail(0, "the name {} is longer than {} bytes", shown(query.text), longest_name);
  }
  const auto index = static_cast<std::uint32_t>(texts_.size());
  if (index == most_nodes - NameTable::first_text) fail(0, "there are too many nodes");
  texts_.push_back(query.text);
  const auto start = static_cast<std::uint64_t>(texts_[index].data() - texts_[0].data());
  slot = {query.hash, index, start & 0xFFF'FFFF'FFFF, query.text.size() & 0xF'FFFF};
  if (2 * texts_.size() > slots_.size()) grow();
  return index;
}

void TextTable::grow() {
  Buffer<Slot> old(2 * slots_.size(), empty_slot);
  std::swap(old, slots_);
  for (const Slot& slot : old) {
    if (slot.index == no_node) continue;
    std::size_t place = home(slot.hash);
    while (slots_[place].index != no_node) place = home(place + 1);
    slots_[place] = slot;
  }
}

std::uint32_t TextTable::find(std::string_view text) const {
  return slots_[place_of(query(text))].index;
}

void TextTable::find_all(std::span<Query> queries) const {
  if (texts_.size() == 0) return;
  constexpr std::size_t lead = 12;
  const char* bytes = texts_[0].data();
  for (std::size_t at = 0; at < queries.size(); ++at) {
    if (at + 2 * lead < queries.size()) prefetch(queries[at + 2 * lead]);
    if (at + lead < queries.size())
      __builtin_prefetch(bytes + slots_[home(queries[at + lead].hash)].start);
    queries[at].index = slots_[place_of(queries[at])].index;
  }
}

}  // namespace spinodal::io
