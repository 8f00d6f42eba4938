#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <format>
#include <optional>
#include <system_error>
#include <utility>

#include "io/stream/compression.hpp"
#include "io/stream/text.hpp"
#include "io/write/file_access.hpp"
#include "io/write/temporary_file.hpp"
#include "spinodal/errors.hpp"
#include "spinodal/output.hpp"

namespace spinodal {
namespace {

/// The descriptor that a path such as /dev/fd/1 stands for.
std::optional<int> named_descriptor(const std::filesystem::path& path) {
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return std::nullopt;
  const auto number = io::to_count(path.filename().string());
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// Follows symbolic links, dangling ones too, so that the file is replaced and the link stays.
std::filesystem::path link_target(std::filesystem::path path) {
  constexpr int most_links = 40;
  for (int link = 0; link < most_links && !named_descriptor(path); ++link) {
    std::error_code not_a_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

}  // namespace

struct OutputFile::State {
  explicit State(const std::string& path)
      : name(path == "-" ? "standard output" : path),
        target(link_target(path == "-" ? "/dev/fd/1" : path)),
        extensions(path) {
    if (!extensions.compression.empty()) compressor.emplace(extensions.compression);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { discard(); }

  void check(bool done) const {
    if (done) return;
    const int error = errno;
    throw OutputError(
        std::format("{}: cannot write: {}", name, std::generic_category().message(error)));
  }

  void prepare() {
    if (const std::optional<int> given = named_descriptor(target)) {
      // Opening it again would lose the offset that the shell's other commands share.
      descriptor = fcntl(*given, F_DUPFD_CLOEXEC, 3);
      return check(descriptor >= 0);
    }
    struct stat status{};
    const bool exists = stat(target.c_str(), &status) == 0;
    check(exists || (errno == ENOENT && target.has_filename()));
    if (exists && !S_ISREG(status.st_mode)) {
      descriptor = open(target.c_str(), O_WRONLY | O_CLOEXEC);
      return check(descriptor >= 0);
    }
    check(!exists || access(target.c_str(), W_OK) == 0);
    // Only a trial, so that a run that is killed leaves nothing behind.
    open_temporary();
    discard();
  }

  /// Beside the target, since only a rename within one file system is atomic.
  void open_temporary() {
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    descriptor = temporary.create(target.parent_path(), replaces ? 0600 : 0666);
    check(descriptor >= 0 && (!replaces || io::copy_access(target, old, descriptor)));
  }

  void put(std::string_view bytes) {
    if (descriptor < 0) open_temporary();
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
      check(count >= 0 || errno == EINTR);
      if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }

  void discard() {
    if (descriptor >= 0) close(std::exchange(descriptor, -1));
    temporary.remove();
  }

  std::string name;
  std::filesystem::path target;
  io::Extensions extensions;
  std::optional<io::Compressor> compressor;
  io::TemporaryFile temporary;  ///< None when writing in place.
  int descriptor = -1;
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>(path)) {
  state_->prepare();
}

OutputFile::OutputFile(OutputFile&&) noexcept = default;
OutputFile& OutputFile::operator=(OutputFile&&) noexcept = default;
OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  if (state_->compressor) return state_->put(state_->compressor->write(bytes));
  state_->put(bytes);
}

void OutputFile::commit() {
  State& file = *state_;
  file.put(file.compressor ? file.compressor->finish() : std::string());
  // Otherwise a power cut could leave the name on an empty file. EINVAL: nothing can be synced.
  if (file.temporary.exists()) file.check(fsync(file.descriptor) == 0 || errno == EINVAL);
  file.check(close(std::exchange(file.descriptor, -1)) == 0);
  if (file.temporary.exists()) file.check(file.temporary.rename_to(file.target));
}

std::string OutputFile::extension() const {
  return state_->extensions.format;
}

bool OutputFile::is_terminal() const {
  return isatty(state_->descriptor) == 1;
}

}  // namespace spinodal
