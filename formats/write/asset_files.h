#pragma once

#include <map>
#include <string>

#include "lib/targets/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// The contents of files, by their names.
using Files = std::map<std::string, std::string>;

/// All that a built asset is written as.
[[nodiscard]] Files assetFiles(const Packaging& packaging, const pipeline::Asset& asset);

/// The names that its C gives the linker.
[[nodiscard]] std::vector<std::string> exportedSymbols(const Packaging& packaging,
                                                       const pipeline::Asset& asset);

}  // namespace n64opt::formats
