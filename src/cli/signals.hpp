#pragma once

#include <atomic>

namespace spinodal {

inline constexpr int interrupted_status = 130;

/// Ctrl-C then ends the program at once, and a closed pipe or a file past its size limit is an
/// error from write. Neither Ctrl-C nor SIGTERM leaves the draft of an output behind.
void install_signal_handlers();

/// From now on Ctrl-C sets the returned flag, and only a second one ends the program.
const std::atomic<bool>* defer_interrupt();

bool was_interrupted();

}  // namespace spinodal
