#include "io/write/file_access.hpp"

#include <endian.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <map>
#include <ranges>
#include <string>

namespace spinodal::io {
namespace {

constexpr const char* posix_acl_name = "system.posix_acl_access";

using ExtendedAttributes = std::map<std::string, std::string>;

/// Leaves out those that vouch for the old contents, which writing in place would void too.
ExtendedAttributes extended_attributes_of(const std::filesystem::path& path) {
  std::string names(XATTR_LIST_MAX, '\0');
  const ssize_t length = listxattr(path.c_str(), names.data(), names.size());
  names.resize(length > 0 ? static_cast<std::size_t>(length) - 1 : 0);
  ExtendedAttributes attributes;
  std::string value(XATTR_SIZE_MAX, '\0');
  for (const auto word : std::views::split(names, '\0')) {
    const std::string name(std::from_range, word);
    if (name == "security.capability" || name == "security.ima" || name == "security.evm") continue;
    const ssize_t size = getxattr(path.c_str(), name.c_str(), value.data(), value.size());
    if (size >= 0) attributes[name] = value.substr(0, static_cast<std::size_t>(size));
  }
  return attributes;
}

void deny_owning_group(std::string& acl) {
  posix_acl_xattr_entry entry{};
  for (std::size_t place = sizeof(posix_acl_xattr_header); place + sizeof entry <= acl.size();
       place += sizeof entry) {
    std::memcpy(&entry, &acl[place], sizeof entry);
    if (le16toh(entry.e_tag) == ACL_GROUP_OBJ) entry.e_perm = 0;
    std::memcpy(&acl[place], &entry, sizeof entry);
  }
}

}  // namespace

bool copy_access(const std::filesystem::path& old_path, const struct stat& old, int descriptor) {
  ExtendedAttributes attributes = extended_attributes_of(old_path);
  // What the old group was allowed must not pass to another group.
  const bool same_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                          fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  // The folder's default list may have given the new file entries that the old one lacks.
  fremovexattr(descriptor, posix_acl_name);
  // With a list, the group's bits of the mode are a mask. Setting the list sets the mode.
  if (!attributes.contains(posix_acl_name)) {
    fchmod(descriptor, old.st_mode & (same_group ? 0777 : 0707));
  } else if (!same_group) {
    deny_owning_group(attributes[posix_acl_name]);
  }
  for (const auto& [name, value] : attributes) {
    if (fsetxattr(descriptor, name.c_str(), value.data(), value.size(), 0) == 0) continue;
    const bool forbidden = errno == EPERM || errno == EACCES || errno == ENOTSUP;
    if (!forbidden || name == posix_acl_name) return false;
  }
  return true;
}

}  // namespace spinodal::io
