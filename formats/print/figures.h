// What the simulator found, as JSON and as text.
#pragma once

#include <span>
#include <string>

#include "lib/report/viewing.h"

namespace n64opt::formats {

[[nodiscard]] std::string figuresAsJson(const report::ViewReport& view);
[[nodiscard]] std::string figuresAsJson(std::span<const report::ViewReport> views);

/// With the cost broken down by kind of work and by material.
[[nodiscard]] std::string figuresAsText(const report::ViewReport& view);
/// One line for each size, averaged over its directions.
[[nodiscard]] std::string figuresAsText(std::span<const report::ViewReport> views);

}  // namespace n64opt::formats
