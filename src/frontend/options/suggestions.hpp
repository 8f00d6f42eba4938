#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spinodal {

/// The few known names that an unknown one may stand for, likeliest first: those a slip of the keys
/// away, and those of which it is a part.
std::vector<std::string> similar_names(std::string_view unknown,
                                       std::span<const std::string> known);

/// "; did you mean a or b?", or nothing for no names.
std::string did_you_mean(std::span<const std::string> names);

}  // namespace spinodal
