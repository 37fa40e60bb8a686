// What each asset cost, as a file to commit.
#pragma once

#include "formats/json_fwd.h"
#include "formats/read/files.h"
#include "lib/budget/findings.h"

namespace n64opt::formats {

/// By the figures' keys.
[[nodiscard]] Json recordAsJson(const budget::Record& record);

/// Sorted, with a line for each asset.
[[nodiscard]] std::string writeBaseline(const budget::Baseline& baseline);

/// Throws, naming the file, if it is not one.
[[nodiscard]] budget::Baseline readBaseline(const Path& path);

}  // namespace n64opt::formats
