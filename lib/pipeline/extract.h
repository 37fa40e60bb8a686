// From what a file holds to a model or a level, in game units. It comes first, since passes destroy what it
// needs.
#pragma once

#include <variant>

#include "lib/base/diagnostics.h"
#include "lib/pipeline/settings.h"
#include "lib/scene/source.h"

namespace n64opt::pipeline {

/// A map is a level, and so is anything that the settings ask to be one.
[[nodiscard]] std::variant<Model, Level> extract(Source source, const Settings& settings,
                                                 Diagnostics& diagnostics);

}  // namespace n64opt::pipeline
