#include "frontend/options/options.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <cassert>
#include <format>

namespace spinodal {
namespace {

std::string with_replaced(std::string_view text, char from, char to) {
  std::string replaced(text);
  std::ranges::replace(replaced, from, to);
  return replaced;
}

/// Whether the word is the name, with dashes or underscores.
bool spells(std::string_view word, std::string_view name) {
  const auto as_dash = [](char letter) { return letter == '_' ? '-' : letter; };
  return word.size() == name.size() && !word.empty() && std::ranges::equal(word, name, {}, as_dash);
}

auto answers_to(std::string_view word) {
  return [word](const Option& option) {
    const auto is_meant = [word](const std::string& name) { return spells(word, name); };
    return is_meant(option.name) || is_meant(option.negation) ||
           std::ranges::any_of(option.aliases, is_meant);
  };
}

/// An option whose variable is empty until it is given.
template <class Target, class Store>
Option text_option(std::string name, std::string placeholder, const Target& target,
                   std::string help, Store store) {
  return {std::move(name),  std::move(placeholder),
          std::move(help),  Option::Type::text,
          std::move(store), [&target] { return target.empty() ? Json() : Json(target); }};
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

Option& Option::without_names() {
  holds_names = false;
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
  const auto store = [&target](const OptionValue& value) { target = std::get<std::string>(value); };
  return add(text_option(std::move(name), std::move(placeholder), target, std::move(help), store));
}

Option& OptionSet::text(std::string name, std::string placeholder, std::string help) {
  Option& option = add({std::move(name), std::move(placeholder), std::move(help)});
  option.store = [](const OptionValue&) {};
  option.value = [&option] {
    if (option.given.empty()) return Json();
    return option.given.front().empty() ? Json(true) : Json(option.given.front());
  };
  return option;
}

Option& OptionSet::texts(std::string name, std::string placeholder,
                         std::vector<std::string>& target, std::string help) {
  const auto store = [&target](const OptionValue& value) {
    target.push_back(std::get<std::string>(value));
  };
  Option& option =
      add(text_option(std::move(name), std::move(placeholder), target, std::move(help), store));
  option.repeats = true;
  return option;
}

Option& OptionSet::list(std::string name, std::string placeholder, std::vector<std::string>& target,
                        std::string help) {
  const auto store = [&target](const OptionValue& value) {
    target = std::get<std::vector<std::string>>(value);
  };
  Option& option =
      add(text_option(std::move(name), std::move(placeholder), target, std::move(help), store));
  option.type = Option::Type::list;
  return option;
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
  Option& option = text(std::move(name), "FILE", std::move(help));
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

void OptionSet::assign(std::string_view name, const OptionValue& value) {
  const auto option = std::ranges::find_if(options_, answers_to(name));
  if (option == options_.end()) throw UsageError(std::format("there is no option '{}'", name));
  if (!option->given.empty() && !option->repeats) {
    throw UsageError(option->negation.empty() ? std::format("{} is given twice", option->label())
                                              : std::format("give one of --{} and --{}",
                                                            option->name, option->negation));
  }
  OptionValue taken = option->checked(value);
  if (spells(name, option->negation)) taken = !std::get<bool>(taken);
  option->store(taken);
  option->given.push_back(text_of(taken));
}

const Option* OptionSet::find(std::string_view name) const {
  const auto option = std::ranges::find_if(options_, answers_to(name));
  return option == options_.end() ? nullptr : &*option;
}

bool OptionSet::given(std::string_view name) const {
  const Option* option = find(name);
  return option != nullptr && !option->given.empty();
}

std::string OptionSet::text_given(std::string_view name) const {
  return given(name) ? find(name)->given.front() : "";
}

std::vector<std::string> OptionSet::names() const {
  std::vector<std::string> names;
  for (const Option& option : options_) {
    names.push_back(option.name);
    names.push_back(option.negation);
    names.append_range(option.aliases);
  }
  std::erase_if(names, [](const std::string& name) { return name.size() <= 1; });
  return names;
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
