#include "formats/manifest/manifest.h"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "formats/manifest/animation_section.h"
#include "lib/targets/f3dex/files/game_binary.h"
#include "formats/manifest/level_section.h"
#include "formats/manifest/sections.h"
#include "lib/base/error.h"
#include "lib/budget/summary.h"

namespace n64opt::formats {
namespace {

constexpr int kFormat = 1;

Json texturesAsJson(const Mesh& mesh) {
    Json textures = Json::array();
    for (const auto& texture : pipeline::texturesOf(mesh)) {
        textures.push_back({{"name", texture->name},
                            {"format", kTextureFormatNames[texture->format]},
                            {"width", texture->width()},
                            {"height", texture->height()},
                            {"levels", texture->levels.size()},
                            {"bytes", texture->bytes()},
                            {"palette_colors", texture->palette.size()}});
    }
    return textures;
}

judge::Drawable parse(const Json& json, const ReadBeside& read) {
    if (json.at("format") != kFormat)
        throw Error(fmt::format("is a manifest of format {}, and this version reads {}",
                                json.at("format").dump(), kFormat));
    judge::Drawable manifest;
    manifest.microcode = gbi::findMicrocode(json.at("microcode").get<std::string>());
    if (manifest.microcode == nullptr)
        throw Error("names an unknown microcode, " + json.at("microcode").dump());
    manifest.binary = read(json.at("binary"));
    if (json.at("bytes") != manifest.binary.size())
        throw Error("does not match its binary, which has another size; build it again");
    manifest.commands = commandRunsIn(json, manifest.binary);
    linkForSimulation(json, manifest.binary);
    manifest.entry = json.at("entry");
    manifest.sourceToModel = glm::make_mat4(json.at("source_to_model").get<std::array<double, 16>>().data());
    manifest.bounds = {pointIn(json.at("bounds").at("min")), pointIn(json.at("bounds").at("max"))};
    for (const Json& level : json.at("lods"))
        manifest.levels.push_back({level.at("entry"), level.contains("impostor")});
    if (manifest.levels.empty()) throw Error("lists no level of detail");
    manifest.runtime = runtimeIn(json, manifest.binary);
    if (json.contains("animation")) manifest.motion = motionFromJson(json, manifest.binary, read);
    if (json.contains("level")) manifest.world = levelFromJson(json.at("level"), manifest.binary);
    for (const auto& [name, offset] : json.at("lists").items()) manifest.lists.try_emplace(offset, name);
    for (const auto& range : json.at("materials")) {
        for (const Json& offset : range.at("from")) manifest.materials[offset] = range.at("name");
    }
    return manifest;
}

}  // namespace

std::string writeManifest(const Packaging& packaging, const pipeline::Asset& asset, ByteView gameBinary) {
    const std::string& name = packaging.name;
    const gbi::Program& program = asset.compiled.program;
    const gbi::Binary& binary = asset.binary;
    const Scene& scene = asset.scene;
    Json json{{"format", kFormat},
              {"name", name},
              {"microcode", program.microcode->name},
              {"binary", name + ".bin"},
              {"bytes", gameBinary.size()},
              {"entry", binary.offsetOf(asset.compiled.levels.front().entry)},
              {"source_to_model",
               std::vector(glm::value_ptr(scene.sourceToModel), glm::value_ptr(scene.sourceToModel) + 16)},
              {"bounds", {{"min", triple(scene.bounds.low)}, {"max", triple(scene.bounds.high)}}}};
    for (const codegen::CompiledMesh& level : asset.compiled.levels) {
        json["lods"].push_back(
            {{"entry", binary.offsetOf(level.entry)},
             {"triangles", level.triangles},
             {"max_pixels", level.maxPixels > 0 ? Json(std::floor(level.maxPixels * 100) / 100) : Json()}});
    }
    if (scene.impostor) {
        json["lods"].back()["impostor"] = {{"yaws", scene.impostor->views.yaws},
                                           {"pitches", scene.impostor->views.rows},
                                           {"min_pitch", ViewGrid::kLowestPitch},
                                           {"max_pitch", ViewGrid::kHighestPitch}};
    }
    if (const std::optional<judge::RuntimeOffsets> runtime = judge::runtimeOffsets(asset.compiled, binary))
        json["runtime"] = offsetsAsJson(*runtime);
    if (scene.level && asset.compiled.level)
        json["level"] = levelAsJson(asset, *scene.level, *asset.compiled.level);
    addLinkage(json, packaging, asset);
    addAnimation(json, name, asset);
    const std::string prefix = packaging.symbolPrefix();
    for (std::size_t i = 0; i < program.symbols.size(); ++i) {
        if (std::holds_alternative<gbi::CommandList>(program.symbols[i].contents))
            json["lists"][prefix + program.symbols[i].name] = binary.offsets[i];
    }
    for (const gbi::Alias& alias : program.aliases)
        json["lists"][prefix + alias.name] = binary.offsetOf(alias.target);

    std::map<std::string, std::vector<std::uint32_t>> materials;
    for (const codegen::MaterialRange& range : asset.compiled.materials)
        materials[range.name].push_back(binary.offsetOf(range.from));
    json["materials"] = Json::array();
    for (const auto& [material, offsets] : materials)
        json["materials"].push_back({{"name", material}, {"from", offsets}});
    json["textures"] = texturesAsJson(scene.mesh);
    json["texture_bytes"] = asset.compiled.textureBytes;
    json["cost"] = {{"pixels", pipeline::kQuotedPixels},
                    {"rsp_cycles", std::lround(asset.cost.rsp)},
                    {"rdp_cycles", std::lround(asset.cost.rdp)},
                    {"vertices_loaded", std::lround(asset.cost.verticesLoaded)}};
    json["warnings"] = asset.diagnostics.warnings;
    json["notes"] = asset.diagnostics.notes;
    return toText(json);
}

judge::Drawable manifestIn(const std::string& name, const Files& files) {
    Json json = Json::parse(files.at(name + ".json"));
    // The names in it have been made UTF-8, so only their ends can be trusted.
    return parse(json, [&](const std::string& file) {
        const std::string& contents =
            files.at(name + (file == json["binary"].get<std::string>() ? ".bin" : ".clips.bin"));
        return Bytes(contents.begin(), contents.end());
    });
}

judge::Drawable readManifest(const Path& path) {
    try {
        return parse(Json::parse(readFile(path)),
                     [&](const std::string& name) { return readFile(path.parent_path() / name); });
    } catch (const Json::exception& error) {
        throw Error(path.string(), fmt::format("is not a manifest from n64opt build: {}", error.what()));
    } catch (const Error& error) {
        throw error.in(path.string());
    }
}

}  // namespace n64opt::formats
