#pragma once

#include "formats/write/asset_files.h"
#include "lib/budget/findings.h"

namespace n64opt::formats {

/// One page that needs nothing else. `pages` has what `assetPage` gave for each asset, or nothing.
[[nodiscard]] std::string reportAsHtml(const budget::Review& review, std::span<const Files> pages);

}  // namespace n64opt::formats
