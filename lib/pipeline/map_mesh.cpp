#include "lib/pipeline/map_mesh.h"

#include "lib/passes/mesh/drop_redundant_faces.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/light/bake_lightmaps.h"
#include "lib/passes/level/shorten_edges.h"
#include "lib/passes/mesh/merge_coplanar_faces.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

/// Finer steps would cost the RSP's combined matrix more precision than they gain.
constexpr double kStepsPerMetre = 128;
/// So few cost little in any map.
constexpr double kLeastLightFaces = 1500;

void removeLight(Mesh& mesh) {
    for (Face& face : mesh.faces) {
        if (!mesh.materials[face.material].vertexColors) continue;
        for (Corner& corner : face.corners) corner.color = {1, 1, 1, corner.color.a};
    }
}

}  // namespace

void buildMapMesh(Mesh& mesh, Level& level, MapData& map, const Settings& settings,
                  const Progress& progress) {
    const bool plain = settings.preset == Preset::Plain;
    const auto wanted = [&](std::string_view pass) {
        return !plain && !settings.disabledPasses.contains(pass);
    };
    const bool lit = settings.lighting != Lighting::None && !map.light.faces.empty();
    if (settings.lighting == Lighting::None) removeLight(mesh);
    if (lit && plain) level.lightError = passes::sampleLightmaps(mesh, map.light, level.metre);

    progress({"textures", 0.02});
    mesh.grid = passes::fitGrid(boundsOf(mesh), std::round(std::log2(kStepsPerMetre / level.metre)), 1000);
    mesh.plan.antialiasing = settings.antialiasing.value_or(Antialiasing::Reduced);
    mesh.plan.scheduleVertices = wanted("schedule-vertices");
    passes::legalize(mesh, {settings.mipmaps});
    passes::fitTextures(level.sky, {});
    if (settings.level.blocks.value_or(Blocks::Auto) == Blocks::Auto && !plain)
        passes::joinParts(mesh, map.light);
    if (wanted("drop-redundant-faces")) passes::dropRedundantFaces(mesh);
    if (wanted("merge-coplanar-faces")) {
        passes::mergeCoplanarFaces(mesh, level.metre);
        passes::shortenEdges(mesh, level.metre);
    }

    progress({"light", 0.12});
    if (lit && !plain) {
        const double share = settings.level.lightFaces.value_or(0.3);
        const double most = std::max(share * static_cast<double>(mesh.faces.size()),
                                     settings.level.lightFaces ? 0 : kLeastLightFaces);
        level.lightError =
            passes::bakeLightmaps(mesh, map.light, level.metre, static_cast<std::size_t>(most));
    }
}

}  // namespace n64opt::pipeline
