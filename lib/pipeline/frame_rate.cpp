#include "lib/pipeline/frame_rate.h"

namespace n64opt::pipeline {

std::optional<double> frameTimeWithinReach(const Asset& asset) {
    constexpr double kAt60 = 1000.0 / 60;
    constexpr double kAt30 = 1000.0 / 30;
    const Level& level = *asset.level();
    const double slow = asset.frames->slow;
    const double limit = slow > kAt30 ? kAt30 : kAt60;
    // At best, the time falls in step with the triangles.
    const auto added = static_cast<double>(level.lightError.value_or(LightError{}).trianglesAdded);
    const double atBest = slow * (1 - added / static_cast<double>(level.mesh.faces.size()));
    return slow > limit && atBest <= limit ? std::optional(limit) : std::nullopt;
}

}  // namespace n64opt::pipeline
