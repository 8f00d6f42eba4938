#include "frontend/options/options.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cassert>
#include <format>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

std::string with_replaced(std::string_view text, char from, char to) {
  std::string replaced(text);
  std::ranges::replace(replaced, from, to);
  return replaced;
}

auto answers_to(std::string_view word) {
  return [name = with_replaced(word, '_', '-')](const Option& option) {
    return name == option.name || (!name.empty() && name == option.negation) ||
           std::ranges::find(option.aliases, name) != option.aliases.end();
  };
}

std::string_view not_empty(std::string_view text) {
  if (text.empty()) throw UsageError("a value");
  return text;
}

[[noreturn]] void refuse_option(const Option& option) {
  throw UsageError(std::format("{} applies only {}", option.label(), option.condition));
}

}  // namespace

Option& Option::alias(std::string other) {
  aliases.push_back(std::move(other));
  return *this;
}

Option& Option::negated_by(std::string other) {
  negation = std::move(other);
  return *this;
}

Option& Option::positional() {
  is_positional = true;
  return *this;
}

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::only_if(std::function<bool()> test, std::string when) {
  applies = std::move(test);
  condition = std::move(when);
  return *this;
}

Option& Option::only_for(std::function<bool(const Graph&)> test, std::string when) {
  applies_to = std::move(test);
  condition = std::move(when);
  return *this;
}

std::string Option::label() const {
  return is_positional ? boost::to_upper_copy(name) : "--" + name;
}

Option& OptionSet::text(std::string name, std::string placeholder, std::string& target,
                        std::string help) {
  return add({std::move(name), std::move(placeholder), std::move(help),
              [&target](std::string_view text) { target = not_empty(text); },
              [&target] { return target.empty() ? Json() : Json(target); }});
}

Option& OptionSet::texts(std::string name, std::string placeholder,
                         std::vector<std::string>& target, std::string help) {
  Option& option = add({std::move(name), std::move(placeholder), std::move(help),
                        [&target](std::string_view text) { target.emplace_back(not_empty(text)); },
                        [&target] { return target.empty() ? Json() : Json(target); }});
  option.repeats = true;
  return option;
}

Option& OptionSet::list(std::string name, std::string placeholder, std::vector<std::string>& target,
                        std::string help) {
  const auto parse = [&target](std::string_view text) {
    boost::split(target, text, [](char letter) { return letter == ','; });
    if (std::ranges::any_of(target, &std::string::empty)) {
      throw UsageError("items with one comma between them");
    }
  };
  return add({std::move(name), std::move(placeholder), std::move(help), parse,
              [&target] { return target.empty() ? Json() : Json(target); }});
}

Option& OptionSet::input_file(std::string name, std::string& target, std::string help) {
  Option& option = text(std::move(name), "FILE", target, std::move(help));
  option.path = Option::Path::input;
  return option;
}

Option& OptionSet::input_files(std::string name, std::vector<std::string>& target,
                               std::string help) {
  Option& option = texts(std::move(name), "FILE", target, std::move(help));
  option.path = Option::Path::input;
  return option;
}

Option& OptionSet::output_table(std::string name, std::string help) {
  Option& option = add({std::move(name), "FILE", std::move(help), not_empty});
  option.value = [&option] { return option.given.empty() ? Json() : Json(option.given.front()); };
  option.path = Option::Path::output_table;
  return option;
}

Option& OptionSet::add(Option option) {
  assert(find(option.name) == nullptr);
  option.group = group_;
  return options_.emplace_back(std::move(option));
}

void OptionSet::add_check(std::function<void(const OptionSet&)> check) {
  checks_.push_back(std::move(check));
}

void OptionSet::set(std::string_view name, std::string_view text) {
  const auto option = std::ranges::find_if(options_, answers_to(name));
  if (option == options_.end()) throw UsageError(std::format("there is no option '{}'", name));
  if (!option->given.empty() && !option->repeats) {
    throw UsageError(option->negation.empty() ? std::format("{} is given twice", option->label())
                                              : std::format("give one of --{} and --{}",
                                                            option->name, option->negation));
  }
  try {
    if (with_replaced(name, '_', '-') == option->negation)
      text = detail::parse_flag(text) ? "false" : "true";
    option->parse(text);
  } catch (const UsageError& expected) {
    throw UsageError(std::format("{} takes {}, not '{}'", option->label(), expected.what(), text));
  }
  option->given.emplace_back(text);
}

const Option* OptionSet::find(std::string_view name) const {
  const auto option = std::ranges::find_if(options_, answers_to(name));
  return option == options_.end() ? nullptr : &*option;
}

bool OptionSet::given(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && !option->given.empty();
}

void OptionSet::check() const {
  for (const Option& option : options_) {
    if (!option.given.empty() && option.applies && !option.applies()) refuse_option(option);
  }
  for (const auto& check : checks_) check(*this);
}

void OptionSet::check_against(const Graph& graph) const {
  for (const Option& option : options_) {
    if (!option.given.empty() && option.applies_to && !option.applies_to(graph)) {
      refuse_option(option);
    }
  }
}

Json OptionSet::values() const {
  Json values;
  for (const Option& option : options_) {
    values.set(with_replaced(option.name, '-', '_'), option.value());
  }
  return values;
}

}  // namespace spinodal
