#include "frontend/results/report_values.hpp"

#include <charconv>
#include <format>

namespace spinodal {

std::string shown_name(std::string_view name) {
  std::size_t end = most_shown_name_bytes;
  if (name.size() <= end) return std::string(name);
  while (end > 0 && (name[end] & 0xC0) == 0x80) --end;
  return std::string(name.substr(0, end)) + "…";
}

double with_digits(double value, int significant_digits) {
  const std::string text = std::format("{:.{}g}", value, significant_digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Json link_list(std::span<const report::Link> links) {
  Json list = Json::array();
  for (const report::Link& link : links) {
    list.push_back(link.from).push_back(link.to);
    list.push_back(link.weight == 1 ? Json(1) : Json(with_digits(link.weight, 3)));
  }
  return list;
}

}  // namespace spinodal
