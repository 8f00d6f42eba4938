// Each option is declared once, bound to the variable that it sets. The command line, its help and
// the summary's `options` are all made from that list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "frontend/json.hpp"
#include "spinodal/graph.hpp"

namespace spinodal {

/// The numbers that an option takes. They are always finite.
struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool excludes_low = false;
  bool excludes_high = false;
};

constexpr Range at_least(double low) {
  return {.low = low};
}
constexpr Range above(double low) {
  return {.low = low, .excludes_low = true};
}

/// The word for each value of an enumeration.
template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Value>
std::string_view word_for(const Choices<Value>& choices, const Value& value) {
  return std::ranges::find(choices, value, &Choices<Value>::value_type::second)->first;
}

struct Option {
  enum class Path { none, input, output_table, report };

  std::string name{};         ///< As typed, without the dashes.
  std::string placeholder{};  ///< Stands for the value in help. Empty for a flag.
  std::string help{};
  /// Checks the text and stores it. Its UsageError says what was expected, and gets the name later.
  std::function<void(std::string_view)> parse{};
  std::function<Json()> value{};
  std::string group{};
  std::vector<std::string> aliases{};  ///< One of a single letter is a short option.
  std::string negation{};              ///< The flag that turns this one off.
  std::vector<std::string> words{};    ///< All that a choice takes.
  Path path = Path::none;
  bool is_positional = false;
  bool is_required = false;
  bool repeats = false;
  std::vector<std::string> given{};  ///< The texts that it was set from.

  std::function<bool()> applies{};
  std::function<bool(const Graph&)> applies_to{};
  std::string condition{};  ///< Completes "applies only ...".

  Option& alias(std::string other);
  Option& negated_by(std::string other);
  Option& positional();
  Option& required();
  /// Giving the option is an error unless the test holds: only_if(..., "with --method temper").
  Option& only_if(std::function<bool()> test, std::string when);
  /// The same, once the graph is known: only_for(&Graph::is_signed, "to signed graphs").
  Option& only_for(std::function<bool(const Graph&)> test, std::string when);

  [[nodiscard]] bool is_flag() const { return placeholder.empty(); }
  /// "--time-limit", or "GRAPH" when positional.
  [[nodiscard]] std::string label() const;
};

namespace detail {
template <class T>
T unwrap(const T&);
template <class T>
T unwrap(const std::optional<T>&);
/// T for T and for optional<T>.
template <class T>
using Unwrapped = decltype(unwrap(std::declval<T>()));

bool parse_flag(std::string_view text);
double parse_real(std::string_view text, const Range& range);
std::uint64_t parse_count(std::string_view text, Range range, std::uint64_t largest);
std::size_t parse_word(std::string_view text, const std::vector<std::string>& words);
}  // namespace detail

/// A target holds the option's default, or is an empty optional, and must outlive the set.
class OptionSet {
 public:
  /// The heading in help for the options declared next.
  void group(std::string title) { group_ = std::move(title); }

  /// For a bool. It is set from "true" or "false".
  template <class Target>
  Option& flag(std::string name, Target& target, std::string help) {
    return add({std::move(name), "", std::move(help),
                [&target](std::string_view text) { target = detail::parse_flag(text); },
                [&target] { return Json(target); }});
  }

  /// For a double, or for an integer that is never negative.
  template <class Target>
  Option& number(std::string name, std::string placeholder, Target& target, Range range,
                 std::string help) {
    const auto parse = [&target, range](std::string_view text) {
      using Number = detail::Unwrapped<Target>;
      if constexpr (std::is_integral_v<Number>) {
        const std::uint64_t largest = std::numeric_limits<Number>::max();
        target = static_cast<Number>(detail::parse_count(text, range, largest));
      } else {
        target = detail::parse_real(text, range);
      }
    };
    return add({std::move(name), std::move(placeholder), std::move(help), parse,
                [&target] { return Json(target); }});
  }

  template <class Target>
  Option& choice(std::string name, Target& target, Choices<detail::Unwrapped<Target>> choices,
                 std::string help) {
    Option& option = add({std::move(name), "WORD", std::move(help)});
    for (const auto& entry : choices) option.words.emplace_back(entry.first);
    option.parse = [&target, choices, words = option.words](std::string_view text) {
      target = choices[detail::parse_word(text, words)].second;
    };
    option.value = [&target, choices = std::move(choices)] {
      const std::optional<detail::Unwrapped<Target>> chosen = target;
      return chosen ? Json(word_for(choices, *chosen)) : Json();
    };
    return option;
  }

  Option& text(std::string name, std::string placeholder, std::string& target, std::string help);
  /// May be given many times.
  Option& texts(std::string name, std::string placeholder, std::vector<std::string>& target,
                std::string help);
  /// Items with commas between them.
  Option& list(std::string name, std::string placeholder, std::vector<std::string>& target,
               std::string help);

  /// A file that no output may replace. The target stays empty when none is given.
  Option& input_file(std::string name, std::string& target, std::string help);
  Option& input_files(std::string name, std::vector<std::string>& target, std::string help);
  /// The file for Outcome::extra_tables[name]. The command's caller opens and writes it.
  Option& output_table(std::string name, std::string help);

  /// For an option of another kind.
  Option& add(Option option);
  /// A test across options, run before the command. It throws UsageError.
  void add_check(std::function<void(const OptionSet&)> check);

  /// Takes a name, an alias or a negation, with dashes or underscores. Throws UsageError.
  void set(std::string_view name, std::string_view text);
  /// Null when there is none.
  [[nodiscard]] const Option* find(std::string_view name) const;
  [[nodiscard]] bool given(std::string_view name) const;
  [[nodiscard]] const std::deque<Option>& all() const { return options_; }

  /// Throw UsageError for an option that was given but does not apply.
  void check() const;
  void check_against(const Graph& graph) const;

  /// Every option's value, under its name with underscores.
  [[nodiscard]] Json values() const;

 private:
  std::deque<Option> options_;
  std::vector<std::function<void(const OptionSet&)>> checks_;
  std::string group_ = "Options";
};

}  // namespace spinodal
