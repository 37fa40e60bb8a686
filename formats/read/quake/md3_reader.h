#pragma once

#include "formats/read/model.h"
#include "formats/read/quake/game_files.h"

namespace n64opt::formats::quake {

/// Its first frame, with its default skin and the game's shaders. Any one of a player's `lower`, `upper` and
/// `head` gives all three, standing, and joined at their tags.
[[nodiscard]] Reading readMd3(ByteView bytes, const std::string& name, GameFiles& files);

}  // namespace n64opt::formats::quake
