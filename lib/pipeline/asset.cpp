#include "lib/pipeline/asset.h"

#include "lib/passes/legalize.h"
#include "lib/passes/lod/artist_levels.h"
#include "lib/passes/snap_to_grid.h"
#include "lib/pipeline/lod_chain.h"
#include "lib/pipeline/prepare.h"
#include "lib/pipeline/run_passes.h"

namespace n64opt::pipeline {
namespace {

void buildMesh(Asset& asset, const Settings& settings, const Progress& progress) {
    Mesh& mesh = asset.scene.mesh;
    if (progress) progress("lighting");
    prepare(asset.scene, settings, asset.diagnostics);

    if (progress) progress("textures");
    mesh.grid = passes::chooseGrid(mesh, judge::kScreenHeight);
    mesh.plan.antialiasing = settings.antialiasing;
    passes::legalize(mesh, {settings.mipmaps});
    runPasses(asset, settings, progress);
}

}  // namespace

Asset buildAsset(Scene scene, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    Asset asset{std::move(scene), {}, {}, {}, {}, std::move(diagnostics)};
    std::vector<Mesh> artistLevels = passes::takeArtistLevels(asset.scene.mesh);
    if (settings.preset != Preset::Default && !artistLevels.empty()) {
        asset.diagnostics.note("only its finest level of detail was built; --preset default builds them all");
        artistLevels.clear();
    }
    for (Mesh& mesh : artistLevels) {
        Asset level;
        std::tie(level.scene.mesh, level.scene.lights) = std::pair(std::move(mesh), asset.scene.lights);
        buildMesh(level, settings, progress);
        mesh = std::move(level.scene.mesh);
    }
    buildMesh(asset, settings, progress);
    if (settings.preset == Preset::Default)
        addLevelsOfDetail(asset, std::move(artistLevels), settings, progress);

    if (progress) progress("checking");
    asset.compiled = codegen::compile(asset.scene, *settings.microcode);
    asset.binary = gbi::link(asset.compiled.program);
    asset.cost = asset.subject().cost(kQuotedPixels);
    for (std::size_t level = 1; level < asset.compiled.levels.size(); ++level) {
        asset.levelCosts.push_back(asset.subject(level).cost(asset.compiled.levels[level].maxPixels));
        if (asset.cost.problems.empty()) asset.cost.problems = asset.levelCosts.back().problems;
    }
    return asset;
}

}  // namespace n64opt::pipeline
