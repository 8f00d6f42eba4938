// After a fixed scheme, each colour is the one farthest from all before it (Glasbey et al. 2007).
#include "report/colours.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <format>
#include <limits>

namespace spinodal::report {
namespace {

struct Rgb {
  int red;
  int green;
  int blue;
};

/// Paul Tol's "muted" scheme, whose colours stay apart under the common colour blindnesses.
constexpr auto muted_scheme = std::to_array<Rgb>({{0x33, 0x22, 0x88},
                                                  {0xcc, 0x66, 0x77},
                                                  {0x44, 0xaa, 0x99},
                                                  {0xdd, 0xcc, 0x77},
                                                  {0x88, 0xcc, 0xee},
                                                  {0x88, 0x22, 0x55},
                                                  {0x11, 0x77, 0x33},
                                                  {0x99, 0x99, 0x33},
                                                  {0xaa, 0x44, 0x99}});

/// The eye is keenest for green.
int colour_distance(const Rgb& first, const Rgb& second) {
  const auto square = [](int gap) { return gap * gap; };
  return 3 * square(first.red - second.red) + 4 * square(first.green - second.green) +
         2 * square(first.blue - second.blue);
}

/// Neither garish, nor so grey or dark as to pass for a link or for text.
std::vector<Rgb> usable_colours() {
  constexpr int darkest = 0x22;
  constexpr int lightest = 0xee;
  constexpr int step = 0x11;
  constexpr int least_chroma = 4 * step;
  constexpr int most_chroma = 8 * step;
  std::vector<Rgb> colours;
  for (int red = darkest; red <= lightest; red += step) {
    for (int green = darkest; green <= lightest; green += step) {
      for (int blue = darkest; blue <= lightest; blue += step) {
        const int chroma = std::max({red, green, blue}) - std::min({red, green, blue});
        if (chroma >= least_chroma && chroma <= most_chroma) colours.push_back({red, green, blue});
      }
    }
  }
  return colours;
}

}  // namespace

std::vector<std::string> distinct_colours(std::size_t count) {
  const std::vector<Rgb> usable = usable_colours();
  assert(count < usable.size());
  std::vector<int> gaps(usable.size(), std::numeric_limits<int>::max());
  std::vector<std::string> chosen;
  while (chosen.size() < count) {
    const auto farthest = static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin());
    const Rgb next =
        chosen.size() < muted_scheme.size() ? muted_scheme[chosen.size()] : usable[farthest];
    chosen.push_back(std::format("#{:02x}{:02x}{:02x}", next.red, next.green, next.blue));
    for (std::size_t index = 0; index < usable.size(); ++index) {
      gaps[index] = std::min(gaps[index], colour_distance(usable[index], next));
    }
  }
  return chosen;
}

}  // namespace spinodal::report
