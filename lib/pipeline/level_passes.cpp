#include "lib/pipeline/level_passes.h"

#include <algorithm>

#include "lib/judge/level_cost.h"
#include "lib/passes/level/choose_drawing.h"
#include "lib/passes/level/distant_blocks.h"
#include "lib/passes/level/drop_buried_faces.h"
#include "lib/passes/level/find_space.h"
#include "lib/passes/level/fit_cpu.h"
#include "lib/passes/level/fit_memory.h"
#include "lib/passes/level/lay_out.h"
#include "lib/passes/level/make_blocks.h"
#include "lib/passes/level/occluders.h"
#include "lib/passes/level/sample_pvs.h"
#include "lib/passes/level/split_large_faces.h"
#include "lib/scene/validate.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using enum Preset;
using Row = Pass<LevelWork>;
using Context = const PassContext&;

// Sampling the PVS takes half of a level's time, and reports as it goes.
constexpr double kPvsStartsAt = 0.35;
constexpr double kPvsEndsAt = 0.85;

template <bool (*Run)(LevelDraft&)>
bool plainly(LevelWork& work, Context /*context*/) {
    return Run(work.draft);
}

bool space(LevelWork& work, Context context) {
    findSpace(work.draft, context.settings.preset == Default);
    return true;
}

bool dropBuried(LevelWork& work, Context /*context*/) {
    Level& level = work.draft.level;
    const std::size_t faces = level.mesh.faces.size();
    dropBuriedFaces(level.mesh, *work.draft.space->cameras, level.metre);
    return level.mesh.faces.size() < faces;
}

bool addOccluders(LevelWork& work, Context /*context*/) {
    Level& level = work.draft.level;
    const std::vector<Occluder> found = findOccluders(level.mesh, level.metre);
    level.occluders.insert(level.occluders.end(), found.begin(), found.end());
    return !found.empty();
}

bool block(LevelWork& work, Context context) {
    if (context.settings.preset != Plain) drawAsUsual(work.draft);
    makeBlocks(work.draft);
    return true;
}

bool sample(LevelWork& work, Context context) {
    samplePvs(work.draft, [&](double done) {
        context.progress({"sample-pvs", std::lerp(kPvsStartsAt, kPvsEndsAt, done)});
    });
    return true;
}

bool choose(LevelWork& work, Context /*context*/) {
    chooseDrawing(work.draft);
    return true;
}

bool layOut(LevelWork& work, Context /*context*/) {
    layOutBlocks(work.draft.level, work.draft, work.draft.plan);
    return true;
}

bool addDistant(LevelWork& work, Context /*context*/) {
    Level& level = work.draft.level;
    addDistantFaces(level.blocks, level.mesh);
    return std::ranges::any_of(level.blocks, [](const Block& one) { return !one.distant.empty(); });
}

bool paint(LevelWork& work, Context /*context*/) {
    return paintInOrder(work.draft.level, work.draft, work.draft.plan);
}

bool fit(LevelWork& work, Context context) {
    return fitMemory(work.draft, context.diagnostics);
}

// Every trial before these two is priced with them.
constexpr Row kDistantBlocks{
    .name = "distant-blocks", .preset = Default, .startsAt = 0.94, .run = addDistant};
constexpr Row kPaintInOrder{.name = "paint-in-order", .preset = Default, .startsAt = 0.94, .run = paint};

constexpr std::array kLevelPasses{
    Row{.name = "find-space", .required = true, .startsAt = 0.18, .run = space},
    Row{.name = "drop-hidden-faces", .preset = Default, .startsAt = 0.22, .run = dropBuried},
    Row{.name = "find-occluders", .preset = Exact, .startsAt = 0.24, .run = addOccluders},
    Row{.name = "make-blocks", .required = true, .startsAt = 0.25, .run = block},
    Row{.name = "fit-cpu", .preset = Default, .required = true, .startsAt = 0.28, .run = plainly<fitCpu>},
    Row{.name = "split-large-faces",
        .preset = Default,
        .startsAt = 0.31,
        .run = plainly<splitLargeFacesIfCheaper>},
    Row{.name = "sample-pvs", .preset = Default, .required = true, .startsAt = kPvsStartsAt, .run = sample},
    Row{.name = "choose-drawing", .preset = Exact, .required = true, .startsAt = kPvsEndsAt, .run = choose},
    Row{.name = "lay-out-blocks", .required = true, .startsAt = 0.93, .run = layOut},
    kDistantBlocks,
    kPaintInOrder,
    Row{.name = "fit-memory", .preset = Exact, .required = true, .startsAt = 0.95, .run = fit},
};

LevelOptions optionsFrom(const Settings& settings) {
    const auto willRun = [&](const Row& pass) {
        return pass.preset <= settings.preset && !isDisabled(pass, settings);
    };
    return {.blocks = settings.level.blocks.value_or(settings.preset == Plain ? Blocks::Face : Blocks::Auto),
            .consoleBytes = settings.level.consoleMegabytes * kMegabyte,
            .distantBlocks = willRun(kDistantBlocks),
            .paintInOrder = willRun(kPaintInOrder)};
}

}  // namespace

LevelWork::LevelWork(Level& level, const targets::Target& target, const Settings& settings)
    : draft(level, target, optionsFrom(settings)) {}

std::span<const Row> levelPasses() {
    return kLevelPasses;
}

Measurement measure(const Level& level, const targets::Target& target) {
    const std::unique_ptr<targets::Artifact> artifact = target.compile(level);
    const judge::LevelCost frames = judge::costOf(*artifact, judge::standardViews(level.viewpoints), false);
    Measurement measured{
        .cost = {}, .bytes = artifact->size().binary, .triangles = artifact->contents().lods[0].triangles};
    measured.cost.rsp = frames.meanRspCycles;
    measured.cost.rdp = frames.meanRdpCycles;
    return measured;
}

void tryPass(const Row& pass, LevelWork& work, const PassContext& context, PassReport& report) {
    runInPlace(pass, work, context, report, work.measured, [&]() -> std::optional<Measurement> {
        if (!work.legal || work.draft.level.viewpoints.empty()) return std::nullopt;
        return measure(drawableNow(work.draft), context.target);
    });
}

std::optional<std::string> faultIn(const LevelWork& work) {
    return faultIn(work.draft.level, work.legal);
}

}  // namespace n64opt::pipeline
