#pragma once

#include "formats/write/asset_files.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/settings.h"

namespace n64opt::formats {

/// What the report holds of one asset, whatever its limits are: a `thumbnail`, as a data URL, and its
/// `detail`, as JSON for the page's script. `source` is the scene as it was read.
[[nodiscard]] Files assetPage(const pipeline::Asset& asset, const Mesh& source,
                              const pipeline::Settings& settings, double pixels);

}  // namespace n64opt::formats
