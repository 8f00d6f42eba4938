#include "cli/rank_inputs.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace spinodal {
namespace {

constexpr std::size_t input_block_bytes = 1 << 20;

void require_input_call(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "standard input");
}

/// Rank 0's standard input becomes a file in memory, which is then the standard input of each.
void copy_standard_input(const Team& team) {
  const int copy = memfd_create("standard input", MFD_CLOEXEC);
  require_input_call(copy >= 0);
  for (bool more = true; more;) {
    std::string block(team.leads() ? input_block_bytes : 0, '\0');
    block.resize(std::fread(block.data(), 1, block.size(), stdin));
    require_input_call(std::ferror(stdin) == 0);
    block = team.gather(std::move(block)).front();
    require_input_call(write(copy, block.data(), block.size()) == std::ssize(block));
    more = !block.empty();
  }
  require_input_call(lseek(copy, 0, SEEK_SET) == 0 && dup2(copy, STDIN_FILENO) >= 0);
  close(copy);
  std::clearerr(stdin);
}

/// A file that cannot be read adds none, and its reader will say why.
void add_block_checksums(const std::string& path, std::vector<std::size_t>& checksums) {
  std::string block(input_block_bytes, '\0');
  for (std::ifstream file(path, std::ios::binary); file;) {
    file.read(block.data(), std::ssize(block));
    checksums.push_back(
        std::hash<std::string_view>()({block.data(), static_cast<std::size_t>(file.gcount())}));
  }
}

}  // namespace

bool give_inputs_to_all_ranks(const OptionSet& options, const Team& team) {
  std::vector<std::string> files;
  for (const Option& option : options.all()) {
    if (option.path != Option::Path::input) continue;
    files.append_range(option.given);
  }
  const bool reads_standard_input = std::erase(files, "-") + std::erase(files, "/dev/stdin") > 0;
  const bool reads_pipe = std::ranges::any_of(files, [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
  });
  if (std::ranges::max(team.gather<int>(reads_pipe)) != 0) return false;
  std::vector<std::size_t> checksums;
  for (const std::string& path : files) add_block_checksums(path, checksums);
  team.require_same_input(checksums);
  if (reads_standard_input) copy_standard_input(team);
  return true;
}

}  // namespace spinodal
