#include "support/program.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <format>
#include <fstream>
#include <map>
#include <sstream>
#include <system_error>
#include <thread>
#include <utility>

#include "text/join.hpp"

namespace spinodal::test {
namespace {

namespace fs = std::filesystem;

void require_call(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

fs::path new_folder_in(const fs::path& parent) {
  std::string name = parent / "spinodal-XXXXXX";
  require_call(mkdtemp(name.data()) != nullptr, "mkdtemp");
  return name;
}

std::string contents_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  require_call(file.is_open(), path.c_str());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

template <class Test>
void await_unless_ended(pid_t process, Test done) {
  siginfo_t ended{};
  while (ended.si_pid == 0 && !done()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    require_call(
        waitid(P_PID, static_cast<id_t>(process), &ended, WEXITED | WNOHANG | WNOWAIT) == 0,
        "waitid");
  }
}

}  // namespace

std::vector<std::string> Finished::column(const std::string& heading) const {
  const std::vector<std::string> lines = split_at('\n', out);
  const std::vector<std::string> headings = split_at('\t', lines.front());
  const auto place = std::ranges::find(headings, heading);
  if (place == headings.end()) throw std::runtime_error("no column " + heading + ": " + out + err);
  std::vector<std::string> cells;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    cells.push_back(split_at('\t', lines[line]).at(static_cast<size_t>(place - headings.begin())));
  }
  return cells;
}

double Finished::number(const std::string& heading, std::size_t row) const {
  return std::stod(column(heading).at(row));
}

std::string Finished::groups(const std::string& heading) const {
  const std::vector<std::string> nodes = column("node");
  const std::vector<std::string> labels = column(heading);
  std::map<std::string, std::size_t> places;
  std::vector<std::string> members;
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    const auto [place, is_new] = places.emplace(labels[row], members.size());
    if (is_new) members.emplace_back();
    members[place->second] += nodes[row];
  }
  return joined(members, "|");
}

Running::Running(const fs::path& folder, const std::string& command)
    : streams_(new_folder_in(fs::temp_directory_path())) {
  const std::string script =
      std::format("cd '{0}' || exit; PATH='{1}':$PATH; exec >'{2}/out' 2>'{2}/err'; {3}",
                  folder.string(), SPINODAL_PROGRAM_FOLDER, streams_.string(), command);
  std::array<int, 2> ends{};
  require_call(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe");
  process_ = fork();
  require_call(process_ >= 0, "fork");
  if (process_ == 0) {
    dup2(ends[0], STDIN_FILENO);
    execlp("bash", "bash", "-o", "pipefail", "-c", script.c_str(), nullptr);
    _exit(127);
  }
  close(ends[0]);
  input_ = ends[1];
}

Running::~Running() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(input_);
  std::error_code ignored;
  fs::remove_all(streams_, ignored);
}

void Running::signal(int number) const {
  require_call(process_ > 0 && kill(process_, number) == 0, "kill");
}

void Running::await_work(double seconds) const {
  clockid_t clock{};
  require_call(clock_getcpuclockid(process_, &clock) == 0, "clock_getcpuclockid");
  await_unless_ended(process_, [&] {
    timespec used{};
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec) >= seconds;
  });
}

void Running::await_reading() const {
  require_call(::write(input_, "\n", 1) == 1, "write");
  await_unless_ended(process_, [&] {
    int unread = 0;
    return ioctl(input_, FIONREAD, &unread) == 0 && unread == 0;
  });
}

Finished Running::wait() {
  int status = 0;
  require_call(waitpid(std::exchange(process_, 0), &status, 0) > 0, "waitpid");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents_of(streams_ / "out"), contents_of(streams_ / "err")};
}

Sandbox::Sandbox() : folder_(new_folder_in(fs::temp_directory_path())) {
  fs::copy(SPINODAL_DATA_FOLDER, path("data"));
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::read(const std::string& name) const {
  return contents_of(path(name));
}

void Sandbox::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name), std::ios::binary) << text;
}

void Sandbox::write_edges(const std::string& name, const std::string& edges) const {
  const bool weighted = edges.contains(':');
  std::string text;
  for (const std::string& edge : split_at(' ', edges)) {
    text += std::format("{} {}", edge.at(0), edge.at(1));
    if (weighted) text += " " + (edge.size() > 2 ? edge.substr(3) : "1");
    text += "\n";
  }
  write(name, text);
}

void Sandbox::write_groups(const std::string& name, const std::string& groups) const {
  std::string text = "node\tcommunity\n";
  int label = 0;
  for (const char letter : groups) {
    if (letter == '|') {
      ++label;
    } else {
      text += std::format("{}\t{}\n", letter, label);
    }
  }
  write(name, text);
}

Finished Sandbox::run(const std::string& command) const {
  return start("exec </dev/null; " + command).wait();
}

}  // namespace spinodal::test
