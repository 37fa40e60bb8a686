#include "lib/pipeline/pass_table.h"

#include <array>

#include "lib/passes/mesh/cull_parts.h"
#include "lib/passes/mesh/drop_redundant_faces.h"
#include "lib/passes/texture/fold_flat_textures.h"
#include "lib/passes/mesh/hidden_faces.h"
#include "lib/passes/mesh/keep_instances.h"
#include "lib/passes/mesh/merge_coplanar_faces.h"
#include "lib/passes/mesh/order_faces.h"
#include "lib/passes/texture/repack_textures.h"
#include "lib/passes/texture/share_textures.h"
#include "lib/passes/texture/split_textures.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using enum Keep;
using enum Preset;
using Context = const PassContext&;

template <bool (*Run)(Mesh&)>
bool plainly(Mesh& mesh, Context /*context*/) {
    return Run(mesh);
}

template <bool DrawPlan::*Choice>
bool choose(Mesh& mesh, Context /*context*/) {
    return mesh.plan.*Choice = true;
}

float metreOf(Context context) {
    return static_cast<float>(context.settings.scale.value_or(kModelScale));
}

// The scheduler comes early because the rest are measured by what they save once it has run.
constexpr std::array kPasses{
    Pass{"keep-instances", Plain, Always, 1,
         [](Mesh& mesh, Context c) {
             return c.settings.instances && c.settings.lighting != Lighting::Baked && keepInstances(mesh);
         }},
    Pass{"split-textures", Plain, Always, 1,
         [](Mesh& mesh, Context c) { return splitTextures(mesh, {c.settings.textureBytes}, c.diagnostics); }},
    Pass{"schedule-vertices", Exact, IfFaster, 1, choose<&DrawPlan::scheduleVertices>},
    Pass{"drop-redundant-faces", Exact, IfFaster, 1, plainly<dropRedundantFaces>},
    Pass{"drop-hidden-faces", Exact, IfFaster, 1,
         [](Mesh& mesh, Context c) { return dropHiddenFaces(mesh, {metreOf(c)}); }},
    Pass{"cull-unseen-backs", Exact, IfFaster, 1,
         [](Mesh& mesh, Context c) { return cullUnseenBacks(mesh, {metreOf(c)}); }},
    Pass{"flat-shading", Exact, IfFaster, 1, choose<&DrawPlan::flatShading>},
    Pass{"share-images", Exact, IfFaster, 1, plainly<shareImages>},
    Pass{"fold-flat-textures", Exact, IfFaster, 2,
         [](Mesh& mesh, Context c) { return foldFlatTextures(mesh, {c.variant == 1}); }},
    Pass{"repack-textures", Exact, Always, 1, plainly<repackTextures>},
    Pass{"share-palettes", Exact, IfFaster, 1, plainly<sharePalettes>},
    Pass{"merge-coplanar-faces", Exact, IfFaster, 1,
         [](Mesh& mesh, Context c) {
             const float diagonal = boundsOf(mesh).diagonal();
             // A level is seen from within.
             return mergeCoplanarFaces(mesh, c.settings.level.asLevel ? metreOf(c) : diagonal);
         }},
    Pass{"modify-vertices", Exact, IfFaster, 1, choose<&DrawPlan::modifyVertices>},
    Pass{"front-to-back", Exact, IfFaster, 1, plainly<orderOpaqueFaces>},
    Pass{"order-translucent", Exact, Always, 1, plainly<orderTranslucentFaces>},
    Pass{"cull-volume", Exact, IfCullingPays, 1, choose<&DrawPlan::cullVolume>},
    Pass{"cull-parts", Exact, IfCullingPays, 1, plainly<cullParts>},
};

}  // namespace

std::span<const Pass> passTable() {
    return kPasses;
}

}  // namespace n64opt::pipeline
