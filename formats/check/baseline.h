// What each asset cost, as a file to commit.
#pragma once

#include "formats/json_fwd.h"
#include "formats/read/files.h"
#include "lib/report/review.h"

namespace n64opt::formats {

/// By the figures' keys.
[[nodiscard]] Json recordAsJson(const pipeline::Record& record);

/// Sorted, with a line for each asset.
[[nodiscard]] std::string writeBaseline(const pipeline::Baseline& baseline);

/// Throws, naming the file, if it is not one.
[[nodiscard]] pipeline::Baseline readBaseline(const Path& path);

}  // namespace n64opt::formats
