// The table that `build` prints.
#pragma once

#include "lib/budget/summary.h"

namespace n64opt::formats {

/// `width` is that of the column of names.
[[nodiscard]] std::string costHeading(std::size_t width);
[[nodiscard]] std::string costRows(std::string_view name, const budget::Summary& asset, std::size_t width);

}  // namespace n64opt::formats
