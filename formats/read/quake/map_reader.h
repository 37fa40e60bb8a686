#pragma once

#include "formats/read/model.h"
#include "formats/read/quake/game_files.h"

namespace n64opt::formats::quake {

/// `name` is the map's among the game's files.
[[nodiscard]] Reading readMap(ByteView bytes, const std::string& name, GameFiles& files);

}  // namespace n64opt::formats::quake
