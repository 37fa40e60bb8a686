#include "lib/pipeline/asset.h"

#include "lib/passes/legalize.h"
#include "lib/passes/snap_to_grid.h"
#include "lib/pipeline/prepare.h"
#include "lib/pipeline/run_passes.h"

namespace n64opt::pipeline {

Asset buildAsset(Scene scene, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    Asset asset{std::move(scene), {}, {}, {}, {}, std::move(diagnostics)};
    Mesh& mesh = asset.scene.mesh;
    if (progress) progress("lighting");
    prepare(asset.scene, settings, asset.diagnostics);

    if (progress) progress("textures");
    mesh.grid = passes::chooseGrid(mesh, judge::kScreenHeight);
    mesh.plan.antialiasing = settings.antialiasing;
    passes::legalize(mesh, {settings.mipmaps});
    runPasses(asset, settings, progress);

    if (progress) progress("checking");
    asset.compiled = codegen::compile(asset.scene, *settings.microcode);
    asset.binary = gbi::link(asset.compiled.program);
    asset.cost = asset.subject().cost(kQuotedPixels);
    return asset;
}

}  // namespace n64opt::pipeline
