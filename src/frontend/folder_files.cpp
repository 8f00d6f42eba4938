#include "frontend/folder_files.hpp"

#include <format>

#include "spinodal/errors.hpp"

namespace spinodal {

void refuse_replacing(const std::filesystem::path& file, std::string_view folder_option,
                      const OptionSet& options) {
  const auto resolve = [](const std::filesystem::path& path) {
    std::error_code reported_on_opening;
    return weakly_canonical(absolute(path, reported_on_opening), reported_on_opening);
  };
  const std::filesystem::path target = resolve(file);
  if (target.empty()) return;
  for (const Option& option : options.all()) {
    const bool names_files = option.path != Option::Path::none || option.placeholder == "FILE";
    if (names_files && std::ranges::count(option.given, target, resolve) > 0) {
      throw UsageError(std::format("{} would replace '{}', which is also {}", folder_option,
                                   target.string(), option.label()));
    }
  }
}

}  // namespace spinodal
