#include "lib/judge/turntable.h"

#include <algorithm>
#include <cmath>

namespace n64opt::judge {

int pictureSize(double pixels) {
    // Perspective makes the bounding sphere look a little larger than its diameter, and without end as the
    // camera comes to touch it.
    constexpr double kLargestSine = 0.9;
    constexpr int kMargin = 2;
    const double sine = std::min(pixels / 2 / Camera{}.focalLength(), kLargestSine);
    const int radius = static_cast<int>(std::ceil(pixels / 2 / std::sqrt(1 - sine * sine)));
    return std::min(2 * (radius + kMargin), kScreenHeight);
}

std::unique_ptr<targets::Frame> Turntable::frame(double pixels, Direction direction) const {
    const int side = pictureSize(pixels);
    targets::ModelView view{.setup = {orbitCamera(bounds, pixels, direction), side, side, background},
                            .lod = lod};
    if (poses) view.pose = targets::SamplePose{poses.get(), direction.pose};
    return artifact->modelFrame(view);
}

Cost Turntable::cost(double pixels, std::span<const Direction> directions) const {
    Cost cost;
    const double share = 1.0 / static_cast<double>(directions.size());
    for (const Direction& direction : directions) {
        rdp::Result result = frame(pixels, direction)->simulate({.picture = false});
        const auto rsp = static_cast<double>(result.figures.rsp.cycles());
        cost.rsp += rsp * share;
        cost.rdp += result.figures.rdp.cycles * share;
        cost.larger += std::max(rsp, result.figures.rdp.cycles) * share;
        cost.verticesLoaded += static_cast<double>(result.figures.verticesLoaded) * share;
        if (cost.problems.empty()) cost.problems = std::move(result.problems);
    }
    return cost;
}

Image Turntable::picture(double pixels, Direction direction, int supersample) const {
    return boxFilter(frame(pixels, direction)->simulate({.magnify = supersample}).picture, supersample);
}

Turntable turntableOf(const targets::Target& target, const Mesh& mesh, const Box& bounds) {
    return {.artifact = target.compile(mesh), .bounds = bounds, .poses = mesh.poses};
}

Turntable turntableOf(const targets::Target& target, const Impostor& impostor, const Box& bounds) {
    // It takes the runtime to pick a view, so the impostor is LOD 1 of a model with no faces.
    Model model;
    model.impostor = impostor;
    model.camera.emplace();
    model.bounds = bounds;
    return {.artifact = target.compile(model), .bounds = bounds, .lod = 1};
}

}  // namespace n64opt::judge
