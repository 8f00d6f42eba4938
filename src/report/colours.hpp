#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace spinodal::report {

/// Different colours, as "#rrggbb". The earlier ones are the easier to tell apart, and do not
/// depend on the count, which is at most 500.
std::vector<std::string> distinct_colours(std::size_t count);

}  // namespace spinodal::report
