#include "igraph/child.hpp"

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "igraph/memory.hpp"
#include "support/catch.hpp"

namespace spinodal::test {
namespace {

using Receipt = ChildProcess::Receipt;

template <class Value>
Receipt receive_value(ChildProcess& child, Value& value, const Deadline& deadline = {}) {
  return child.receive(std::as_writable_bytes(std::span(&value, 1)), deadline);
}

void announce_and_hang(const ChildProcess::Send& send) {
  const pid_t self = getpid();
  send(std::as_bytes(std::span(&self, 1)));
  pause();
}

}  // namespace

TEST_CASE("a child's message arrives whole, though longer than a pipe holds") {
  std::vector<int> sent(100'000);
  std::iota(sent.begin(), sent.end(), 0);
  ChildProcess child([&](const ChildProcess::Send& send) { send(std::as_bytes(std::span(sent))); });
  std::vector<int> received(sent.size());
  CHECK(child.receive(std::as_writable_bytes(std::span(received)), {}) == Receipt::received);
  CHECK((received == sent));
}

TEST_CASE("a child that aborts is reported") {
  ChildProcess child([](const ChildProcess::Send&) { std::abort(); });
  int value = 0;
  CHECK(receive_value(child, value) == Receipt::ended);
  CHECK_THAT(child.cause_of_end(), mentions("Abort"));
}

TEST_CASE("a child that hangs is given up at the deadline, killed and reaped") {
  pid_t process = 0;
  {
    ChildProcess child(announce_and_hang);
    REQUIRE(receive_value(child, process) == Receipt::received);
    int value = 0;
    CHECK(receive_value(child, value, Deadline(0.01, nullptr)) == Receipt::late);
  }
  CHECK(waitpid(process, nullptr, WNOHANG) == -1);
}

TEST_CASE("a child dies when its parent is killed") {
  // The pipe hangs up only when every process that inherited it is gone.
  std::array<int, 2> lifeline{};
  REQUIRE(pipe(lifeline.data()) == 0);
  {
    ChildProcess parent([](const ChildProcess::Send& send) {
      ChildProcess child(announce_and_hang);
      pid_t process = 0;
      receive_value(child, process);
      announce_and_hang(send);
    });
    pid_t process = 0;
    REQUIRE(receive_value(parent, process) == Receipt::received);
  }
  close(lifeline[1]);
  pollfd watched{lifeline[0], POLLIN, 0};
  CHECK(poll(&watched, 1, 30'000) == 1);
  close(lifeline[0]);
}

TEST_CASE("a memory meter sees what is allocated after it starts, and no earlier peak") {
  constexpr std::size_t megabyte = 1 << 20;
  CHECK(std::string(96 * megabyte, 1).back() == 1);
  const MemoryMeter meter;
  const std::string held(40 * megabyte, 1);
  if (!meter.peak_bytes()) return;
  CHECK(*meter.peak_bytes() > held.size() * 9 / 10);
  CHECK(*meter.peak_bytes() < held.size() * 2);
}

}  // namespace spinodal::test
