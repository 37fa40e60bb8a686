#include "lib/pipeline/mesh_passes.h"

#include <cmath>

#include <fmt/core.h>

#include "lib/passes/light/bake_lighting.h"
#include "lib/passes/light/choose_shading.h"
#include "lib/passes/mesh/cull_parts.h"
#include "lib/passes/mesh/drop_redundant_faces.h"
#include "lib/passes/mesh/hidden_faces.h"
#include "lib/passes/mesh/keep_instances.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/mesh/merge_coplanar_faces.h"
#include "lib/passes/mesh/order_faces.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/passes/mesh/thin_out.h"
#include "lib/passes/texture/fold_flat_textures.h"
#include "lib/passes/texture/repack_textures.h"
#include "lib/passes/texture/share_textures.h"
#include "lib/passes/texture/split_textures.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using enum Keep;
using enum Preset;
using Row = Pass<MeshWork>;
using Context = const PassContext&;

template <bool (*Run)(Mesh&)>
bool plainly(MeshWork& work, Context /*context*/) {
    return Run(work.mesh);
}

template <bool DrawPlan::* Choice>
bool choose(MeshWork& work, Context /*context*/) {
    work.mesh.plan.*Choice = true;
    return true;
}

// ---- The look ----

bool isBaked(const MeshWork& /*work*/, const Settings& settings) {
    return settings.lighting == Lighting::Baked;
}

bool bake(MeshWork& work, Context context) {
    const Settings& settings = context.settings;
    rays::LightRig rig = rays::standardLights();
    if (!settings.lights.empty()) {
        rig.lights = settings.lights;
    } else if (!work.lights.empty()) {
        // An artist's lights usually have fill among them.
        rig = {{work.lights.begin(), work.lights.end()}, rig.ambient / 2.0F};
    } else {
        context.diagnostics.note(
            "has no lights, so a white one from (1, 1, 1) was baked; --light gives others");
    }
    rig.ambient = settings.ambient.value_or(rig.ambient);
    bakeLighting(work.mesh, rig);
    if (settings.instances)
        context.diagnostics.warn("--instances is ignored, since baked light makes each copy different");
    return true;
}

bool shade(MeshWork& work, Context context) {
    const ShadingOptions options{.lit = context.settings.lighting == Lighting::Dynamic,
                                 .litColors = context.target.traits().litColors,
                                 .paintedElsewhere = work.paintedElsewhere};
    chooseShading(work.mesh, options, context.diagnostics);
    return true;
}

/// The full mesh, that is, and not only its LODs.
bool willBeSimplified(const MeshWork& work, const Settings& settings) {
    const bool seenSmall =
        settings.preset == Default && settings.lod.largestPixels.value_or(HUGE_VAL) <= kScreenHeight;
    return work.use != MeshUse::Level && (settings.willBeFitted || seenSmall);
}

bool thin(MeshWork& work, Context context) {
    const std::size_t faces = work.mesh.faces.size();
    if (!thinOut(work.mesh)) return false;
    context.diagnostics.note(
        fmt::format("its {} triangles were first thinned out to {}", faces, work.mesh.faces.size()));
    return true;
}

bool makeLegal(MeshWork& work, Context context) {
    Mesh& mesh = work.mesh;
    mesh.grid = work.grid ? *work.grid : chooseGrid(mesh, kScreenHeight);
    mesh.plan.antialiasing = context.settings.antialiasingFor(work.use == MeshUse::Level);
    legalize(mesh, {.mipmaps = context.settings.mipmaps});
    work.legal = true;
    return true;
}

constexpr std::array kLookPasses{
    Row{.name = "bake-lighting", .required = true, .appliesTo = isBaked, .run = bake},
    Row{.name = "choose-shading", .required = true, .run = shade},
    Row{.name = "thin-out", .required = true, .appliesTo = willBeSimplified, .run = thin},
    Row{.name = "fit-textures", .required = true, .run = makeLegal},
};

// ---- The cost ----

/// For the passes that count on parts which stay where they are. In a level, blocks do their work.
bool isStill(const MeshWork& work, const Settings& /*settings*/) {
    return work.use == MeshUse::StillModel;
}

bool isModel(const MeshWork& work, const Settings& /*settings*/) {
    return work.use != MeshUse::Level;
}

bool instance(MeshWork& work, Context context) {
    return context.settings.instances && !isBaked(work, context.settings) && keepInstances(work.mesh);
}

bool split(MeshWork& work, Context context) {
    return splitTextures(work.mesh, {.bytesPerImage = context.settings.textureBytes}, context.diagnostics);
}

bool dropHidden(MeshWork& work, Context /*context*/) {
    return dropHiddenFaces(work.mesh, {.unitsPerMetre = work.metre});
}

bool cullBacks(MeshWork& work, Context /*context*/) {
    return cullUnseenBacks(work.mesh, {.unitsPerMetre = work.metre});
}

bool fold(MeshWork& work, Context context) {
    return foldFlatTextures(work.mesh, {.wholeIslands = context.variant == 1});
}

bool modify(MeshWork& work, Context context) {
    work.mesh.plan.modifyVertices = context.target.traits().changesVertices;
    return work.mesh.plan.modifyVertices;
}

bool merge(MeshWork& work, Context /*context*/) {
    // A level is seen from within.
    return mergeCoplanarFaces(work.mesh,
                              work.use == MeshUse::Level ? work.metre : boundsOf(work.mesh).diagonal());
}

