#pragma once

#include "io/draft.hpp"

namespace spinodal::io {

/// Numbers the draft's nodes in natural order of their names, and returns those names. Its edges
/// then hold node numbers instead of codes, and its table of names is freed.
NodeNames number_nodes(Draft& draft);

}  // namespace spinodal::io
