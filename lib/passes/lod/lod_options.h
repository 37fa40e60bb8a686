#pragma once

#include <optional>

#include "lib/judge/likeness.h"
#include "lib/scene/model.h"

namespace n64opt::passes {

struct LodOptions {
    double tolerance = judge::kDefaultTolerance;
    std::optional<std::size_t> mostBytes;  ///< For the LODs and the impostor together.
    std::optional<double> largestPixels;   ///< The asset is never seen larger, so finer LODs are dropped.
    std::optional<double> impostorPixels;  ///< Forces an impostor from this size down; 0 forbids one.
    GameCamera camera;
};

}  // namespace n64opt::passes
