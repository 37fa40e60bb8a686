#pragma once

#include "lib/pipeline/summary.h"

namespace n64opt::pipeline {

/// The most useful thing to change, for an asset to come within a limit that it is over.
[[nodiscard]] std::string remedyFor(const Summary& asset, const Limit& limit);

}  // namespace n64opt::pipeline
