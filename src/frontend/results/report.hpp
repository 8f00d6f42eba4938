// --report. A command declares the option and fills in Outcome::subject; Command::run does the
// rest.
#pragma once

#include <string>

#include "frontend/job.hpp"
#include "frontend/options/options.hpp"

namespace spinodal {

/// The file for Outcome::report. The command's caller opens and writes it.
void add_report_option(OptionSet& options);

/// The HTML page for a completed outcome, and the options that led to it.
std::string report_page(const Outcome& outcome, const OptionSet& options);

}  // namespace spinodal
