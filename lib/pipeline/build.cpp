#include "lib/pipeline/build.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/passes/light/choose_shading.h"
#include "lib/passes/rig/pack_clips.h"
#include "lib/pipeline/extract.h"
#include "lib/pipeline/frame_rate.h"
#include "lib/pipeline/level_passes.h"
#include "lib/pipeline/lod_passes.h"
#include "lib/pipeline/mesh_passes.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

/// Explains what the other modes would save. `measureWith` is given each mode in turn.
void explainAntialiasing(Antialiasing chosen, PassReport::Scope scope, const PassContext& context,
                         const auto& measureWith) {
    if (!context.settings.explain) return;
    const Measurement now = measureWith(chosen);
    for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
        if (mode == chosen) continue;
        context.explanation.push_back({fmt::format("antialiasing {}", kAntialiasingNames[mode]), scope,
                                       PassReport::Outcome::NotChosen, now, measureWith(mode)});
    }
}

/// What is said of a LOD names it, unless the same was said of the full mesh.
void passOn(const Diagnostics& said, std::size_t lod, Diagnostics& to) {
    const auto named = [&](const std::string& text) {
        return fmt::format("in its own LOD {}, {}", lod, text);
    };
    for (const std::string& warning : said.warnings) {
        if (std::ranges::count(to.warnings, warning) == 0) to.warn(named(warning));
    }
    for (const std::string& note : said.notes) {
        if (std::ranges::count(to.notes, note) == 0) to.note(named(note));
    }
}

void buildArtistLods(Model& model, const MeshWork& full, const PassContext& context) {
    // All the LODs of a model that moves are drawn with the same matrices.
    const std::optional<Grid> grid = model.motion ? std::optional(model.mesh.grid) : std::nullopt;
    for (std::size_t i = 0; i < model.artistLods.size(); ++i) {
        Mesh& mesh = model.artistLods[i];
        Diagnostics diagnostics;
        Explanation explanation;
        buildMesh({.mesh = mesh,
                   .use = full.use,
                   .bounds = boundsOf(mesh),
                   .lights = model.lights,
                   .grid = grid,
                   .paintedElsewhere = full.paintedElsewhere},
                  {context.settings, context.target, diagnostics, explanation, context.progress});
        passOn(diagnostics, i + 1, context.diagnostics);
    }
}

void build(Model& model, const PassContext& context) {
    const Settings& settings = context.settings;
    const bool painted =
        !model.artistLods.empty() &&
        (passes::isPainted(model.mesh) || std::ranges::any_of(model.artistLods, passes::isPainted));
    const MeshWork full{.mesh = model.mesh,
                        .use = model.motion ? MeshUse::MovingModel : MeshUse::StillModel,
                        .bounds = model.bounds,
                        .lights = model.lights,
                        .paintedElsewhere = painted};
    buildMesh(full, context);
    explainAntialiasing(model.mesh.plan.antialiasing, MeshWork::kScope, context, [&](Antialiasing mode) {
        Mesh mesh = model.mesh;
        mesh.plan.antialiasing = mode;
        return measure(mesh, full, context.target);
    });
    buildArtistLods(model, full, context);
    if (settings.preset == Preset::Default) {
        LodWork work{{model, context.target, settings.lod, lodPolisher(model, settings, context.target)}};
        runPasses(lodPasses(), work, context);
    }
    if (model.motion) {
        context.progress({"clips"});
        passes::packClips(model, context.target, settings.animation.tolerance);
    }
}

void build(Level& level, const PassContext& context) {
    LevelWork work(level, context.target, context.settings);
    if (level.map) {
        runPasses(mapPasses(), work, context);
    } else {
        buildMesh({.mesh = level.mesh, .use = MeshUse::Level, .bounds = level.bounds, .lights = level.lights},
                  context);
        work.legal = true;
    }
    if (!context.settings.antialiasing)
        context.diagnostics.note(
            "a level has reduced anti-aliasing, which smooths outlines only; --antialiasing changes that");
    runPasses(levelPasses(), work, context);
    explainAntialiasing(level.mesh.plan.antialiasing, LevelWork::kScope, context, [&](Antialiasing mode) {
        Level other = level;
        other.mesh.plan.antialiasing = mode;
        return measure(other, context.target);
    });
}

Asset buildOnce(Source source, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    Asset asset;
    asset.target = targets::makeTarget(settings.target, settings.host);
    asset.diagnostics = std::move(diagnostics);
    progress({"extracting"});
    asset.content = extract(std::move(source), settings, asset.diagnostics);
    const PassContext context{settings, *asset.target, asset.diagnostics, asset.explanation, progress};
    std::visit([&](auto& content) { build(content, context); }, asset.content);
    progress({"checking"});
    compileAndPrice(asset);
    return asset;
}

}  // namespace

Asset buildAsset(Source source, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    const bool mayGiveUpLight =
        source.map && settings.preset == Preset::Default && !settings.level.lightFaces;
    if (!mayGiveUpLight) return buildOnce(std::move(source), settings, std::move(diagnostics), progress);

    // Where the triangles that baking the light added are all that keeps a map from a frame rate, they go.
    Asset asset = buildOnce(source, settings, diagnostics, progress);
    const std::optional<double> limit = frameTimeWithinReach(asset);
    if (!limit) return asset;
    Settings coarse = settings;
    coarse.level.lightFaces = 0;
    Asset faster = buildOnce(std::move(source), coarse, std::move(diagnostics), progress);
    if (faster.frames->slow > *limit) return asset;
    faster.diagnostics.note(
        fmt::format("its light was baked with no more triangles, to keep {:.0f} frames a second; "
                    "--light-triangles changes that",
                    1000 / *limit));
    return faster;
}

}  // namespace n64opt::pipeline
