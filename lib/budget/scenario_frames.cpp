#include "lib/budget/scenario_frames.h"

#include "lib/base/parallel.h"
#include "lib/rdp/handover.h"
#include "lib/targets/f3dex/rsp/simulator.h"

namespace n64opt::pipeline {
namespace {

using rcp::kCyclesPerMillisecond;

/// Audio that took all of the RSP would leave no frame rate to state.
constexpr double kLeastShareLeft = 0.02;

rcp::Figures figuresOf(const judge::Frame& frame, const gbi::Microcode* microcode, const Game& game) {
    return rcp::simulate(frame.task(), {.microcode = microcode,
                                        .output = game.output,
                                        .picture = false,
                                        .colors = false,
                                        .handovers = true})
        .figures;
}

std::vector<rcp::Figures> viewsOfModel(const Placement& placed, const judge::Drawable& asset,
                                       const Game& game) {
    std::vector<rcp::Figures> views(judge::kStandardDirections.size());
    parallelFor(views.size(), [&](std::size_t i) {
        const glm::dvec3 center = asset.bounds.center();
        const judge::Camera camera =
            judge::freeCamera(asset.bounds, center + judge::kStandardDirections[i].vector() * placed.distance,
                              center, placed.fieldOfView);
        judge::Moment moment;
        if (asset.motion && !asset.motion->clips.empty())
            moment = {&asset.motion->clips[i % asset.motion->clips.size()].second,
                      0.37 * static_cast<double>(i)};
        views[i] = figuresOf(
            asset.framed(judge::FrameSetup{camera}.onScreenOf({game.width, game.height}), {}, moment).frame,
            asset.microcode, game);
    });
    return views;
}

}  // namespace

SceneFrames::SceneFrames(const Stage& stage, const Game& game, std::optional<Antialiasing> antialiasing) {
    const auto assetOf = [&](const Placement& placed) {
        return antialiasing ? placed.asset->with(*antialiasing) : *placed.asset;
    };
    const glm::ivec2 screen(game.width, game.height);
    std::vector<rcp::Figures> backdrop;
    if (stage.level) {
        const judge::Drawable level = assetOf(*stage.level);
        const judge::LevelSubject subject = level.asLevel();
        const std::vector<Viewpoint> views = judge::standardViews(level.world->viewpoints);
        backdrop.resize(views.size());
        runtime_.resize(views.size());
        parallelFor(views.size(), [&](std::size_t i) {
            const judge::LevelDrawing drawing = subject.draw(subject.cameraAt(views[i]));
            backdrop[i] =
                figuresOf(subject.frameOf(drawing, judge::kLevelBackground, screen), level.microcode, game);
            runtime_[i] = drawing.work.cpuMilliseconds;
        });
    } else {
        const judge::FrameSetup setup{.camera = {{0, 0, 1}, {}}, .measureAll = true};
        backdrop = {figuresOf({{{}, &gbi::kF3dex2}, setup.onScreenOf(screen), gbi::CommandList{}},
                              &gbi::kF3dex2, game)};
        runtime_.resize(judge::kStandardDirections.size());
    }
    pieces_.push_back({1, std::move(backdrop)});
    for (const Placement& placed : stage.models)
        pieces_.push_back({placed.count, viewsOfModel(placed, assetOf(placed), game)});
}

std::vector<FrameTime> SceneFrames::timesIn(const Game& game) const {
    // While audio runs, the RDP can go on with what is in a fifo. With xbus it has nothing.
    const double stretch = 1 / std::max(1 - game.audio.share(), kLeastShareLeft);
    const bool xbus = game.output == rcp::Output::Xbus;
    std::vector<FrameTime> times(runtime_.size());
    parallelFor(times.size(), [&](std::size_t view) {
        rcp::Handover queue(game.output, game.fifoBytes);
        const double slowing = xbus ? 1 : stretch;
        double rsp = 0;
        double rdp = 0;
        for (const Piece& piece : pieces_) {
            for (int copy = 0; copy < piece.count; ++copy) {
                const rcp::Figures& figures = piece.views[(view + copy) % piece.views.size()];
                for (const rcp::Handed& handed : figures.handovers)
                    queue.send((rsp + handed.afterRspCycles) * slowing, handed.bytes, handed.rdpCycles);
                rsp += static_cast<double>(figures.rsp.cycles());
                rdp += figures.rdp.cycles;
            }
        }
        times[view] = {rsp * stretch / kCyclesPerMillisecond, rdp / kCyclesPerMillisecond,
                       queue.finish(rsp * slowing) * (stretch / slowing) / kCyclesPerMillisecond,
                       runtime_[view]};
    });
    return times;
}

std::vector<FrameTime> SceneFrames::shares() const {
    std::vector<FrameTime> shares;
    for (const Piece& piece : pieces_) {
        FrameTime& share = shares.emplace_back();
        const double weight = piece.count / kCyclesPerMillisecond / static_cast<double>(piece.views.size());
        for (const rcp::Figures& figures : piece.views) {
            share.rsp += static_cast<double>(figures.rsp.cycles()) * weight;
            share.rdp += figures.rdp.cycles * weight;
        }
    }
    return shares;
}

}  // namespace n64opt::pipeline
