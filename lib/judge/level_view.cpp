#include "lib/judge/level_view.h"

#include <algorithm>
#include <numeric>

#include <glm/trigonometric.hpp>

#include "lib/base/parallel.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "lib/runtime/n64opt_level_table.h"

namespace n64opt::judge {
namespace {

constexpr double kCpuCyclesPerMillisecond = 93750;

CpuCycles estimateCpu(const N64optLevelResult& result, std::size_t blocks) {
    // Fitted to traces of the MIPS build, which tests/runtime holds them to.
    const double drawn = result.drawn;
    const double executing = 2500 + 2300.0 * result.occlusion.count + 95.0 * result.tested +
                             (260 + 45.0 * result.occluders) * result.in_view + 150 * drawn +
                             (result.windows > 0 ? 4500 + 1700.0 * result.windows : 0);
    // A line of data holds 16 bytes, and one of code 32.
    constexpr double kCyclesPerLine = 45;
    constexpr double kFixedLines = 320;
    const double lines = kFixedLines + static_cast<double>(blocks) / 128 + result.tested + 2.5 * drawn;
    return {executing, kCyclesPerLine * lines};
}

}  // namespace

std::vector<Viewpoint> standardViews(std::span<const Viewpoint> viewpoints) {
    std::vector<Viewpoint> views;
    for (const Viewpoint& viewpoint : viewpoints) {
        for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F})
            views.push_back({viewpoint.eye, viewpoint.angle + turn});
    }
    return views;
}

Camera LevelSubject::cameraAt(glm::dvec3 eye, glm::dvec3 target, double fieldOfView) const {
    Camera camera = freeCamera(bounds, eye, target, fieldOfView);
    const glm::dvec3 farthest = glm::max(glm::dvec3(bounds.high) - eye, eye - glm::dvec3(bounds.low));
    camera.near = nearPlane;
    camera.far = 1.25 * glm::length(farthest) + 8 * camera.near;
    // The frame puts the target at its origin, which must stay in the RSP's range.
    camera.target = eye - camera.axes()[2] * camera.near;
    return camera;
}

Camera LevelSubject::cameraAt(const Viewpoint& viewpoint, double pitch) const {
    const glm::dvec3 eye = viewpoint.eye;
    return cameraAt(eye, eye + Direction{viewpoint.angle + 90.0, pitch}.vector(),
                    2 * glm::degrees(std::atan2(kScreenHeight, kScreenWidth)));
}

LevelDrawing LevelSubject::draw(const Camera& camera) const {
    const N64optAsset level{&asset.bytes[tables.table], &asset.bytes[tables.calls], 0};
    const auto blocks = loadBig<std::uint32_t>(&asset.bytes[tables.table + 4 * LEVEL_FIRST_OCCLUDER]);
    std::vector<N64optScratch> scratch(blocks);
    LevelDrawing drawing{camera, Bytes(std::size_t{8} * N64OPT_LEVEL_COMMANDS(blocks)), {}, {}, {}};
    const N64optLevelFrame frame{&level,
                                 scratch.data(),
                                 drawing.list.data(),
                                 gbi::segmented(Frame::kDataSegment, 0),
                                 N64OPT_LEVEL_COMMANDS(blocks),
                                 0,
                                 flags};
    const N64optCamera seenFrom = runtimeCamera(camera);
    N64optLevelResult& result = drawing.result;
    n64opt_draw_level(&seenFrom, &frame, &result);
    drawing.list.resize(result.bytes);
    const CpuCycles cycles = drawing.cpu = estimateCpu(result, blocks);
    drawing.work = {result.drawn, result.tested, result.occluders,
                    (cycles.executing + cycles.waiting) / kCpuCyclesPerMillisecond};
    return drawing;
}

Frame LevelSubject::frameOf(const LevelDrawing& drawing, Rgba background, glm::ivec2 screen) const {
    const Bytes& list = drawing.list;
    gbi::CommandList commands;
    for (std::size_t at = 0; list[at] != gbi::EndList::kOpcode; at += 8) {
        commands.push_back(
            gbi::decode(loadBig<std::uint64_t>(&list[at]), asset.microcode->family).value_or(gbi::RspNoOp{}));
    }
    return {
        asset,
        FrameSetup{.camera = drawing.camera, .background = background, .measureAll = true}.onScreenOf(screen),
        commands, list};
}

LevelCost summarize(std::vector<double> frameMilliseconds) {
    std::vector<double>& times = frameMilliseconds;
    std::ranges::sort(times);
    const auto within = [&](std::size_t percent) { return times[(times.size() * percent + 99) / 100 - 1]; };
    return {std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size()),
            within(50),
            within(95),
            times.back(),
            0,
            {}};
}

LevelCost costOf(const LevelSubject& subject, std::span<const Viewpoint> views, bool checkTexels) {
    std::vector<double> times(views.size());
    std::vector<double> cpuTimes(views.size());
    std::vector<std::vector<rcp::Problem>> problems(views.size());
    parallelFor(views.size(), [&](std::size_t i) {
        const LevelDrawing drawing = subject.draw(subject.cameraAt(views[i]));
        rcp::Result result =
            rcp::simulate(subject.frameOf(drawing).task(),
                          {.microcode = subject.asset.microcode, .picture = false, .colors = checkTexels});
        times[i] = result.figures.frameMilliseconds();
        cpuTimes[i] = drawing.work.cpuMilliseconds;
        problems[i] = std::move(result.problems);
    });
    LevelCost cost = summarize(times);
    cost.slowView = views[std::ranges::find(times, cost.slow) - times.begin()];
    cost.worstCpu = std::ranges::max(cpuTimes);
    cost.problems = std::ranges::max(problems, {}, &std::vector<rcp::Problem>::size);
    return cost;
}

}  // namespace n64opt::judge
