// Each option is declared once, with its type, bound to the variable that it sets. The command
// line, its help, a plan's keys, Python's keywords and the summary's `options` are all made from
// that list.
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
#include <variant>
#include <vector>

#include "frontend/json.hpp"
#include "spinodal/errors.hpp"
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

/// The word must be among the choices.
template <class Value>
Value value_for(const Choices<Value>& choices, std::string_view word) {
  return std::ranges::find(choices, word, &Choices<Value>::value_type::first)->second;
}

/// What a caller gives an option. A text will do for any type, and is read as on a command line.
using OptionValue =
    std::variant<bool, std::uint64_t, double, std::string, std::vector<std::string>>;

std::string text_of(const OptionValue& value);

/// A value of a type that the option never takes, such as a list for a number.
class OptionTypeError : public UsageError {
 public:
  using UsageError::UsageError;
};

struct Option {
  /// `store` gets a bool, a uint64_t, a double, a string, a string or a vector, in this order.
  enum class Type { flag, integer, real, word, text, list };
  enum class Path { none, input, output_table, report };

  std::string name{};         ///< As typed, without the dashes.
  std::string placeholder{};  ///< Stands for the value in help. Empty for a flag.
  std::string help{};
  Type type = Type::text;
  std::function<void(const OptionValue&)> store{};
  std::function<Json()> value{};
  Range range{};
  std::uint64_t largest = 0;  ///< That an integer's variable can hold.
  std::string group{};
  std::vector<std::string> aliases{};  ///< One of a single letter is a short option.
  std::string negation{};              ///< The flag that turns this one off.
  std::vector<std::string> words{};    ///< All that a choice takes.
  Path path = Path::none;
  bool is_positional = false;
  bool is_required = false;
  bool repeats = false;
  bool holds_names = true;           ///< Whether an output table has the names of nodes.
  std::vector<std::string> given{};  ///< Its values as text; empty for a table with no file.

  std::function<bool()> applies{};
  std::function<bool(const Graph&)> applies_to{};
  std::string condition{};  ///< Completes "applies only ...".

  Option& alias(std::string other);
  Option& negated_by(std::string other);
  Option& positional();
  Option& required();
  Option& without_names();
  /// Giving the option is an error unless the test holds: only_if(..., "with --method temper").
  Option& only_if(std::function<bool()> test, std::string when);
  /// The same, once the graph is known: only_for(&Graph::is_signed, "to signed graphs").
  Option& only_for(std::function<bool(const Graph&)> test, std::string when);

  [[nodiscard]] bool is_flag() const { return type == Type::flag; }
  /// "--time-limit", or "GRAPH" when positional.
  [[nodiscard]] std::string label() const;
  /// The value in this option's type. Throws UsageError, saying what the option takes.
  [[nodiscard]] OptionValue checked(const OptionValue& offered) const;
};

namespace detail {
template <class T>
T unwrap(const T&);
template <class T>
T unwrap(const std::optional<T>&);
/// T for T and for optional<T>.
template <class T>
using Unwrapped = decltype(unwrap(std::declval<T>()));
}  // namespace detail

/// A target holds the option's default, or is an empty optional, and must outlive the set.
class OptionSet {
 public:
  /// The heading in help for the options declared next.
  void group(std::string title) { group_ = std::move(title); }

  /// For a bool.
  template <class Target>
  Option& flag(std::string name, Target& target, std::string help) {
    return add({std::move(name), "", std::move(help), Option::Type::flag,
                [&target](const OptionValue& value) { target = std::get<bool>(value); },
                [&target] { return Json(target); }});
  }

  /// For a double, or for an integer that is never negative.
  template <class Target>
  Option& number(std::string name, std::string placeholder, Target& target, Range range,
                 std::string help) {
    using Number = detail::Unwrapped<Target>;
    constexpr bool whole = std::is_integral_v<Number>;
    const auto store = [&target](const OptionValue& value) {
      target =
          static_cast<Number>(std::get<std::conditional_t<whole, std::uint64_t, double>>(value));
    };
    Option& option = add({std::move(name), std::move(placeholder), std::move(help),
                          whole ? Option::Type::integer : Option::Type::real, store,
                          [&target] { return Json(target); }, range});
    if constexpr (whole) option.largest = std::numeric_limits<Number>::max();
    return option;
  }

  template <class Target>
  Option& choice(std::string name, Target& target, Choices<detail::Unwrapped<Target>> choices,
                 std::string help) {
    Option& option = add({std::move(name), "WORD", std::move(help), Option::Type::word});
    for (const auto& entry : choices) option.words.emplace_back(entry.first);
    option.store = [&target, choices](const OptionValue& value) {
      target = value_for(choices, std::get<std::string>(value));
    };
    option.value = [&target, choices = std::move(choices)] {
      const std::optional<detail::Unwrapped<Target>> chosen = target;
      return chosen ? Json(word_for(choices, *chosen)) : Json();
    };
    return option;
  }

  Option& text(std::string name, std::string placeholder, std::string& target, std::string help);
  /// For a text with no variable, which is read back with text_given.
  Option& text(std::string name, std::string placeholder, std::string help);
  /// May be given many times.
  Option& texts(std::string name, std::string placeholder, std::vector<std::string>& target,
                std::string help);
  /// Items with commas between them.
  Option& list(std::string name, std::string placeholder, std::vector<std::string>& target,
               std::string help);

  /// A file that no output may replace. The target stays empty when none is given.
  Option& input_file(std::string name, std::string& target, std::string help);
  Option& input_files(std::string name, std::vector<std::string>& target, std::string help);
  /// The file for Outcome::extra_tables[name]. The command's caller opens and writes it. The value
  /// `true` asks for the table without a file.
  Option& output_table(std::string name, std::string help);

  /// For an option of another kind.
  Option& add(Option option);
  /// A test across options, run before the command. It throws UsageError.
  void add_check(std::function<void(const OptionSet&)> check);

  /// Takes a name, an alias or a negation, with dashes or underscores. Throws UsageError.
  void assign(std::string_view name, const OptionValue& value);
  void set(std::string_view name, std::string_view text) { assign(name, std::string(text)); }
  /// Null when there is none.
  [[nodiscard]] const Option* find(std::string_view name) const;
  [[nodiscard]] bool given(std::string_view name) const;
  /// The first value that the option was given, or empty.
  [[nodiscard]] std::string text_given(std::string_view name) const;
  [[nodiscard]] const std::deque<Option>& all() const { return options_; }
  /// Every name, negation and alias of more than one letter.
  [[nodiscard]] std::vector<std::string> names() const;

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
