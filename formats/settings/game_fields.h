// The `game` and the `scenes` of a settings file.
#pragma once

#include "formats/settings/schema.h"
#include "lib/budget/game.h"

namespace n64opt::formats {

[[nodiscard]] Json gameSchema();
[[nodiscard]] pipeline::Game gameIn(const Value& valid);

[[nodiscard]] Json sceneSchema();
[[nodiscard]] pipeline::SceneSpec sceneIn(const Value& valid);

}  // namespace n64opt::formats
