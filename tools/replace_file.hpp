// Gives a file new contents, and leaves all else about it as it was.
#pragma once

#include <filesystem>

namespace sasl::command {

// Moves `fresh` to `target`, which is no symbolic link. A file that is there keeps its owner,
// group, mode, ACL, other attributes and hard links, but becomes runnable if `fresh` is.
//
// That happens all at once if `fresh` can be made just like it. Otherwise the bytes are copied over
// the old ones, and should that fail half way, `fresh` is kept as `rescue`. Throws system_error.
void replace_file(const std::filesystem::path& fresh, const std::filesystem::path& target,
                  const std::filesystem::path& rescue);

} // namespace sasl::command
