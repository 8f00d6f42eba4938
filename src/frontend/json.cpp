#include "frontend/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <ranges>

#include "spinodal/errors.hpp"

namespace spinodal {
namespace {

using JsonValue = nlohmann::ordered_json;

JsonValue::json_pointer pointer_to(std::string_view path) {
  std::string pointer = "/" + std::string(path);
  std::ranges::replace(pointer, '.', '/');
  return JsonValue::json_pointer(pointer);
}

/// Makes the member if there is none. The members are a vector whose keys are const, so left to
/// grow by itself it would copy every nested value.
JsonValue& member_of(JsonValue& value, std::string_view key) {
  constexpr std::size_t first_capacity = 12;
  if (value.is_array()) return value.at(pointer_to(key));
  if (value.is_null()) value = JsonValue::object();
  auto& members = value.get_ref<JsonValue::object_t&>();
  for (auto& [name, member] : members) {
    if (name == key) return member;
  }
  if (members.size() == members.capacity()) {
    JsonValue::object_t larger;
    larger.reserve(std::max(first_capacity, 4 * members.size()));
    for (auto& [name, member] : members) larger.emplace_back(name, std::move(member));
    members.swap(larger);
  }
  return members.emplace_back(key, nullptr).second;
}

void merge_into(JsonValue& value, const JsonValue& other) {
  for (const auto& [name, member] : other.get_ref<const JsonValue::object_t&>()) {
    JsonValue& own = member_of(value, name);
    if (own.is_object() && member.is_object()) {
      merge_into(own, member);
    } else {
      own = member;
    }
  }
}

}  // namespace

Json::Json() : value_(std::make_unique<JsonValue>()) {}
Json::Json(bool value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(double value) : Json() {
  if (std::isfinite(value)) *value_ = value;
}
Json::Json(std::int64_t value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(std::uint64_t value) : value_(std::make_unique<JsonValue>(value)) {}
Json::Json(std::string_view text) : value_(std::make_unique<JsonValue>(std::string(text))) {}
Json::Json(const Json& other) : value_(std::make_unique<JsonValue>(*other.value_)) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  value_ = std::move(other.value_);
  return *this;
}

Json Json::array() {
  Json json;
  *json.value_ = JsonValue::array();
  return json;
}

Json Json::parse(std::string_view text) {
  Json json;
  try {
    *json.value_ = JsonValue::parse(text);
  } catch (const JsonValue::exception& error) {
    throw InputError(error.what());
  }
  return json;
}

Json& Json::set(std::string_view path, Json value) {
  JsonValue* place = value_.get();
  for (const auto key : path | std::views::split('.')) {
    place = &member_of(*place, std::string_view(key));
  }
  *place = std::move(*value.value_);
  return *this;
}

Json& Json::push_back(Json item) {
  value_->push_back(std::move(*item.value_));
  return *this;
}

Json& Json::merge(const Json& other) {
  if (!other.is_null()) merge_into(*value_, *other.value_);
  return *this;
}

bool Json::contains(std::string_view path) const {
  return value_->contains(pointer_to(path));
}

Json Json::operator[](std::string_view path) const {
  Json json;
  *json.value_ = value_->at(pointer_to(path));
  return json;
}

bool Json::is_null() const {
  return value_->is_null();
}

std::size_t Json::size() const {
  return value_->size();
}

double Json::number() const {
  return is_null() ? std::numeric_limits<double>::quiet_NaN() : value_->get<double>();
}

std::string Json::text() const {
  return value_->is_string() ? value_->get<std::string>() : dump();
}

std::string Json::dump(int indent) const {
  return value_->dump(indent, ' ', /*ensure_ascii=*/false, JsonValue::error_handler_t::replace);
}

}  // namespace spinodal
