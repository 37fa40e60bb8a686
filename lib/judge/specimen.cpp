#include "lib/judge/specimen.h"

#include <algorithm>
#include <cmath>

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/scene/geometry.h"

namespace n64opt::judge {
namespace {

rcp::Result run(const Subject& subject, double pixels, Direction direction, rcp::Options options) {
    const int side = pictureSize(pixels);
    options.microcode = subject.asset.microcode;
    const Camera camera = orbitCamera(subject.bounds, pixels, direction);
    const FrameSetup setup{camera, side, side, subject.background};
    Bytes matrices;
    if (const Poses* poses = subject.poses) {
        const glm::dmat4 outer = poses->format == ClipFormat::Keys ? modelViewOf(setup) : glm::dmat4(1);
        for (const glm::dmat4& move : poses->moves[direction.pose % poses->moves.size()])
            gbi::Matrix::from(outer * move * gridToModel(subject.grid)).appendTo(matrices);
    }
    const Frame frame(subject.asset, setup, subject.drawingFor(camera).commands, matrices);
    return rcp::simulate(frame.task(), options);
}

}  // namespace

double priceOf(const Cost& cost, std::size_t bytes) {
    constexpr double kOtherProcessor = 0.75;
    constexpr double kCyclesPerByte = 0.25;
    return cost.larger + kOtherProcessor * (cost.rsp + cost.rdp - cost.larger) +
           kCyclesPerByte * static_cast<double>(bytes);
}

int pictureSize(double pixels) {
    // Perspective makes the bounding sphere look a little larger than its diameter.
    const double sine = std::min(pixels / 2 / Camera{}.focalLength(), 0.9);
    return std::min(2 * static_cast<int>(std::ceil(pixels / 2 / std::sqrt(1 - sine * sine))) + 4,
                    kScreenHeight);
}

Drawing Subject::drawingFor(const Camera& camera) const {
    if (runtime) return runtimeDrawing(asset.bytes, *runtime, camera, level);
    return {{gbi::CallList{{gbi::segmented(gbi::kAssetSegment, entry)}}}, level.value_or(0)};
}

Cost Subject::cost(double pixels, std::span<const Direction> directions) const {
    Cost cost;
    const double share = 1.0 / static_cast<double>(directions.size());
    for (const Direction& direction : directions) {
        rcp::Result result = run(*this, pixels, direction, {.picture = false});
        const auto rsp = static_cast<double>(result.figures.rsp.cycles());
        cost.rsp += rsp * share;
        cost.rdp += result.figures.rdp.cycles * share;
        cost.larger += std::max(rsp, result.figures.rdp.cycles) * share;
        cost.verticesLoaded += static_cast<double>(result.figures.verticesLoaded) * share;
        if (cost.problems.empty()) cost.problems = std::move(result.problems);
    }
    return cost;
}

Image Subject::picture(double pixels, Direction direction, int supersample) const {
    return boxFilter(run(*this, pixels, direction, {.magnify = supersample}).picture, supersample);
}

Specimen::Specimen(const Mesh& mesh, const gbi::Microcode& microcode, const Box& bounds)
    : microcode_(&microcode), bounds_(bounds), poses_(mesh.poses), grid_(mesh.grid) {
    const codegen::Compiled compiled = codegen::compile(mesh, microcode);
    gbi::Binary binary = gbi::link(compiled.program);
    entry_ = binary.offsetOf(compiled.levels.front().entry);
    bytes_ = std::move(binary.bytes);
}

Specimen::Specimen(const Impostor& impostor, const gbi::Microcode& microcode, const Box& bounds)
    : microcode_(&microcode), bounds_(bounds) {
    Scene scene;
    std::tie(scene.impostor, scene.camera, scene.bounds) = std::tuple(impostor, GameCamera{}, bounds);
    const codegen::Compiled compiled = codegen::compile(scene, microcode);
    gbi::Binary binary = gbi::link(compiled.program);
    runtime_ = runtimeOffsets(compiled, binary);
    bytes_ = std::move(binary.bytes);
}

}  // namespace n64opt::judge
