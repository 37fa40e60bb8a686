#pragma once

#include <filesystem>
#include <optional>

namespace n64opt::os {

/// `N64OPT_CACHE_DIR`, or else our folder among the user's caches, if the user has such a place.
[[nodiscard]] std::optional<std::filesystem::path> cacheFolder();

}  // namespace n64opt::os
