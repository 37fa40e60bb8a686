#pragma once

#include <string>
#include <vector>

#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// The name and the contents of each file that a built asset is written as.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> assetFiles(const std::string& name,
                                                                          const pipeline::Asset& asset);

}  // namespace n64opt::formats
