#include "report/page.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace spinodal::report {
namespace {

constexpr std::string_view page_template =
#include "report_page.inc"
    ;

}  // namespace

std::string page_with(std::string_view json) {
  // Only a '<' can end the element that holds the data, and JSON has none outside its strings.
  const std::string inert = boost::replace_all_copy(std::string(json), "<", "\\u003c");
  return boost::replace_first_copy(std::string(page_template), "%DATA%", inert);
}

}  // namespace spinodal::report
