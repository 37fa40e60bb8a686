// Maps and models whose textures are a Quake 3 game's.
#pragma once

#include "formats/read/model.h"

namespace n64opt::formats::quake {

/// Reads a loose file or, if there is none, the one of that name in the game's folders. With no folders, the
/// game's is the one that holds the file's `maps` or `models` folder.
[[nodiscard]] Reading readFromGame(const Path& path, std::span<const Path> gameFolders);

/// As `sourcesOf`.
[[nodiscard]] std::vector<Path> sourcesInGame(const Path& path, std::span<const Path> gameFolders,
                                              const Lookups& lookups);

}  // namespace n64opt::formats::quake
