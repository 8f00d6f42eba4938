// One line on a result that is of little use: what is wrong, the likely cause, and what to try.
// Each function gives an empty text for an ordinary result.
#pragma once

#include <string>

#include "frontend/options/options.hpp"
#include "spinodal/cheeger.hpp"
#include "spinodal/input.hpp"
#include "spinodal/scan.hpp"

namespace spinodal {

/// For any command: of a graph without links, and of a trivial partition that was searched for at
/// the resolution in the options. The partition may be empty.
std::string result_warning(const Network& network, const Partition& partition,
                           const OptionSet& options);

std::string scan_warning(const Network& network, const Scan& scan);
std::string cut_warning(const Network& network, const CheegerCut& cut);

}  // namespace spinodal
