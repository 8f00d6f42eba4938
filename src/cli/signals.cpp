#include "cli/signals.hpp"

#include <unistd.h>

#include <chrono>
#include <csignal>

#include "io/draft_files.hpp"

namespace spinodal {
namespace {

using SignalClock = std::chrono::steady_clock;

/// `timeout` and some shells deliver one interrupt twice, which is no request to lose the result.
constexpr auto same_interrupt = std::chrono::milliseconds(500);

std::atomic<bool> interrupt_deferred = false;
std::atomic<bool> interrupt_flag = false;
std::atomic<SignalClock::time_point> insistent_from{SignalClock::time_point::max()};

void on_interrupt(int /*signal*/) {
  const SignalClock::time_point now = SignalClock::now();
  if (!interrupt_deferred || now > insistent_from.load()) {
    io::remove_draft_files();
    _exit(interrupted_status);
  }
  if (!interrupt_flag.exchange(true)) insistent_from = now + same_interrupt;
}

void on_termination(int signal) {
  io::remove_draft_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void install_signal_handlers() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  std::signal(SIGTERM, on_termination);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>* defer_interrupt() {
  interrupt_deferred = true;
  return &interrupt_flag;
}

bool was_interrupted() {
  return interrupt_flag;
}

}  // namespace spinodal
