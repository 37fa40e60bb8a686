#pragma once

#include <string>

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/packaging.h"

namespace n64opt::f3dex {

/// The macros that a level's header has besides its symbols: sizes, spawn points and entities.
[[nodiscard]] std::string levelMacros(const targets::Packaging& packaging, const Level& level,
                                      const CompiledLevel& compiled);

}  // namespace n64opt::f3dex
