// The few JSON operations that summaries need, without nlohmann/json's heavy header.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spinodal {

/// A value whose keys keep their order. A path such as "seconds.solve" or "partitions.0.energy"
/// reaches into nested values.
class Json {
 public:
  /// Null.
  Json();
  // NOLINTBEGIN(google-explicit-constructor): values convert, so that set("nodes", 34) reads well.
  Json(bool value);
  Json(double value);  ///< Null unless finite.
  Json(std::int64_t value);
  Json(std::uint64_t value);
  template <std::integral Integer>
  Json(Integer value)
      : Json(std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>{value}) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class T>
  Json(const std::vector<T>& items) : Json(array()) {
    for (const auto& item : items) push_back(item);
  }
  // NOLINTEND(google-explicit-constructor)
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  static Json array();
  /// Throws InputError.
  static Json parse(std::string_view text);

  Json& set(std::string_view path, Json value);
  Json& push_back(Json item);
  /// Sets every key of another object, nested ones too.
  Json& merge(const Json& other);

  [[nodiscard]] bool contains(std::string_view path) const;
  /// A copy. Throws when there is no such path.
  [[nodiscard]] Json operator[](std::string_view path) const;
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] std::size_t size() const;
  /// NaN for null.
  [[nodiscard]] double number() const;
  /// A string without its quotes, and anything else as dump() gives it.
  [[nodiscard]] std::string text() const;
  /// On one line unless an indent is given. Bytes that are not UTF-8 are replaced.
  [[nodiscard]] std::string dump(int indent = -1) const;

 private:
  std::unique_ptr<nlohmann::ordered_json> value_;
};

}  // namespace spinodal
