#include "lib/budget/scenario_frames.h"

#include "lib/base/parallel.h"
#include "lib/judge/level_cost.h"
#include "lib/judge/standard_views.h"
#include "lib/rdp/handover.h"
#include "lib/targets/registry.h"
#include "lib/targets/target.h"

namespace n64opt::budget {
namespace {

/// Audio that took all of the RSP would leave no frame rate to state.
constexpr double kLeastShareLeft = 0.02;

/// Each view of a model that moves is this many seconds later in a clip, which is no whole part of a usual
/// length.
constexpr double kSecondsBetweenViews = 0.37;

rdp::Figures figuresOf(const targets::Frame& frame, const Game& game) {
    return frame.simulate({.output = game.output, .picture = false, .colors = false, .handovers = true})
        .figures;
}

std::vector<rdp::Figures> viewsOfModel(const Placement& placed, const targets::Artifact& asset,
                                       const Game& game) {
    const targets::Contents& contents = asset.contents();
    std::vector<rdp::Figures> views(judge::kStandardDirections.size());
    parallelFor(views.size(), [&](std::size_t i) {
        const glm::dvec3 center = contents.bounds.center();
        const glm::dvec3 eye = center + judge::kStandardDirections[i].vector() * placed.distance;
        const targets::FrameSetup setup{freeCamera(contents.bounds, eye, center, placed.fieldOfView)};
        targets::ModelView view{setup.onScreenOf({game.width, game.height})};
        if (!contents.clips.empty())
            view.pose =
                targets::ClipMoment{i % contents.clips.size(), kSecondsBetweenViews * static_cast<double>(i)};
        views[i] = figuresOf(*asset.modelFrame(view), game);
    });
    return views;
}

}  // namespace

ScenarioFrames::ScenarioFrames(const ScenarioAssets& assets, const Game& game,
                               std::optional<Antialiasing> antialiasing) {
    const auto assetOf = [&](const Placement& placed) {
        return antialiasing ? placed.asset->withAntialiasing(*antialiasing) : placed.asset;
    };
    const glm::ivec2 screen(game.width, game.height);
    std::vector<rdp::Figures> backdrop;
    if (assets.level) {
        const std::shared_ptr<const targets::Artifact> level = assetOf(*assets.level);
        const std::vector<Viewpoint> views = judge::standardViews(level->contents().level->viewpoints);
        backdrop.resize(views.size());
        runtime_.resize(views.size());
        parallelFor(views.size(), [&](std::size_t i) {
            const std::unique_ptr<targets::Frame> frame =
                level->levelFrame({.camera = judge::cameraIn(*level, views[i]), .screen = screen});
            backdrop[i] = figuresOf(*frame, game);
            runtime_[i] = frame->work.cpuMilliseconds;
        });
    } else {
        const targets::FrameSetup setup{.camera = {{0, 0, 1}, {}}, .measureAll = true};
        // Clearing the screen is the RDP's work, and takes as long on any target.
        backdrop = {figuresOf(
            *targets::makeTarget(targets::kDefaultTarget)->emptyFrame(setup.onScreenOf(screen)), game)};
        runtime_.resize(judge::kStandardDirections.size());
    }
    pieces_.push_back({1, std::move(backdrop)});
    for (const Placement& placed : assets.models)
        pieces_.push_back({placed.count, viewsOfModel(placed, *assetOf(placed), game)});
}

std::vector<FrameTime> ScenarioFrames::timesIn(const Game& game) const {
    // While audio runs, the RDP can go on with what is in a fifo. With xbus it has nothing.
    const double stretch = 1 / std::max(1 - game.audio.share(), kLeastShareLeft);
    const bool xbus = game.output == rdp::Output::Xbus;
    std::vector<FrameTime> times(runtime_.size());
    parallelFor(times.size(), [&](std::size_t view) {
        rdp::Handover queue(game.output, game.fifoBytes);
        const double slowing = xbus ? 1 : stretch;
        double rsp = 0;
        double rdp = 0;
        for (const Piece& piece : pieces_) {
            for (int copy = 0; copy < piece.count; ++copy) {
                const rdp::Figures& figures = piece.views[(view + copy) % piece.views.size()];
                for (const rdp::Handed& handed : figures.handovers)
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

std::vector<FrameTime> ScenarioFrames::shares() const {
    std::vector<FrameTime> shares;
    for (const Piece& piece : pieces_) {
        FrameTime& share = shares.emplace_back();
        const double weight = piece.count / kCyclesPerMillisecond / static_cast<double>(piece.views.size());
        for (const rdp::Figures& figures : piece.views) {
            share.rsp += static_cast<double>(figures.rsp.cycles()) * weight;
            share.rdp += figures.rdp.cycles * weight;
        }
    }
    return shares;
}

}  // namespace n64opt::budget
