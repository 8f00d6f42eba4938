#include "io/attribute_log.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "io/stream/text.hpp"
#include "text/join.hpp"

namespace spinodal::io {
namespace {

using AttributeType = Attributes::Type;

/// Nothing for the marks that stand for a missing number. Codes such as 007, and ids that are too
/// long for any integer, are text.
std::optional<AttributeType> type_of_value(std::string_view value) {
  if (is_missing_number(value)) return std::nullopt;
  if (is_among(lower_case(value), "true false")) return AttributeType::boolean;
  const std::string_view digits = value.substr(value[0] == '-' ? 1 : 0);
  if (!digits.empty() && std::ranges::all_of(digits, is_digit)) {
    const bool plain = digits.size() <= 18 && (digits[0] != '0' || digits.size() == 1);
    return plain ? AttributeType::integer : AttributeType::text;
  }
  return value[0] != '+' && to_real(value) ? AttributeType::real : AttributeType::text;
}

AttributeType common_type(AttributeType first, AttributeType second) {
  using enum Attributes::Type;
  if (first == second) return first;
  const auto is_number = [](AttributeType type) { return type == integer || type == real; };
  return is_number(first) && is_number(second) ? real : text;
}

}  // namespace

void AttributeLog::set(std::uint64_t item, std::string_view key, std::string_view value,
                       bool is_text) {
  const std::uint32_t index = keys_.add(key);
  is_text_.resize(keys_.texts().size());
  if (is_text) is_text_[index] = true;
  entries_.push_back({item, item, index, values_.size()});
  values_.push_back(value);
}

void AttributeLog::append(const AttributeLog& other, std::uint64_t offset) {
  for (const Entry& entry : other.entries_) {
    set(entry.item + offset, other.keys_.texts()[entry.key], other.values_[entry.value],
        other.is_text_[entry.key]);
  }
}

void AttributeLog::copy_items(const ItemMap& copy_of) {
  for (const std::size_t index : std::views::iota(std::size_t{0}, entries_.size())) {
    const Entry entry = entries_[index];
    if (const auto copy = copy_of(entry.item))
      entries_.push_back({*copy, *copy, entry.key, entry.value});
  }
}

void AttributeLog::move_items(const ItemMap& place_of) {
  std::size_t kept = 0;
  for (const Entry entry : entries_) {
    if (const auto place = place_of(entry.item))
      entries_[kept++] = {*place, entry.listed_item, entry.key, entry.value};
  }
  entries_.resize(kept);
}

Attributes AttributeLog::finish() && {
  // The latest value of each listed item comes first, and so survives.
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::tuple(entry.item, entry.key, entry.listed_item, ~entry.value);
  });
  const auto replaced = std::ranges::unique(entries_, {}, [](const Entry& entry) {
    return std::tuple(entry.item, entry.key, entry.listed_item);
  });
  entries_.erase(replaced.begin(), replaced.end());

  std::vector<std::uint32_t> places(keys_.texts().size(), no_node);
  for (const Entry& entry : entries_) places[entry.key] = 0;
  Attributes result;
  for (std::uint32_t key = 0; key < places.size(); ++key) {
    if (places[key] == no_node) continue;
    places[key] = static_cast<std::uint32_t>(result.keys.size());
    result.keys.push_back({std::string(keys_.texts()[key])});
  }

  std::vector<std::optional<AttributeType>> types(result.keys.size());
  std::vector<std::string_view> values;
  const auto same_cell = [](const Entry& left, const Entry& right) {
    return left.item == right.item && left.key == right.key;
  };
  for (const auto cell : entries_ | std::views::chunk_by(same_cell)) {
    values.clear();
    for (const Entry& entry : cell) values.push_back(values_[entry.value]);
    std::ranges::sort(values,
                      [](auto left, auto right) { return std::is_lt(natural_order(left, right)); });
    values.erase(std::ranges::unique(values).begin(), values.end());
    const std::string value = joined(values, "; ");
    const std::uint32_t key = places[cell.front().key];
    if (const auto type = is_text_[cell.front().key] ? AttributeType::text : type_of_value(value))
      types[key] = common_type(types[key].value_or(*type), *type);
    result.entries.push_back({cell.front().item, key});
    result.values.push_back(value);
  }
  for (auto [key, type] : std::views::zip(result.keys, types))
    key.type = type.value_or(AttributeType::text);
  return result;
}

}  // namespace spinodal::io
