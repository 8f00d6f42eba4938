#pragma once

#include <cstdlib>
#include <filesystem>
#include <format>
#include <fstream>
#include <sstream>
#include <string>

#include "spinodal/input.hpp"
#include "text/numbers.hpp"

namespace spinodal::test {

/// A temporary folder for the files of one test.
class IoFolder {
 public:
  IoFolder() {
    if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make a folder");
  }
  IoFolder(const IoFolder&) = delete;
  IoFolder& operator=(const IoFolder&) = delete;
  ~IoFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ + '/' + name; }
  [[nodiscard]] std::string put(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }
  [[nodiscard]] std::string get(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
  }

 private:
  std::string root_ = (std::filesystem::temp_directory_path() / "spinodal-XXXXXX").string();
};

/// A file's text, and its edges or some words of its refusal.
struct FileCase {
  std::string text;
  std::string expected;
  InputOptions options{};
  std::string name = "graph";
};

inline Network network_in(const std::string& text, const InputOptions& options = {},
                          const std::string& name = "graph") {
  return read_network(IoFolder().put(name, text), options);
}

/// "a-b:2 b-c", with > for arcs and = for edges between two sides.
inline std::string edges_of(const Network& network) {
  std::string text;
  network.graph.for_each_edge([&](NodeId from, NodeId to, double weight) {
    text += std::format("{}{}{}{}{}", text.empty() ? "" : " ", network.names[from],
                        "->="[static_cast<int>(network.graph.kind())], network.names[to],
                        weight == 1 ? "" : ":" + real_text(weight));
  });
  return text;
}

}  // namespace spinodal::test
