#pragma once

#include <string>

#include "lib/pipeline/explanation.h"

namespace n64opt::formats {

/// What `build --explain` prints under an asset's line.
[[nodiscard]] std::string explanationAsText(const pipeline::Explanation& explanation);

}  // namespace n64opt::formats
