// The `game` and the `scenes` of a settings file.
#pragma once

#include "formats/settings/schema.h"
#include "lib/budget/game.h"

namespace n64opt::formats {

[[nodiscard]] Json gameSchema();
[[nodiscard]] budget::Game gameIn(const Value& valid);

[[nodiscard]] Json scenarioSchema();
[[nodiscard]] budget::Scenario scenarioIn(const Value& valid);

}  // namespace n64opt::formats
