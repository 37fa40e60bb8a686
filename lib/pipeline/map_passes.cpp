#include <algorithm>
#include <cmath>

#include "lib/passes/level/join_parts.h"
#include "lib/passes/level/shorten_edges.h"
#include "lib/passes/light/bake_lightmaps.h"
#include "lib/passes/mesh/drop_redundant_faces.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/mesh/merge_coplanar_faces.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/pipeline/level_passes.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;
using enum Preset;
using Row = Pass<LevelWork>;
using Context = const PassContext&;

/// Finer steps would cost the RSP's combined matrix more precision than they gain.
constexpr double kStepsPerMetre = 128;
/// A map is refused if it would have fewer steps than this from end to end.
constexpr double kLeastStepsAcross = 1000;
/// The share of triangles that baking may add, unless the settings say.
constexpr double kLightFaces = 0.3;
/// So few cost little in any map.
constexpr double kLeastLightFaces = 1500;

bool isUnlit(const LevelWork& /*work*/, const Settings& settings) {
    return settings.lighting == Lighting::None;
}

bool hasLightmaps(const LevelWork& work, const Settings& settings) {
    return !isUnlit(work, settings) && !work.draft.level.map->light.faces.empty();
}

bool samplesCorners(const LevelWork& work, const Settings& settings) {
    return hasLightmaps(work, settings) && settings.preset == Plain;
}

bool choosesBlocks(const LevelWork& work, const Settings& /*settings*/) {
    return work.draft.options.blocks == Blocks::Auto;
}

bool removeLight(LevelWork& work, Context /*context*/) {
    removeVertexLight(work.draft.level.mesh);
    return true;
}

bool sampleLight(LevelWork& work, Context /*context*/) {
    Level& level = work.draft.level;
    level.lightError = sampleLightmaps(level.mesh, level.map->light, level.metre);
    return true;
}

bool makeLegal(LevelWork& work, Context context) {
    Level& level = work.draft.level;
    level.mesh.grid =
        fitGrid(boundsOf(level.mesh), std::round(std::log2(kStepsPerMetre / level.metre)), kLeastStepsAcross);
    level.mesh.plan.antialiasing = context.settings.antialiasingFor(true);
    legalize(level.mesh, {.mipmaps = context.settings.mipmaps});
    fitTextures(level.sky, {});
    work.legal = true;
    return true;
}

bool schedule(LevelWork& work, Context /*context*/) {
    work.draft.level.mesh.plan.scheduleVertices = true;
    return true;
}

bool join(LevelWork& work, Context /*context*/) {
    joinParts(work.draft.level.mesh, work.draft.level.map->light);
    return true;
}

bool dropRedundant(LevelWork& work, Context /*context*/) {
    return dropRedundantFaces(work.draft.level.mesh);
}

bool merge(LevelWork& work, Context /*context*/) {
    Level& level = work.draft.level;
    mergeCoplanarFaces(level.mesh, level.metre);
    shortenEdges(level.mesh, level.metre);
    return true;
}

bool bake(LevelWork& work, Context context) {
    Level& level = work.draft.level;
    const auto faces = static_cast<double>(level.mesh.faces.size());
    const std::optional<double> share = context.settings.level.lightFaces;
    const double most = share ? *share * faces : std::max(kLightFaces * faces, kLeastLightFaces);
    level.lightError =
        bakeLightmaps(level.mesh, level.map->light, level.metre, static_cast<std::size_t>(most));
    return true;
}

constexpr std::array kMapPasses{
    Row{.name = "remove-light", .required = true, .appliesTo = isUnlit, .run = removeLight},
    Row{.name = "sample-lightmaps", .required = true, .appliesTo = samplesCorners, .run = sampleLight},
    Row{.name = "fit-textures", .required = true, .startsAt = 0.02, .run = makeLegal},
    Row{.name = "schedule-vertices", .preset = Exact, .startsAt = 0.08, .run = schedule},
    Row{.name = "join-parts",
        .preset = Exact,
        .required = true,
        .startsAt = 0.08,
        .appliesTo = choosesBlocks,
        .run = join},
    Row{.name = "drop-redundant-faces", .preset = Exact, .startsAt = 0.08, .run = dropRedundant},
    Row{.name = "merge-coplanar-faces", .preset = Exact, .startsAt = 0.09, .run = merge},
    Row{.name = "bake-lightmaps",
        .preset = Exact,
        .required = true,
        .startsAt = 0.12,
        .appliesTo = hasLightmaps,
        .run = bake},
};

}  // namespace

std::span<const Row> mapPasses() {
    return kMapPasses;
}

}  // namespace n64opt::pipeline
