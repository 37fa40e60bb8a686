#include "lib/pipeline/asset.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/level/occluders.h"
#include "lib/passes/extract/artist_lods.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/passes/mesh/thin_out.h"
#include "lib/budget/fit.h"
#include "lib/pipeline/level_build.h"
#include "lib/pipeline/lod_chain.h"
#include "lib/pipeline/map_mesh.h"
#include "lib/pipeline/prepare.h"
#include "lib/pipeline/run_passes.h"
#include "lib/budget/summary.h"

namespace n64opt::pipeline {
namespace {

/// The full mesh, that is, and not only its levels of detail.
bool willBeSimplified(const Settings& settings) {
    const bool limited = std::ranges::any_of(settings.budget.limits, [](const Limit& limit) {
        return limit.figure == Figure::Triangles || limit.figure == Figure::Bytes;
    });
    return (settings.budget.fit && limited) ||
           (settings.preset == Preset::Default &&
            settings.lod.largestPixels.value_or(HUGE_VAL) <= judge::kScreenHeight);
}

void buildMesh(Asset& asset, const Settings& settings, const Progress& progress,
               std::optional<Grid> grid = {}) {
    Scene& scene = asset.scene;
    progress({"lighting"});
    prepare(scene, settings, asset.diagnostics);
    if (scene.map && scene.level)
        return buildMapMesh(scene.mesh, *scene.level, *scene.map, settings, progress);

    if (const std::size_t faces = scene.mesh.faces.size();
        !scene.level && willBeSimplified(settings) && passes::thinOut(scene.mesh))
        asset.diagnostics.note(
            fmt::format("its {} triangles were first thinned out to {}", faces, scene.mesh.faces.size()));

    progress({"textures"});
    scene.mesh.grid = grid ? *grid : passes::chooseGrid(scene.mesh, judge::kScreenHeight);
    scene.mesh.plan.antialiasing =
        settings.antialiasing.value_or(scene.level ? Antialiasing::Reduced : Antialiasing::Full);
    passes::legalize(scene.mesh, {settings.mipmaps});
    runPasses(asset, settings, progress);
}

void priceModel(Asset& asset) {
    const auto check = [&](const judge::Cost& cost) {
        if (asset.cost.problems.empty()) asset.cost.problems = cost.problems;
    };
    asset.levelCosts.clear();
    for (std::size_t level = 1; level < asset.compiled.levels.size(); ++level)
        check(
            asset.levelCosts.emplace_back(asset.subject(level).cost(asset.compiled.levels[level].maxPixels)));
    for (std::size_t level = asset.scene.lods.size() + 1; asset.compiled.posed && level-- > 0;)
        check(asset.posedCost = asset.posedSubject(level).cost(kQuotedPixels, posedDirections()));
}

void buildModel(Asset& asset, std::vector<Mesh> artistLevels, Settings settings, const Progress& progress) {
    const std::optional<Rig>& rig = asset.scene.rig;
    // These count on parts that stay where they are.
    if (rig) settings.disabledPasses.insert({"keep-instances", "cull-volume", "cull-parts"});
    buildMesh(asset, settings, progress);
    for (Mesh& mesh : artistLevels) {
        Asset level;
        std::tie(level.scene.mesh, level.scene.lights) = std::pair(std::move(mesh), asset.scene.lights);
        buildMesh(level, settings, progress, rig ? std::optional(asset.scene.mesh.grid) : std::nullopt);
        mesh = std::move(level.scene.mesh);
    }
    if (settings.preset == Preset::Default)
        addLevelsOfDetail(asset, std::move(artistLevels), settings, progress);

    if (rig && asset.animation) {
        progress({"clips"});
        buildClips(*asset.animation, asset.scene, *rig, settings);
    }
    progress({"checking"});
    compileAndPrice(asset, settings);
}

void buildAsLevel(Asset& asset, Level& level, Settings settings, const Progress& progress) {
    Scene& scene = asset.scene;
    // Blocks do the work of these.
    settings.disabledPasses.insert({"keep-instances", "front-to-back", "cull-volume", "cull-parts"});
    if (!scene.map) level.occluders = passes::takeOccluders(scene.mesh, asset.diagnostics);
    if (scene.mesh.faces.empty()) throw Error("has nothing to draw but occluders");
    for (Occluder occluder : settings.level.occluders) {
        if (!passes::isFlatAndConvex(occluder))
            throw Error("an --occluder's corners do not run around a flat, convex quad");
        for (glm::vec3& corner : occluder.corners) corner = scene.sourceToModel * glm::dvec4(corner, 1);
        level.occluders.push_back(occluder);
    }
    buildMesh(asset, settings, progress);
    buildLevel(scene, level, settings, asset.diagnostics, progress);

    progress({"checking", 0.95});
    compileAndPrice(asset, settings);
}

/// Where the faces that baking the light added are all that keeps a map from a frame rate, they go. So they
/// do where it must fit a budget that they help to break.
void weighLightFaces(Asset& asset, Asset unbuilt, Settings settings, const Progress& progress) {
    const LightError light = asset.scene.level->lightError.value_or(LightError{});
    if (!unbuilt.scene.level || light.trianglesAdded == 0) return;
    const auto breaches = [&](const Asset& one) {
        return settings.budget.fit
                   ? breachesOf(summarize(one, settings.budget), {settings.budget.firmest()}).size()
                   : 0;
    };
    const double share =
        static_cast<double>(light.trianglesAdded) / static_cast<double>(asset.scene.mesh.faces.size());
    const double slow = asset.frames->slow;
    const double limit = slow > 1000.0 / 30 ? 1000.0 / 30 : 1000.0 / 60;
    const bool forRate = !settings.level.lightFaces && slow > limit && slow * (1 - share) <= limit;
    if (!forRate && breaches(asset) == 0) return;

    settings.level.lightFaces = 0;
    buildAsLevel(unbuilt, *unbuilt.scene.level, settings, progress);
    if (breaches(unbuilt) < breaches(asset)) {
        unbuilt.diagnostics.note(
            fmt::format("to fit its budget, it gave up the {} triangles that made its light finer",
                        light.trianglesAdded));
    } else if (forRate && unbuilt.frames->slow <= limit) {
        unbuilt.diagnostics.note(
            fmt::format("its light was baked with no more triangles, to keep {:.0f} frames a second; "
                        "--light-triangles changes that",
                        1000 / limit));
    } else {
        return;
    }
    asset = std::move(unbuilt);
}

}  // namespace

judge::ViewReport Asset::reportOn(const judge::Frame& frame) const {
    judge::MaterialNames names;
    for (const codegen::MaterialRange& range : compiled.materials)
        names[binary.offsetOf(range.from)] = range.name;
    return judge::reportOn(frame.task(), {.microcode = compiled.program.microcode}, names);
}

std::array<judge::Direction, judge::kStandardDirections.size()> posedDirections() {
    std::array directions = judge::kStandardDirections;
    for (std::size_t i = 0; i < directions.size(); ++i) directions[i].pose = i + 1;
    return directions;
}

void compileAndPrice(Asset& asset, const Settings& settings) {
    asset.compiled = codegen::compile(asset.scene, *settings.microcode);
    asset.binary = gbi::link(asset.compiled.program);
    asset.cost = asset.subject().cost(kQuotedPixels);
    if (!asset.scene.level) return priceModel(asset);
    asset.frames = judge::costOf(levelSubject(asset.scene, asset.compiled, asset.binary),
                                 judge::standardViews(asset.scene.level->viewpoints));
    if (asset.cost.problems.empty()) asset.cost.problems = asset.frames->problems;
}

Asset buildAsset(Scene scene, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    Asset asset{std::move(scene), {}, {}, {}, {}, std::move(diagnostics)};
    asset.scene.host = settings.host;
    passes::applyMaterialRules(asset.scene.mesh, settings.materials);
    std::optional<Level>& level = asset.scene.level;
    if (!level && settings.level.asLevel) level.emplace();
    asset.animation = prepareRig(asset.scene, settings, asset.diagnostics);
    std::vector<Mesh> artistLevels;
    if (!asset.scene.map) artistLevels = passes::takeArtistLevels(asset.scene.mesh);
    if ((level || settings.preset != Preset::Default) && !artistLevels.empty()) {
        asset.diagnostics.note(
            level ? "a level uses only the finest of each part's own levels of detail"
                  : "only its finest level of detail was built; --preset default builds them all");
        artistLevels.clear();
    }
    if (level) {
        Asset unbuilt = asset.scene.map && settings.preset == Preset::Default ? asset : Asset{};
        buildAsLevel(asset, *level, settings, progress);
        weighLightFaces(asset, std::move(unbuilt), settings, progress);
    } else {
        buildModel(asset, std::move(artistLevels), settings, progress);
    }
    if (settings.budget.fit) {
        progress({"fitting"});
        fitToBudget(asset, settings);
    }
    return asset;
}

}  // namespace n64opt::pipeline
