#pragma once

#include <string>
#include <string_view>

namespace spinodal::report {

/// One HTML file that needs no other: the style and scripts of src/report/page/, and the JSON that
/// they draw.
std::string page_with(std::string_view json);

}  // namespace spinodal::report
