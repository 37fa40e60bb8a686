// Patterns with `*`, `?` and `[...]`, in any letter case.
#pragma once

#include <string>

namespace n64opt {

/// A slash is a character like any other.
[[nodiscard]] bool nameMatches(const std::string& pattern, const std::string& name);

/// Of a relative path. `**` stands for any number of folders. A pattern with no slash is tried in every
/// folder, and one that matches a folder matches all that is in it. Backslashes are slashes.
[[nodiscard]] bool pathMatches(std::string pattern, const std::string& path);

}  // namespace n64opt
