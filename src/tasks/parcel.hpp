// Values as bytes, for other ranks of the same program. Plain data, strings and vectors need
// nothing more. Any other struct lists its members in `static auto fields(auto& self)`.
#pragma once

#include <cassert>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace spinodal {

template <class Value>
void pack(const Value& value, std::string& bytes) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.data(); }) {
    static_assert(std::is_trivially_copyable_v<typename Value::value_type>);
    pack(value.size(), bytes);
    bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
  } else {
    std::apply([&](const auto&... field) { (pack(field, bytes), ...); }, Value::fields(value));
  }
}

/// Takes the value off the front of the bytes.
template <class Value>
void unpack(Value& value, std::string_view& bytes) {
  const auto take = [&](void* target, std::size_t size) {
    assert(size <= bytes.size());
    bytes.remove_prefix(bytes.copy(static_cast<char*>(target), size));
  };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    take(&value, sizeof value);
  } else if constexpr (requires { value.data(); }) {
    std::size_t size = 0;
    unpack(size, bytes);
    value.resize(size);
    take(value.data(), size * sizeof value[0]);
  } else {
    std::apply([&](auto&... field) { (unpack(field, bytes), ...); }, Value::fields(value));
  }
}

}  // namespace spinodal
