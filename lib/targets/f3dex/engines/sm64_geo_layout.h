#pragma once

#include "lib/targets/packaging.h"
#include "lib/pipeline/asset.h"

namespace n64opt::formats {

/// NAME.geo.inc.c: a Super Mario 64 geo layout that draws each layer's list, at the level of detail for the
/// distance.
[[nodiscard]] std::string writeGeoLayout(const Packaging& packaging, const pipeline::Asset& asset);
[[nodiscard]] std::string geoLayoutDeclaration(const Packaging& packaging);

}  // namespace n64opt::formats
