#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>

#include "io/write/temporary_file.hpp"

namespace spinodal {
namespace {

using SignalClock = std::chrono::steady_clock;

/// `timeout` and some shells deliver one interrupt twice, which is no request to lose the result.
constexpr auto same_interrupt = std::chrono::milliseconds(500);

/// With the real-time signals, these are the rest of those that end a process.
constexpr std::array fatal_signals{SIGQUIT, SIGILL,    SIGTRAP, SIGABRT, SIGBUS,    SIGFPE,
                                   SIGUSR1, SIGSEGV,   SIGUSR2, SIGALRM, SIGSTKFLT, SIGXCPU,
                                   SIGPROF, SIGVTALRM, SIGIO,   SIGPWR,  SIGSYS};

std::atomic<bool> interrupt_deferred = false;
std::atomic<bool> interrupt_flag = false;
std::atomic<int> first_interrupt = 0;
std::atomic<SignalClock::time_point> insistent_from{SignalClock::time_point::max()};

void on_interrupt(int signal) {
  const SignalClock::time_point now = SignalClock::now();
  // Nobody insists by hanging up: the terminal and the shell each pass that on when they end.
  const bool insists = signal != SIGHUP && now > insistent_from.load();
  if (!interrupt_deferred || insists) {
    io::remove_all_temporary_files();
    _exit(status_after(signal));
  }
  if (int none = 0; first_interrupt.compare_exchange_strong(none, signal)) {
    insistent_from = now + same_interrupt;
    interrupt_flag = true;
  }
}

/// The signal strikes again when the handler returns.
void on_fatal_signal(int signal) {
  io::remove_all_temporary_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
}

/// Leaves alone what nohup ignores, and what a profiler or a sanitizer has taken.
void handle_if_default(int signal, void (*handler)(int)) {
  struct sigaction current{};
  if (sigaction(signal, nullptr, &current) == 0 && current.sa_handler == SIG_DFL) {
    handle(signal, handler);
  }
}

/// Handlers then run even when the stack has overflowed.
void provide_signal_stack() {
  static std::array<char, 1 << 16> memory;
  stack_t stack{};
  if (sigaltstack(nullptr, &stack) != 0 || stack.ss_flags != SS_DISABLE) return;
  stack = {.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
}

}  // namespace

void install_signal_handlers() {
  provide_signal_stack();
  handle(SIGINT, on_interrupt);
  handle(SIGTERM, on_interrupt);
  handle_if_default(SIGHUP, on_interrupt);
  for (const int signal : fatal_signals) handle_if_default(signal, on_fatal_signal);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) {
    handle_if_default(signal, on_fatal_signal);
  }
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
}

const std::atomic<bool>* defer_interrupt() {
  interrupt_deferred = true;
  return &interrupt_flag;
}

int interrupting_signal() {
  return first_interrupt;
}

}  // namespace spinodal
