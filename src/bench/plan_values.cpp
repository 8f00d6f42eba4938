#include "bench/plan_values.hpp"

#include <algorithm>
#include <format>

#include "spinodal/errors.hpp"
#include "text/numbers.hpp"

namespace spinodal::bench {
namespace {

constexpr std::size_t max_combinations = 10'000;

std::string place_of(const toml::node& node) {
  return std::format("{}:{}", *node.source().path, node.source().begin.line);
}

}  // namespace

void reject(const toml::node& node, std::string_view cause) {
  throw UsageError(std::format("{}: {}", place_of(node), cause));
}

toml::table parse_toml(const std::string& path) {
  try {
    return toml::parse_file(path);
  } catch (const toml::parse_error& error) {
    throw InputError(path, error.source().begin.line, std::string(error.description()));
  }
}

Entries::Entries(const toml::table& table) {
  for (const auto& [key, node] : table) {
    std::string word(key.str());
    std::ranges::replace(word, '_', '-');
    if (!nodes_.emplace(word, Entry{&node, std::string(key.str())}).second) {
      reject(node, word + " is given twice");
    }
  }
}

Entries::Entries(const toml::node& node, const char* main_key) {
  if (node.is_table()) {
    *this = Entries(*node.as_table());
  } else {
    nodes_[main_key] = {&node, main_key};
  }
}

const toml::node* Entries::take(const std::string& key) {
  const auto entry = nodes_.extract(key);
  return entry ? entry.mapped().node : nullptr;
}

std::string keys_of(const Entries& entries) {
  std::string keys;
  for (const auto& [key, entry] : entries.rest())
    keys += (keys.empty() ? "'" : ", '") + entry.spelling + "'";
  return keys.empty() ? "no other key" : keys;
}

std::vector<const toml::node*> items_of(const toml::node* node) {
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node->as_array()) items.push_back(&item);
  if (items.empty()) reject(*node, "the list is empty");
  return items;
}

std::string text_of(const toml::node& node, std::string_view key) {
  if (node.is_string()) return node.as_string()->get();
  if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
  if (node.is_integer()) return std::format("{}", node.as_integer()->get());
  if (node.is_floating_point()) return real_text(node.as_floating_point()->get());
  reject(node, std::format("'{}' is not a key that takes a table, a date or nested lists", key));
}

double number_of(const toml::node& node, std::string_view key) {
  const std::optional<double> number = node.value<double>();
  if (!node.is_number() || !number || !std::isfinite(*number)) {
    reject(node, std::format("{} takes a number", key));
  }
  return *number;
}

std::vector<Setting> values_of(const toml::node* node, const std::string& key) {
  std::vector<Setting> values;
  for (const toml::node* item : items_of(node)) {
    // The one option whose single value is a list.
    if (key == "columns" && !values.empty()) {
      values[0].text += "," + text_of(*item, key);
    } else {
      values.push_back(
          {text_of(*item, key), place_of(*item), key, node->is_array() && key != "columns"});
    }
  }
  return values;
}

std::vector<Settings> sweep(const std::map<std::string, Entry>& entries) {
  std::vector<Settings> combinations(1);
  for (const auto& [key, entry] : entries) {
    const std::vector<Setting> values = values_of(entry.node, entry.spelling);
    if (combinations.size() * values.size() > max_combinations) {
      reject(*entry.node, std::format("a sweep has at most {} combinations", max_combinations));
    }
    std::vector<Settings> longer;
    for (const Settings& start : combinations) {
      for (const Setting& value : values) longer.emplace_back(start)[key] = value;
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace spinodal::bench
