#include "lib/base/glob.h"

#include <algorithm>
#include <filesystem>
#include <vector>

#include <fnmatch.h>

#include "lib/base/names.h"

namespace n64opt {

bool nameMatches(const std::string& pattern, const std::string& name) {
    const std::string foldedPattern = folded(pattern);
    const std::string foldedName = folded(name);
    return foldedPattern == foldedName ||
           fnmatch(foldedPattern.c_str(), foldedName.c_str(), FNM_NOESCAPE) == 0;
}

bool pathMatches(std::string pattern, const std::string& path) {
    std::ranges::replace(pattern, '\\', '/');
    const std::filesystem::path whole(path);
    const std::vector<std::filesystem::path> names(whole.begin(), whole.end());
    // Whether the pattern so far can match the first so many names.
    std::vector<char> reached(names.size() + 1, pattern.find('/') == std::string::npos ? 1 : 0);
    reached[0] = 1;
    for (const std::filesystem::path& part : std::filesystem::path(pattern).relative_path()) {
        if (part.empty() || part == ".") continue;
        if (part == "**") {
            std::fill(std::ranges::find(reached, 1), reached.end(), 1);
            continue;
        }
        for (std::size_t i = names.size(); i > 0; --i)
            reached[i] = reached[i - 1] != 0 && nameMatches(part, names[i - 1]) ? 1 : 0;
        reached[0] = 0;
    }
    return std::ranges::count(reached, 1) > 0;
}

}  // namespace n64opt
