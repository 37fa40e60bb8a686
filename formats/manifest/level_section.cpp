#include "formats/manifest/level_section.h"

#include "formats/manifest/sections.h"

namespace n64opt::formats {
namespace {

/// The calls follow the table, and the runtime reads the first.
std::string tableHash(ByteView binary, judge::RuntimeOffsets tables) {
    return hashOf(binary, tables.table, std::size_t{tables.calls} + 8 - tables.table);
}

void addEntities(Json& json, const Level& level, const codegen::CompiledLevel& compiled,
                 const gbi::Binary& binary) {
    json["spawns"] = json["entities"] = Json::array();
    for (const Entity& entity : level.entities) {
        Json one{{"classname", entity.className}, {"origin", triple(entity.origin)}, {"angle", entity.angle}};
        if (entity.spawn) json["spawns"].push_back(one);
        if (const auto mover = compiled.movers.find(entity.mover); mover != compiled.movers.end())
            one["entry"] = binary.offsetOf(mover->second);
        one["keys"] = Json::object();
        for (const auto& [key, value] : entity.keys) one["keys"][key] = value;
        json["entities"].push_back(std::move(one));
    }
}

}  // namespace

Json levelAsJson(const pipeline::Asset& asset, const Level& level, const codegen::CompiledLevel& compiled) {
    const judge::RuntimeOffsets tables = judge::offsetsOf(compiled.tables, asset.binary);
    Json json{{"table", tables.table},
              {"calls", tables.calls},
              {"table_hash", tableHash(asset.binary.bytes, tables)},
              {"blocks", compiled.blocks},
              {"cells", level.visible.tree.cellCount},
              {"near", level.nearPlane()},
              {"clip_ratio", level.clipRatio},
              {"antialiasing", kAntialiasingNames[asset.scene.mesh.plan.antialiasing]}};
    if (const std::optional<judge::LevelCost>& frames = asset.frames) {
        json["frame_ms"] = {{"median", rounded(frames->median)},
                            {"p95", rounded(frames->slow)},
                            {"worst", rounded(frames->worst)}};
        json["cpu_ms"] = rounded(frames->worstCpu);
    }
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
    addEntities(json, level, compiled, asset.binary);
    return json;
}

judge::Drawable::World levelFromJson(const Json& json, ByteView binary) {
    judge::Drawable::World world{{json.at("table"), json.at("calls")}, json.at("near"), {}};
    if (json.at("table_hash") != tableHash(binary, world.tables))
        throw Error("does not match its binary, which has another level's table; build it again");
    for (const Json& viewpoint : json.at("viewpoints"))
        world.viewpoints.push_back({pointIn(viewpoint.at("eye")), viewpoint.at("angle")});
    if (world.viewpoints.empty() || !(world.nearPlane > 0))
        throw Error("lists no viewpoint, or no near plane");
    return world;
}

}  // namespace n64opt::formats
