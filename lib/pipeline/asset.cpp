#include "lib/pipeline/asset.h"

#include <algorithm>

#include "lib/base/error.h"
#include "lib/passes/choose_shading.h"
#include "lib/passes/fit_tex_coords.h"
#include "lib/passes/fit_textures.h"
#include "lib/passes/snap_to_grid.h"
#include "lib/pipeline/pass_table.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

void scaleToGameUnits(Scene& scene, double scale) {
    glm::dmat4 scaling(scale);
    scaling[3][3] = 1;
    transformFaces(scene.mesh.faces, scaling);
    scene.sourceToModel = scaling * scene.sourceToModel;
    for (Part& part : scene.mesh.parts) part.placement = scaling * part.placement;
    for (Light& light : scene.lights) {
        light.position *= scale;
        light.reach *= static_cast<float>(scale);
    }
    scene.bounds = boundsOf(scene.mesh);
    if (!(glm::length(glm::dvec3(scene.bounds.size())) > 0))
        throw Error("has no size: all its vertices are at one point");
}

/// Makes a mesh something that the code generator can take. It changes nothing in one that already is.
void legalize(Mesh& mesh, const Settings& settings) {
    dropUnusedMaterials(mesh);
    passes::fitTextures(mesh, {settings.mipmaps});
    passes::fitTexCoords(mesh);
    passes::snapToGrid(mesh);
}

Measurement measure(const Mesh& mesh, const Scene& scene, const Settings& settings) {
    const judge::Specimen specimen(mesh, *settings.microcode, scene.bounds);
    return {specimen.subject().cost(kQuotedPixels), specimen.bytes(), mesh.faces.size()};
}

/// The processor that limits decides. The other counts a little, since in a game something else may load it.
double priceOf(const Measurement& measured) {
    constexpr double kOtherProcessor = 0.25;
    constexpr double kCyclesPerByte = 0.02;
    const judge::Cost& cost = measured.cost;
    return cost.larger + kOtherProcessor * (cost.rsp + cost.rdp - cost.larger) +
           kCyclesPerByte * static_cast<double>(measured.bytes);
}

void runPasses(Asset& asset, const Settings& settings, const Progress& progress) {
    Scene& scene = asset.scene;
    std::optional<Measurement> current;
    for (const Pass& pass : passTable()) {
        if (pass.preset > settings.preset) continue;
        if (!current) current = measure(scene.mesh, scene, settings);
        PassReport& report = asset.explanation.passes.emplace_back(
            PassReport{pass.name, PassReport::Outcome::Disabled, *current, *current});
        if (settings.disabledPasses.contains(pass.name)) continue;
        if (progress) progress(pass.name);

        Mesh candidate = scene.mesh;
        report.outcome = PassReport::Outcome::NothingToDo;
        if (!pass.run(candidate, {settings, scene, asset.diagnostics})) continue;
        legalize(candidate, settings);
        report.after = measure(candidate, scene, settings);
        const bool pays = pass.keep == Keep::Always || priceOf(report.after) < priceOf(report.before);
        report.outcome = pays ? PassReport::Outcome::Kept : PassReport::Outcome::DidNotPay;
        if (!pays) continue;
        scene.mesh = std::move(candidate);
        current = report.after;
    }
}

void measureOtherAntialiasing(Asset& asset, const Settings& settings) {
    Mesh mesh = asset.scene.mesh;
    asset.explanation.result = measure(mesh, asset.scene, settings);
    for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
        mesh.plan.antialiasing = mode;
        if (mode != settings.antialiasing)
            asset.explanation.otherAntialiasing.emplace_back(mode, measure(mesh, asset.scene, settings));
    }
}

}  // namespace

Asset buildAsset(Scene scene, const Settings& settings, Diagnostics diagnostics, const Progress& progress) {
    Asset asset{std::move(scene), {}, {}, {}, {}, std::move(diagnostics)};
    Mesh& mesh = asset.scene.mesh;
    if (progress) progress("textures");
    scaleToGameUnits(asset.scene, settings.scale);
    passes::chooseShading(mesh, {settings.lighting == Lighting::Dynamic, settings.microcode->packsNormals()},
                          asset.diagnostics);
    mesh.grid = passes::chooseGrid(mesh, judge::kScreenHeight);
    mesh.plan.antialiasing = settings.antialiasing;
    legalize(mesh, settings);
    runPasses(asset, settings, progress);
    if (settings.explain) measureOtherAntialiasing(asset, settings);

    if (progress) progress("checking");
    asset.compiled = codegen::compile(asset.scene, *settings.microcode);
    asset.binary = gbi::link(asset.compiled.program);
    asset.cost = asset.subject().cost(kQuotedPixels);
    return asset;
}

}  // namespace n64opt::pipeline
