// Runs the real program, as a user would: by a shell command, in a folder of its own.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/json.hpp"

namespace spinodal::test {

struct Finished {
  int status = 0;  ///< 128 plus the signal if one ended it.
  std::string out;
  std::string err;

  /// The cells under that heading, when `out` is TSV. Throws if there is none.
  [[nodiscard]] std::vector<std::string> column(const std::string& heading) const;
  [[nodiscard]] double number(const std::string& heading, std::size_t row = 0) const;
  /// A table of nodes named by letters, as "abc|def", with groups in order of first node.
  [[nodiscard]] std::string groups(const std::string& heading = "community") const;
};

/// A command in the background. Its standard input stays open and empty.
class Running {
 public:
  Running(const std::filesystem::path& folder, const std::string& command);
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  /// Kills it if it still runs.
  ~Running();

  /// Reaches the program when the command starts with `exec`.
  void signal(int number) const;
  /// Waits until the program has used that much processor time, or has ended.
  void await_work(double seconds) const;
  /// Waits until the program reads its standard input.
  void await_reading() const;
  Finished wait();

 private:
  std::filesystem::path streams_;
  pid_t process_ = 0;
  int input_ = -1;
};

/// A temporary folder, which has the project's data/ in it and `spinodal` on its PATH.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] bool has(const std::string& name) const { return exists(path(name)); }
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Json json(const std::string& name) const { return Json::parse(read(name)); }
  void write(const std::string& name, const std::string& text) const;
  /// Writes "ab bc:2.5" as an edge list, or "abc|def" as a table of nodes and communities.
  void write_edges(const std::string& name, const std::string& edges) const;
  void write_groups(const std::string& name, const std::string& groups) const;

  /// run("spinodal detect data/karate.edges | head -1")
  Finished run(const std::string& command) const;
  [[nodiscard]] Running start(const std::string& command) const { return {folder_, command}; }

 private:
  std::filesystem::path folder_;
};

}  // namespace spinodal::test
