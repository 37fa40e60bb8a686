#include "lib/pipeline/extract.h"

#include "lib/base/error.h"
#include "lib/passes/extract/artist_lods.h"
#include "lib/passes/extract/game_units.h"
#include "lib/passes/extract/named_occluders.h"
#include "lib/passes/extract/prepare_images.h"

namespace n64opt::pipeline {
namespace {

using namespace passes;

Model extractModel(Scene scene, std::optional<Rig> rig, const Settings& settings, Diagnostics& diagnostics) {
    const double scale = settings.scale.value_or(kModelScale);
    Model model;
    static_cast<Scene&>(model) = std::move(scene);
    if (rig)
        model.motion = extractMotion(model.mesh, std::move(*rig), settings.animation, scale, diagnostics);
    model.artistLods = takeArtistLods(model.mesh);
    if (settings.preset != Preset::Default && !model.artistLods.empty()) {
        diagnostics.note("only its finest LOD was built; --preset default builds them all");
        model.artistLods.clear();
    }
    scaleToGameUnits(model, scale);
    prepareImages(model.mesh, settings.swappedTextures);
    for (Mesh& lod : model.artistLods) prepareImages(lod, settings.swappedTextures);
    return model;
}

void takeMap(Level& level, MapSource map) {
    // Binding all the members means that one which is added, and not taken here, does not compile.
    auto& [metre, viewpoints, entities, sky, data] = map;
    level.metre = metre;
    level.viewpoints = std::move(viewpoints);
    level.entities = std::move(entities);
    level.sky = std::move(sky);
    level.map = std::move(data);
}

/// For a level that is not a map, whose parts say by their names what they are.
void takeNamedParts(Level& level, std::optional<Rig> rig, Diagnostics& diagnostics) {
    // With no clip and nothing to move, the bones are only taken off the corners.
    const MotionOptions still{.clips = std::vector<std::string>{}};
    if (rig) static_cast<void>(extractMotion(level.mesh, std::move(*rig), still, 1, diagnostics));
    if (!takeArtistLods(level.mesh).empty())
        diagnostics.note("a level uses only the finest of each part's own LODs");
    level.occluders = takeOccluders(level.mesh, diagnostics);
    if (level.mesh.faces.empty()) throw Error("has nothing to draw but occluders");
}

Level extractLevel(Scene scene, std::optional<Rig> rig, std::optional<MapSource> map,
                   const Settings& settings, Diagnostics& diagnostics) {
    Level level;
    static_cast<Scene&>(level) = std::move(scene);
    if (map) {
        takeMap(level, std::move(*map));
    } else {
        takeNamedParts(level, std::move(rig), diagnostics);
    }
    for (Occluder occluder : settings.level.occluders) {
        if (!isFlatAndConvex(occluder))
            throw Error("an --occluder's corners do not run around a flat, convex quad");
        for (glm::vec3& corner : occluder.corners) corner = level.sourceToModel * glm::dvec4(corner, 1);
        level.occluders.push_back(occluder);
    }
    scaleToGameUnits(level, settings.scale.value_or(level.map ? 1 : kModelScale));
    prepareImages(level.mesh, settings.swappedTextures);
    return level;
}

}  // namespace

std::variant<Model, Level> extract(Source source, const Settings& settings, Diagnostics& diagnostics) {
    // As in `takeMap`, no member can be forgotten.
    auto& [mesh, rig, lights, sourceToModel, map] = source;
    applyMaterialRules(mesh, settings.materials);
    Scene scene{
        .mesh = std::move(mesh), .lights = std::move(lights), .bounds = {}, .sourceToModel = sourceToModel};
    if (map || settings.level.asLevel)
        return extractLevel(std::move(scene), std::move(rig), std::move(map), settings, diagnostics);
    return extractModel(std::move(scene), std::move(rig), settings, diagnostics);
}

}  // namespace n64opt::pipeline
