#include "cli/progress_bar.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <format>
#include <string>

namespace spinodal {
namespace {

constexpr std::size_t bar_width = 24;
constexpr double seconds_between_draws = 0.1;
constexpr const char* erase_line = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(const Progress& progress) {
  if (!on_terminal_ || stopwatch_.seconds() < next_draw_) return;
  const double seconds = stopwatch_.seconds();
  next_draw_ = seconds + seconds_between_draws;
  const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(fraction * bar_width), '#');
  std::string line = std::format("{}[{:.<{}}] {:3.0f}%  {:.1f} s", erase_line, filled, bar_width,
                                 100 * fraction, seconds);
  if (progress.best_energy) line += std::format("  H = {:.8g}", *progress.best_energy);
  if (progress.best_energy && progress.energy_bound) {
    line += std::format("  gap {:.4g}", *progress.best_energy - *progress.energy_bound);
  }
  std::fputs(line.c_str(), stderr);
  visible_ = true;
}

void ProgressBar::clear() {
  if (visible_) std::fputs(erase_line, stderr);
  visible_ = false;
}

}  // namespace spinodal
