// From TOML to settings, with errors that give file and line. Only the plan's reader includes this.
#pragma once

#include <toml++/toml.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bench/plan.hpp"

namespace spinodal::bench {

toml::table parse_toml(const std::string& path);

/// Throws UsageError.
[[noreturn]] void reject(const toml::node& node, std::string_view cause);

struct Entry {
  const toml::node* node;
  std::string spelling;
};

/// A table's entries. Keys may be spelt with underscores, and those that are read are removed.
class Entries {
 public:
  explicit Entries(const toml::table& table);
  /// A table, or a bare text that stands for the value of `main_key`.
  Entries(const toml::node& node, const char* main_key);

  /// Null if there is none.
  const toml::node* take(const std::string& key);
  [[nodiscard]] const std::map<std::string, Entry>& rest() const { return nodes_; }

 private:
  std::map<std::string, Entry> nodes_;
};

/// Names what is there, since a key that is missing was often mistyped.
std::string keys_of(const Entries& entries);

/// The items of a list, a single value as a list of one, and none for null.
std::vector<const toml::node*> items_of(const toml::node* node);
std::vector<Setting> values_of(const toml::node* node, const std::string& key);

std::string text_of(const toml::node& node, std::string_view key);
double number_of(const toml::node& node, std::string_view key);

/// Every combination of the values of the entries.
std::vector<Settings> sweep(const std::map<std::string, Entry>& entries);

}  // namespace spinodal::bench
