#include "lib/pipeline/prepare.h"

#include <algorithm>
#include <map>

#include "lib/base/error.h"
#include "lib/report/source_picture.h"
#include "lib/passes/light/bake_lighting.h"
#include "lib/passes/light/choose_shading.h"
#include "lib/image/edit.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

/// Eight times the longest side of any texture, so that a crop of it still has pixels to spare.
constexpr int kLargestImageSide = 2048;

void scaleMap(MapData& map, const glm::dmat4& scaling) {
    const auto scale = static_cast<float>(scaling[0][0]);
    transformFaces(map.light.faces, scaling);
    transformFaces(map.solid.faces, scaling);
    for (CellTree::Node& node : map.clusters.tree.nodes) node.plane.distance *= scale;
    for (glm::vec3& place : map.reachable) place *= scale;
}

void scaleLevel(Level& level, float scale) {
    level.metre *= scale;
    for (Viewpoint& viewpoint : level.viewpoints) viewpoint.eye *= scale;
    for (Entity& entity : level.entities) entity.origin *= scale;
    for (Occluder& occluder : level.occluders) {
        for (glm::vec3& corner : occluder.corners) corner *= scale;
    }
}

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
    if (scene.level) scaleLevel(*scene.level, static_cast<float>(scale));
    if (scene.map) scaleMap(*scene.map, scaling);
    scene.bounds = boundsOf(scene.mesh);
    if (!(glm::length(glm::dvec3(scene.bounds.size())) > 0))
        throw Error("has no size: all its vertices are at one point");
}

/// Marks the images that the game swaps, and shrinks huge ones once so that no pass has to scan them.
void prepareImages(Mesh& mesh, const Settings& settings) {
    std::map<std::shared_ptr<const SourceImage>, std::shared_ptr<const SourceImage>> prepared;
    for (Material& material : mesh.materials) {
        if (!material.image) continue;
        const SourceImage& source = *material.image;
        const auto isNamed = [&](const std::string& name) {
            return folded(source.name + ".").starts_with(folded(name + "."));
        };
        const bool named = std::ranges::any_of(settings.swappedTextures, isNamed);
        const std::optional<Swap> swapped = named ? source.swapped.value_or(Swap{}) : source.swapped;
        const int width = std::min(source.image.width, kLargestImageSide);
        const int height = std::min(source.image.height, kLargestImageSide);
        if (!named && width == source.image.width && height == source.image.height) continue;
        std::shared_ptr<const SourceImage>& image = prepared[material.image];
        if (!image)
            image = std::make_shared<SourceImage>(
                SourceImage{source.name, passes::resized(source.image, width, height, material.wraps),
                            source.format, swapped});
        material.image = image;
    }
}

rays::LightRig rigFor(const Scene& scene, const Settings& settings, Diagnostics& diagnostics) {
    rays::LightRig rig = judge::stageLights();
    if (!settings.lights.empty()) {
        rig.lights = settings.lights;
    } else if (!scene.lights.empty()) {
        rig = {scene.lights, rig.ambient / 2.0F};
    } else {
        diagnostics.note("has no lights, so a white one from (1, 1, 1) was baked; --light gives others");
    }
    rig.ambient = settings.ambient.value_or(rig.ambient);
    return rig;
}

}  // namespace

void prepare(Scene& scene, const Settings& settings, Diagnostics& diagnostics) {
    scaleToGameUnits(scene, settings.scale.value_or(scene.map ? 1 : kModelScale));
    prepareImages(scene.mesh, settings);
    if (scene.map) return;
    if (settings.lighting == Lighting::Baked)
        passes::bakeLighting(scene.mesh, rigFor(scene, settings, diagnostics));
    if (settings.lighting == Lighting::Baked && settings.instances)
        diagnostics.warn("--instances is ignored, since baked light makes each copy different");
    passes::chooseShading(scene.mesh,
                          {settings.lighting == Lighting::Dynamic, settings.microcode->packsNormals()},
                          diagnostics);
}

}  // namespace n64opt::pipeline