// The scheduler comes early because the rest are measured by what they save once it has run.
constexpr std::array kMeshPasses{
    Row{.name = "keep-instances", .keep = Always, .appliesTo = isStill, .run = instance},
    Row{.name = "split-textures", .keep = Always, .run = split},
    Row{.name = "schedule-vertices",
        .preset = Exact,
        .keep = IfFaster,
        .run = choose<&DrawPlan::scheduleVertices>},
    Row{.name = "drop-redundant-faces",
        .preset = Exact,
        .keep = IfFaster,
        .run = plainly<dropRedundantFaces>},
    Row{.name = "drop-hidden-faces", .preset = Exact, .keep = IfFaster, .run = dropHidden},
    Row{.name = "cull-unseen-backs", .preset = Exact, .keep = IfFaster, .run = cullBacks},
    Row{.name = "flat-shading", .preset = Exact, .keep = IfFaster, .run = choose<&DrawPlan::flatShading>},
    Row{.name = "share-images", .preset = Exact, .keep = IfFaster, .run = plainly<shareImages>},
    Row{.name = "fold-flat-textures", .preset = Exact, .keep = IfFaster, .variants = 2, .run = fold},
    Row{.name = "repack-textures", .preset = Exact, .keep = Always, .run = plainly<repackTextures>},
    Row{.name = "share-palettes", .preset = Exact, .keep = IfFaster, .run = plainly<sharePalettes>},
    Row{.name = "merge-coplanar-faces", .preset = Exact, .keep = IfFaster, .run = merge},
    Row{.name = "modify-vertices", .preset = Exact, .keep = IfFaster, .run = modify},
    Row{.name = "front-to-back",
        .preset = Exact,
        .keep = IfFaster,
        .appliesTo = isModel,
        .run = plainly<orderOpaqueFaces>},
    Row{.name = "order-translucent", .preset = Exact, .keep = Always, .run = plainly<orderTranslucentFaces>},
    Row{.name = "cull-volume",
        .preset = Exact,
        .keep = IfCullingPays,
        .appliesTo = isStill,
        .run = choose<&DrawPlan::cullVolume>},
    Row{.name = "cull-parts",
        .preset = Exact,
        .keep = IfCullingPays,
        .appliesTo = isStill,
        .run = plainly<cullParts>},
};

// ---- Generated LODs ----

/// Dropping a face never makes a LOD dearer, so that is not measured. But it must not drop them all.
template <bool (*Run)(MeshWork&, Context)>
bool unlessItEmpties(MeshWork& work, Context context) {
    std::vector<Face> faces = work.mesh.faces;
    const bool changed = Run(work, context) && !work.mesh.faces.empty();
    if (work.mesh.faces.empty()) work.mesh.faces = std::move(faces);
    return changed;
}

bool dropMaterials(MeshWork& work, Context /*context*/) {
    dropUnusedMaterials(work.mesh);
    return true;
}

constexpr std::array kGeneratedLodPasses{
    Row{.name = "drop-redundant-faces", .run = unlessItEmpties<plainly<dropRedundantFaces>>},
    Row{.name = "drop-hidden-faces", .run = unlessItEmpties<dropHidden>},
    Row{.name = "drop-unused-materials", .required = true, .run = dropMaterials},
    Row{.name = "schedule-vertices", .run = choose<&DrawPlan::scheduleVertices>},
    Row{.name = "flat-shading", .keep = UnlessSlower, .run = choose<&DrawPlan::flatShading>},
    Row{.name = "front-to-back", .keep = IfFaster, .run = plainly<orderOpaqueFaces>},
};

}  // namespace

std::span<const Row> lookPasses() {
    return kLookPasses;
}

std::span<const Row> meshPasses() {
    return kMeshPasses;
}

std::span<const Row> generatedLodPasses() {
    return kGeneratedLodPasses;
}

void buildMesh(MeshWork work, const PassContext& context) {
    work.metre = static_cast<float>(context.settings.scale.value_or(kModelScale));
    runPasses(lookPasses(), work, context);

    // A pass may lose a little on one processor for later passes to win back. Where they fail to, all run
    // again.
    std::optional<Mesh> original;
    if (context.settings.preset != Plain) original = work.mesh;
    const std::ptrdiff_t explained = std::ssize(context.explanation);
    runPasses(meshPasses(), work, context);
    if (!original || !work.fellBehind()) return;

    work.mesh = std::move(*original);
    work.current.reset();
    work.strict = true;
    context.explanation.erase(context.explanation.begin() + explained, context.explanation.end());
    runPasses(meshPasses(), work, context);
}

LodPolisher lodPolisher(const Model& model, const Settings& settings, const targets::Target& target) {
    // A LOD is only ever seen from outside, so no space within it holds a camera.
    const float metre = boundsOf(model.mesh).diagonal();
    return [&settings, &target, bounds = model.bounds, metre](Mesh& mesh, double pixels) {
        // Most of these meshes are thrown away, so nothing is said of them.
        Diagnostics diagnostics;
        Explanation explanation;
        const Progress progress = [](const Step&) {};
        MeshWork work{.mesh = mesh,
                      .use = MeshUse::GeneratedLod,
                      .bounds = bounds,
                      .pixels = pixels,
                      .metre = metre,
                      .legal = true};
        runPasses(generatedLodPasses(), work, {settings, target, diagnostics, explanation, progress});
    };
}

}  // namespace n64opt::pipeline
