#include "lib/judge/level_cost.h"

#include <algorithm>
#include <cmath>

#include "lib/base/parallel.h"

namespace n64opt::judge {

Camera cameraIn(const targets::Artifact& level, glm::dvec3 eye, glm::dvec3 target, double fieldOfView) {
    // The far plane has room to spare, for the sky and for a level that is barely larger than the near plane.
    constexpr double kBeyondFarthest = 1.25;
    constexpr double kLeastNearPlanes = 8;
    const Box& bounds = level.contents().bounds;
    Camera camera = freeCamera(bounds, eye, target, fieldOfView);
    const glm::dvec3 farthest = glm::max(glm::dvec3(bounds.high) - eye, eye - glm::dvec3(bounds.low));
    camera.near = level.contents().level->nearPlane;
    camera.far = kBeyondFarthest * glm::length(farthest) + kLeastNearPlanes * camera.near;
    // The frame puts the target at its origin, which must stay in the RSP's range.
    camera.target = eye - camera.axes()[2] * camera.near;
    return camera;
}

Camera cameraIn(const targets::Artifact& level, const Viewpoint& viewpoint, double pitch) {
    const glm::dvec3 eye = viewpoint.eye;
    const double fieldOfView = 2 * glm::degrees(std::atan2(kScreenHeight / 2, kLevelFocalLength));
    return cameraIn(level, eye, eye + Direction{viewpoint.angle + 90.0, pitch}.vector(), fieldOfView);
}

LevelCost costOf(const targets::Artifact& level, std::span<const Viewpoint> views, bool checkTexels) {
    std::vector<rdp::Result> results(views.size());
    std::vector<double> cpuTimes(views.size());
    parallelFor(views.size(), [&](std::size_t i) {
        const std::unique_ptr<targets::Frame> frame = frameFrom(level, views[i]);
        results[i] = frame->simulate({.picture = false, .colors = checkTexels});
        cpuTimes[i] = frame->work.cpuMilliseconds;
    });

    LevelCost cost;
    std::vector<double> times;
    const double share = 1.0 / static_cast<double>(views.size());
    for (rdp::Result& result : results) {
        times.push_back(result.figures.frameMilliseconds());
        cost.meanRspCycles += static_cast<double>(result.figures.rsp.cycles()) * share;
        cost.meanRdpCycles += result.figures.rdp.cycles * share;
        if (result.problems.size() > cost.problems.size()) cost.problems = std::move(result.problems);
    }
    static_cast<Spread&>(cost) = spreadOf(times);
    cost.slowView = views[std::ranges::find(times, cost.slow) - times.begin()];
    cost.worstCpu = std::ranges::max(cpuTimes);
    return cost;
}

double worstCpuOf(const targets::Artifact& level, std::span<const Viewpoint> views) {
    double worst = 0;
    for (const Viewpoint& view : views)
        worst = std::max(worst, level.runtimeWork({cameraIn(level, view)}).cpuMilliseconds);
    return worst;
}

}  // namespace n64opt::judge
