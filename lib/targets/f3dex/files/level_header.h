#pragma once

#include <string>

#include "lib/targets/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// The macros that a level's header has besides its symbols: sizes, spawn points and entities. None for a
/// model.
[[nodiscard]] std::string levelMacros(const Packaging& packaging, const pipeline::Asset& asset);

}  // namespace n64opt::formats
