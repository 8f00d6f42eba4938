#include "text/numbers.hpp"

#include <cmath>
#include <limits>

#include "support/catch.hpp"
#include "tasks/random.hpp"

namespace spinodal {
namespace {

TEST_CASE("Reals take an exponent only when very small or very large") {
  CHECK(real_text(0.0) == "0");
  CHECK(real_text(-0.0) == "0");
  CHECK(real_text(-2.5) == "-2.5");
  CHECK(real_text(100000.0) == "100000");
  CHECK(real_text(1234567.125) == "1234567.125");
  CHECK(real_text(1e15) == "1000000000000000");
  CHECK(real_text(1e16) == "1e+16");
  CHECK(real_text(0.0001) == "0.0001");
  CHECK(real_text(0.00009) == "9e-05");
  CHECK(real_text(0.1 + 0.2) == "0.30000000000000004");
  CHECK(real_text(std::numeric_limits<double>::lowest()) == "-1.7976931348623157e+308");
  CHECK(real_text(std::numeric_limits<double>::infinity()) == "inf");
}

TEST_CASE("Every real reads back as itself") {
  Random random(1);
  for (int exponent = -80; exponent <= 80; ++exponent) {
    for (int draw = 0; draw < 20; ++draw) {
      const double number = std::ldexp(random.uniform() - 0.5, exponent);
      REQUIRE(std::stod(real_text(number)) == number);
    }
  }
}

}  // namespace
}  // namespace spinodal
