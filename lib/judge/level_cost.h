// Cameras in a level, and what its frames cost. The artifacts here must be of levels.
#pragma once

#include <span>

#include "lib/base/spread.h"
#include "lib/targets/artifact.h"

namespace n64opt::judge {

/// Its far plane takes in the whole level.
[[nodiscard]] Camera cameraIn(const targets::Artifact& level, glm::dvec3 eye, glm::dvec3 target,
                              double fieldOfView);
/// 90 degrees across.
[[nodiscard]] Camera cameraIn(const targets::Artifact& level, const Viewpoint& viewpoint, double pitch = 0);

[[nodiscard]] inline std::unique_ptr<targets::Frame> frameFrom(const targets::Artifact& level,
                                                               const Viewpoint& viewpoint) {
    return level.levelFrame({cameraIn(level, viewpoint)});
}

/// The spread of the frames' times over a set of views, in simulated milliseconds.
struct LevelCost : Spread {
    double worstCpu = 0;
    double meanRspCycles = 0;
    double meanRdpCycles = 0;
    std::vector<rdp::Problem> problems;
    Viewpoint slowView;
};

/// It is quicker if it need not check the texels.
[[nodiscard]] LevelCost costOf(const targets::Artifact& level, std::span<const Viewpoint> views,
                               bool checkTexels = true);

/// The runtime's, in milliseconds. It needs no simulation, so it can be found for many more views.
[[nodiscard]] double worstCpuOf(const targets::Artifact& level, std::span<const Viewpoint> views);

}  // namespace n64opt::judge
