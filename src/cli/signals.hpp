#pragma once

#include <atomic>

namespace spinodal {

/// The exit status after a signal, as shells report it.
constexpr int status_after(int signal) {
  return 128 + signal;
}

/// An interrupt is Ctrl-C, SIGTERM or SIGHUP. It then ends the program at once, and a closed pipe
/// or a file past its size limit is an error from write. No signal that can be caught leaves a
/// temporary file behind.
void install_signal_handlers();

/// From now on an interrupt sets the returned flag, and only a second one ends the program.
const std::atomic<bool>* defer_interrupt();

/// The signal that set the flag, or 0.
int interrupting_signal();

}  // namespace spinodal
