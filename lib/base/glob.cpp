#include "lib/base/glob.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "lib/base/names.h"

namespace n64opt {
namespace {

/// Whether a byte is among those between a pair of brackets, such as `a-z_`.
bool isInSet(std::string_view set, unsigned char byte) {
    while (!set.empty()) {
        const bool isRange = set.size() >= 3 && set[1] == '-';
        const unsigned char first = set[0];
        const unsigned char last = isRange ? set[2] : set[0];
        if (byte >= first && byte <= last) return true;
        set.remove_prefix(isRange ? 3 : 1);
    }
    return false;
}

/// If the pattern's first element matches the byte, gives the rest of the pattern. It must not be a star.
std::optional<std::string_view> afterMatching(std::string_view pattern, char byte) {
    if (pattern.empty()) return std::nullopt;
    if (pattern[0] == '[') {
        // A closing bracket that comes first is a member, and a bracket that is never closed is an ordinary
        // byte.
        const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
        const std::size_t first = negated ? 2 : 1;
        const std::size_t close = pattern.find(']', first + 1);
        if (close != std::string_view::npos) {
            if (isInSet(pattern.substr(first, close - first), byte) == negated) return std::nullopt;
            return pattern.substr(close + 1);
        }
    }
    if (pattern[0] != '?' && pattern[0] != byte) return std::nullopt;
    return pattern.substr(1);
}

/// At a mismatch, the latest star takes one more byte. Earlier stars never need to, so no pattern is slow.
bool globMatches(std::string_view pattern, std::string_view name) {
    std::optional<std::string_view> patternAfterStar;
    std::string_view nameAfterStar;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            patternAfterStar = pattern;
            nameAfterStar = name;
        } else if (const auto rest = afterMatching(pattern, name.front())) {
            pattern = *rest;
            name.remove_prefix(1);
        } else if (patternAfterStar) {
            nameAfterStar.remove_prefix(1);
            pattern = *patternAfterStar;
            name = nameAfterStar;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace

bool nameMatches(const std::string& pattern, const std::string& name) {
    const std::string foldedPattern = folded(pattern);
    const std::string foldedName = folded(name);
    return foldedPattern == foldedName || globMatches(foldedPattern, foldedName);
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
