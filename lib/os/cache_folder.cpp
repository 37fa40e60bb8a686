#include "lib/os/cache_folder.h"

#include <cstdlib>

namespace n64opt::os {
namespace {

/// A variable that is empty counts as not set.
std::optional<std::filesystem::path> folderIn(const char* variable) {
    const char* folder = std::getenv(variable);
    if (folder == nullptr || *folder == '\0') return std::nullopt;
    return folder;
}

}  // namespace

std::optional<std::filesystem::path> cacheFolder() {
    if (auto chosen = folderIn("N64OPT_CACHE_DIR")) return chosen;
    if (const auto caches = folderIn("XDG_CACHE_HOME")) return *caches / "n64opt";
    if (const auto home = folderIn("HOME")) return *home / ".cache/n64opt";
    return std::nullopt;
}

}  // namespace n64opt::os
