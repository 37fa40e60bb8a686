#include "lib/passes/extract/game_units.h"

#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

glm::dmat4 scalingBy(double scale) {
    glm::dmat4 scaling(scale);
    scaling[3][3] = 1;
    return scaling;
}

/// Returns its bounds.
Box scaleMesh(Mesh& mesh, double scale) {
    const glm::dmat4 scaling = scalingBy(scale);
    transformFaces(mesh.faces, scaling);
    for (Part& part : mesh.parts) part.placement = scaling * part.placement;
    const Box bounds = boundsOf(mesh);
    if (!(glm::length(glm::dvec3(bounds.size())) > 0))
        throw Error("has no size: all its vertices are at one point");
    return bounds;
}

void scaleScene(Scene& scene, double scale) {
    scene.bounds = scaleMesh(scene.mesh, scale);
    scene.sourceToModel = scalingBy(scale) * scene.sourceToModel;
    for (Light& light : scene.lights) {
        light.position *= scale;
        light.reach *= static_cast<float>(scale);
    }
}

void scaleMap(MapData& map, double scale) {
    transformFaces(map.light.faces, scalingBy(scale));
    transformFaces(map.solid.faces, scalingBy(scale));
    const auto factor = static_cast<float>(scale);
    for (CellTree::Node& node : map.clusters.tree.nodes) node.plane.distance *= factor;
    for (glm::vec3& place : map.reachable) place *= factor;
}

}  // namespace

void scaleToGameUnits(Model& model, double scale) {
    scaleScene(model, scale);
    for (Mesh& lod : model.artistLods) scaleMesh(lod, scale);
}

void scaleToGameUnits(Level& level, double scale) {
    scaleScene(level, scale);
    if (level.map) scaleMap(*level.map, scale);
    const auto factor = static_cast<float>(scale);
    level.metre *= factor;
    for (Viewpoint& viewpoint : level.viewpoints) viewpoint.eye *= factor;
    for (Entity& entity : level.entities) entity.origin *= factor;
    for (Occluder& occluder : level.occluders) {
        for (glm::vec3& corner : occluder.corners) corner *= factor;
    }
}

}  // namespace n64opt::passes
