#pragma once

#include <string_view>

#include "lib/scene/level.h"

namespace n64opt::formats::quake {

/// A player's eye is this far above a spawn point.
inline constexpr float kEyeHeight = 26;

/// Each has the number of the brush model that it names as its `mover`. Throws if the braces do not match.
[[nodiscard]] std::vector<Entity> parseEntities(std::string_view text);

/// Whether a player can come to stand where this entity is.
[[nodiscard]] bool isReachable(const Entity& entity);

}  // namespace n64opt::formats::quake
