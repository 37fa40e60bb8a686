#pragma once

#include <span>

#include "formats/read/model.h"

namespace n64opt::formats::quake {

/// Reads a loose map or, if there is no such file, the one of that name in the game's folders. With no
/// folders, the game's is the one that holds the map's `maps` folder.
[[nodiscard]] Model readMap(const Path& path, std::span<const Path> gameFolders);

[[nodiscard]] std::vector<Path> sourcesOfMap(const Path& path, std::span<const Path> gameFolders,
                                             const Lookups& lookups);

}  // namespace n64opt::formats::quake
