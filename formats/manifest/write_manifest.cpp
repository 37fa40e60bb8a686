#include <glm/gtc/type_ptr.hpp>

#include "formats/json.h"
#include "formats/manifest/manifest.h"
#include "lib/pipeline/asset.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats {
namespace {

using pipeline::Asset;
using targets::Layout;

Json asJson(targets::RuntimeOffsets offsets) {
    return {{"table", offsets.table}, {"calls", offsets.calls}};
}

Json asJson(const Box& box) {
    return {{"min", triple(box.low)}, {"max", triple(box.high)}};
}

Json lodsOf(const Asset& asset) {
    Json lods = Json::array();
    for (const targets::Contents::Lod& lod : asset.artifact->contents().lods) {
        const std::uint32_t entry = asset.artifact->layout().entries[lods.size()];
        lods.push_back(
            {{"entry", entry},
             {"triangles", lod.triangles},
             {"max_pixels", lod.maxPixels > 0 ? Json(std::floor(lod.maxPixels * 100) / 100) : Json()}});
        if (!lod.impostor) continue;
        const ViewGrid& views = asset.model()->impostor->views;
        lods.back()["impostor"] = {{"yaws", views.yaws},
                                   {"pitches", views.rows},
                                   {"min_pitch", ViewGrid::kLowestPitch},
                                   {"max_pitch", ViewGrid::kHighestPitch}};
    }
    return lods;
}

void addEntities(Json& json, const Level& level, const targets::LevelLayout& layout) {
    json["entities"] = Json::array();
    json["spawns"] = Json::array();
    for (const Entity& entity : level.entities) {
        Json one{{"classname", entity.className}, {"origin", triple(entity.origin)}, {"angle", entity.angle}};
        if (entity.spawn) json["spawns"].push_back(one);
        if (const auto mover = layout.movers.find(entity.mover); mover != layout.movers.end())
            one["entry"] = mover->second;
        one["keys"] = Json::object();
        for (const auto& [key, value] : entity.keys) one["keys"][key] = value;
        json["entities"].push_back(std::move(one));
    }
}

Json levelOf(const Level& level, const targets::LevelLayout& layout, const judge::LevelCost& frames) {
    Json json = asJson(layout.runtime);
    json.update({{"table_hash", layout.tableHash},
                 {"blocks", layout.blocks},
                 {"cells", level.visible.tree.cellCount},
                 {"near", level.nearPlane()},
                 {"clip_ratio", level.clipRatio},
                 {"antialiasing", kAntialiasingNames[level.mesh.plan.antialiasing]}});
    json["frame_ms"] = {
        {"median", rounded(frames.median)}, {"p95", rounded(frames.slow)}, {"worst", rounded(frames.worst)}};
    json["cpu_ms"] = rounded(frames.worstCpu);
    if (const std::optional<LightError>& light = level.lightError) {
        json["light"] = {{"error", rounded(light->baked)},
                         {"error_at_corners", rounded(light->atCorners)},
                         {"triangles_added", light->trianglesAdded}};
    }
    for (const Viewpoint& viewpoint : level.viewpoints)
        json["viewpoints"].push_back({{"eye", triple(viewpoint.eye)}, {"angle", viewpoint.angle}});
    json["occluders"] = Json::array();
    for (const auto& [corners, twoSided] : level.occluders) {
        json["occluders"].push_back(
            {{"corners", {triple(corners[0]), triple(corners[1]), triple(corners[2]), triple(corners[3])}},
             {"two_sided", twoSided}});
    }
    addEntities(json, level, layout);
    return json;
}

void addLinkage(Json& json, const targets::Packaging& packaging, const Layout& layout) {
    json["segment"] = layout.level ? packaging.levelSegment : packaging.modelSegment;
    json["relocatable"] = packaging.relocatable;
    json["commands"] = layout.commands;
    for (const targets::SwappedData& data : layout.swapped) {
        json["swapped"].push_back({{"symbol", packaging.symbolPrefix() + data.symbol},
                                   {"address", data.address},
                                   {"offset", data.offset},
                                   {"bytes", data.bytes}});
    }
}

Json clipsOf(const Motion& motion) {
    Json clips = Json::array();
    std::size_t offset = 0;
    for (const PackedClip& clip : motion.clips) {
        clips.push_back({{"name", clip.name},
                         {"seconds", rounded(clip.seconds)},
                         {"offset", offset},
                         {"bytes", clip.bytes.size()},
                         {"bytes_as_keys", clip.bytesAsKeys},
                         {"bytes_as_frames", clip.bytesAsFrames},
                         {"key_error", rounded(clip.keyError)}});
        offset += clip.bytes.size();
    }
    return clips;
}

Json animationOf(const Model& model, const targets::MotionLayout& layout, const std::string& clipsName,
                 const Files& files) {
    const Motion& motion = *model.motion;
    const bool hasClips = files.contains(clipsName);
    const Bytes clips = hasClips ? Bytes(files.at(clipsName).begin(), files.at(clipsName).end()) : Bytes{};
    Json json{
        {"clip_format", kClipFormatNames[model.mesh.poses->format]},
        {"clips_binary", hasClips ? Json(clipsName) : Json()},
        {"clips_hash", targets::hashOf(clips)},
        {"rig", layout.rig},
        {"rig_bytes", layout.rigBytes},
        {"rig_hash", layout.rigHash},
        {"source_nodes", motion.sourceNodes},
        {"matrices", motion.rig.matrices.size()},
        {"bounds", asJson(motion.bounds)},
        {"skin_error", {{"mean", rounded(motion.meanSkinError)}, {"max", rounded(motion.mostSkinError)}}}};
    for (const Bone& bone : motion.rig.bones)
        json["bones"].push_back({{"name", bone.name}, {"parent", bone.parent}});
    json["entries"] = layout.entries;
    if (layout.runtime) json["runtime"] = asJson(*layout.runtime);
    return json;
}

Json materialsOf(const Layout& layout) {
    std::map<std::string, std::vector<std::uint32_t>> byName;
    for (const auto& [name, offset] : layout.materials) byName[name].push_back(offset);
    Json materials = Json::array();
    for (const auto& [name, offsets] : byName) materials.push_back({{"name", name}, {"from", offsets}});
    return materials;
}

Json texturesAsJson(const Mesh& mesh) {
    Json textures = Json::array();
    for (const auto& texture : texturesOf(mesh)) {
        textures.push_back({{"name", texture->name},
                            {"format", kTextureFormatNames[texture->format]},
                            {"width", texture->width()},
                            {"height", texture->height()},
                            {"levels", texture->mips.size()},
                            {"bytes", texture->bytes()},
                            {"palette_colors", texture->palette.size()}});
    }
    return textures;
}

}  // namespace

