#pragma once

#include <sys/stat.h>

#include <filesystem>

namespace spinodal::io {

/// Gives an open file the owner, permissions, access control list and extended attributes of the
/// one that it will replace, as far as this user may, and never wider access. Returns false, with
/// errno set, if something that could be kept was not.
[[nodiscard]] bool copy_access(const std::filesystem::path& old_path, const struct stat& old,
                               int descriptor);

}  // namespace spinodal::io
