#pragma once

#include <functional>
#include <string>
#include <vector>

#include "frontend/command.hpp"
#include "spinodal/output.hpp"

namespace spinodal {

struct OutputSettings {
  std::string main_file{};  ///< Empty for standard output.
  std::string summary_file{};
  bool quiet = false;
  bool may_align = true;     ///< The columns of a table on a terminal.
  bool prints_table = true;  ///< Whether the main table, given no file, goes to standard output.
};

void add_output_options(Command& command, OutputSettings& settings);

/// The files of one run. They are opened before the work starts, so that none of it is wasted.
class Outputs {
 public:
  /// Throws UsageError if one would replace an input or another output, and OutputError if one
  /// cannot be written. The command is told what they need, and must not run once they are gone.
  Outputs(Command& command, const OutputSettings& settings);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs() = default;

  /// No file is replaced until all are written.
  void write(const Outcome& outcome);

 private:
  using Writer = std::function<void(const Outcome&, OutputFile&)>;
  struct Destination {
    OutputFile file;
    Writer writer;
    bool is_standard_output;
    bool holds_names;
  };

  OutputFile& open(const std::string& path, Writer writer, bool holds_names = false);
  void check_names(const NodeNames& names) const;

  std::vector<Destination> destinations_;
};

}  // namespace spinodal
