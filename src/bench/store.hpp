#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "bench/plan.hpp"
#include "bench/record.hpp"

namespace spinodal::bench {

/// A folder of finished runs. Each has a file of its own that appears whole or not at all, so a
/// kill loses nothing that was finished, and any thread or rank may add one.
class RunStore {
 public:
  static constexpr int format_version = 1;
  /// What a bench writes in the folder, beside runs/.
  static constexpr std::array file_names{"plan.json", "runs.tsv", "summary.tsv", "methods.tsv",
                                         "paired.tsv"};

  /// Makes the folder, or opens one that holds this very plan, whichever version ran it.
  /// Throws UsageError if it holds anything else or is in use, and OutputError.
  RunStore(std::filesystem::path folder, const Plan& plan);
  /// Adds to a folder that another rank has opened in that way.
  explicit RunStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Empty if the run has no readable record. `planned` fills in what an earlier version did not
  /// measure.
  [[nodiscard]] std::optional<RunRecord> load(std::size_t run, const Measures& planned) const;
  void save(const RunRecord& record) const;

  /// Throws the UsageError that asks for another folder.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  /// Held until the process ends or this is destroyed. Forked children do not inherit it.
  class Lock {
   public:
    explicit Lock(const std::filesystem::path& folder);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int file_;
  };

  [[nodiscard]] std::filesystem::path path_of(std::size_t run) const;

  std::filesystem::path folder_;
  std::optional<Lock> lock_;
};

}  // namespace spinodal::bench
