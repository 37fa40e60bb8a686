#pragma once

#include <span>
#include <vector>

#include "formats/read/files.h"
#include "lib/base/diagnostics.h"
#include "lib/scene/source.h"

namespace n64opt::formats {

inline constexpr std::size_t kMostTriangles = 4'000'000;
inline constexpr std::size_t kMostNodes = 1'000'000;
inline constexpr std::size_t kMostKeys = 20'000'000;
inline constexpr int kDeepestNesting = 1000;

/// What came of reading a model or a map.
struct Reading {
    Source source;
    Diagnostics diagnostics;
    Lookups lookups;  ///< The names of the other files that it needed, or looked for.
};

/// Whether it is a Quake 3 map or model, which takes its textures from a game's folders and may be in their
/// archives itself.
[[nodiscard]] bool isOfGame(const Path& path);

/// Models are read in other processes, which run our own program with a hidden argument. So `main` must call
/// this first. It returns true if the process was one of those and has done its work.
[[nodiscard]] bool serveAsReadWorker(int argc, char** argv);

/// Throws, naming the file, unless it can be read rightly.
[[nodiscard]] Reading readModel(const Path& path, std::span<const Path> gameFolders = {});

/// The files that reading a model would now come to, given its lookups, with an empty path for each that is
/// not there. While these hold the same bytes, the model is the same.
[[nodiscard]] std::vector<Path> sourcesOf(const Path& path, std::span<const Path> gameFolders,
                                          const Lookups& lookups);

/// Whether a file found in a folder should be taken for a model. One that is named directly may be anything.
[[nodiscard]] bool looksLikeModel(const Path& path);

}  // namespace n64opt::formats
