#pragma once

#include "lib/targets/packaging.h"

namespace n64opt::pipeline {
struct Asset;
}

namespace n64opt::formats {

using targets::Files;

/// All that a built asset is written as.
[[nodiscard]] Files assetFiles(const targets::Packaging& packaging, const pipeline::Asset& asset);

}  // namespace n64opt::formats