std::string writeManifest(const targets::Packaging& packaging, const Asset& asset, const Files& files) {
    const std::string& name = packaging.name;
    const Scene& scene = asset.scene();
    const Layout& layout = asset.artifact->layout();
    const double* matrix = glm::value_ptr(scene.sourceToModel);
    Json json{{"format", kManifestFormat},
              {"name", name},
              {"microcode", asset.target->name()},
              {"binary", name + ".bin"},
              {"bytes", files.at(name + ".bin").size()},
              {"entry", layout.entries.front()},
              {"source_to_model", std::vector(matrix, matrix + 16)},
              {"bounds", asJson(scene.bounds)},
              {"lods", lodsOf(asset)}};
    if (layout.runtime) json["runtime"] = asJson(*layout.runtime);
    if (layout.level) json["level"] = levelOf(*asset.level(), *layout.level, *asset.frames);
    addLinkage(json, packaging, layout);

    json["bones"] = 0;
    json["clips"] = Json::array();
    if (layout.motion) {
        const Model& model = *asset.model();
        json["bones"] = model.motion->rig.bones.size();
        json["clips"] = clipsOf(*model.motion);
        json["animation"] = animationOf(model, *layout.motion, name + ".clips.bin", files);
    }

    for (const auto& [list, offset] : layout.lists) json["lists"][packaging.symbolPrefix() + list] = offset;
    json["materials"] = materialsOf(layout);
    json["textures"] = texturesAsJson(scene.mesh);
    json["texture_bytes"] = asset.artifact->size().textures;
    json["cost"] = {{"pixels", judge::kQuotedPixels},
                    {"rsp_cycles", std::lround(asset.cost.rsp)},
                    {"rdp_cycles", std::lround(asset.cost.rdp)},
                    {"vertices_loaded", std::lround(asset.cost.verticesLoaded)}};
    json["warnings"] = asset.diagnostics.warnings;
    json["notes"] = asset.diagnostics.notes;
    return toText(json);
}

}  // namespace n64opt::formats
