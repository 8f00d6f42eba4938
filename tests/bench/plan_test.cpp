#include <filesystem>

#include "frontend/options/plan_options.hpp"
#include "support/catch.hpp"

namespace spinodal::test {

TEST_CASE("every plan in tools is valid") {
  std::size_t plans = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SPINODAL_PLAN_FOLDER)) {
    if (entry.is_directory()) continue;
    CAPTURE(entry.path());
    CHECK(read_experiment(entry.path(), "").plan.run_count() > 0);
    ++plans;
  }
  CHECK(plans > 0);
}

}  // namespace spinodal::test
