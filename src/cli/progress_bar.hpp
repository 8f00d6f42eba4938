#pragma once

#include "spinodal/run.hpp"
#include "tasks/stopwatch.hpp"

namespace spinodal {

/// One line of standard error. It appears only on a terminal, and only once work has run a while.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const Progress& progress);
  void clear();

 private:
  Stopwatch stopwatch_;
  bool on_terminal_;
  bool visible_ = false;
  double next_draw_ = 0.5;  ///< Seconds.
};

}  // namespace spinodal
