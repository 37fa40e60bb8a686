#include <functional>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "formats/json.h"
#include "formats/manifest/manifest.h"
#include "lib/base/error.h"
#include "lib/targets/registry.h"
#include "lib/targets/target.h"

namespace n64opt::formats {
namespace {

using namespace targets;

/// Gives the bytes of a file that a manifest names.
using ReadBeside = std::function<Bytes(const std::string& name)>;

RuntimeOffsets offsetsIn(const Json& json) {
    return {json.at("table"), json.at("calls")};
}

std::optional<RuntimeOffsets> runtimeIn(const Json& json) {
    return json.contains("runtime") ? std::optional(offsetsIn(json.at("runtime"))) : std::nullopt;
}

void readLods(const Json& json, StoredArtifact& stored) {
    for (const Json& lod : json.at("lods")) {
        const Json pixels = lod.value("max_pixels", Json());
        stored.contents.lods.push_back({.triangles = lod.value("triangles", std::size_t{0}),
                                        .maxPixels = pixels.is_null() ? 0 : pixels.get<double>(),
                                        .impostor = lod.contains("impostor")});
        stored.layout.entries.push_back(lod.at("entry"));
    }
    if (stored.contents.lods.empty()) throw Error("lists no LOD");
    stored.layout.runtime = runtimeIn(json);
}

void readLevel(const Json& json, StoredArtifact& stored) {
    stored.layout.level = LevelLayout{.runtime = offsetsIn(json), .tableHash = json.at("table_hash")};
    Contents::Level level{.nearPlane = json.at("near"), .viewpoints = {}};
    for (const Json& viewpoint : json.at("viewpoints"))
        level.viewpoints.push_back({pointIn(viewpoint.at("eye")), viewpoint.at("angle")});
    if (level.viewpoints.empty() || !(level.nearPlane > 0))
        throw Error("lists no viewpoint, or no near plane");
    stored.contents.level = std::move(level);
}

/// The runtime trusts the clips, so they must be as they were built.
void readMotion(const Json& manifest, const ReadBeside& read, StoredArtifact& stored) {
    const Json& json = manifest.at("animation");
    stored.layout.motion = MotionLayout{.rig = json.at("rig"),
                                        .rigBytes = json.at("rig_bytes"),
                                        .rigHash = json.at("rig_hash"),
                                        .entries = json.at("entries"),
                                        .runtime = runtimeIn(json)};
    const auto require = [](bool sound) {
        if (!sound)
            throw Error("does not match its binaries, which have another rig or other clips; build it again");
    };
    const Bytes clips = json.at("clips_binary").is_null() ? Bytes{} : read(json.at("clips_binary"));
    require(!stored.layout.motion->entries.empty() && json.at("clips_hash") == hashOf(clips));

    constexpr std::ptrdiff_t kLeastClipBytes = 8;  // Its header.
    auto next = clips.begin();
    for (const Json& clip : manifest.at("clips")) {
        const auto bytes = clip.at("bytes").get<std::ptrdiff_t>();
        require(bytes >= kLeastClipBytes && bytes <= clips.end() - next);
        stored.contents.clips.push_back(clip.at("name"));
        stored.clips.emplace_back(next, next + bytes);
        next += bytes;
    }
    require(next == clips.end());
}

void readOffsets(const Json& json, Layout& layout) {
    layout.segment = json.value("segment", layout.segment);
    layout.commands = json.value("commands", CommandRuns{});
    for (const Json& data : json.value("swapped", Json::array()))
        layout.swapped.push_back(
            {data.at("symbol"), data.at("address"), data.at("offset"), data.at("bytes")});
    for (const auto& [name, offset] : json.at("lists").items()) layout.lists.push_back({name, offset});
    for (const Json& material : json.at("materials")) {
        for (const Json& offset : material.at("from"))
            layout.materials.push_back({material.at("name"), offset});
    }
}

std::unique_ptr<Artifact> parse(const Json& json, const ReadBeside& read) {
    if (json.at("format") != kManifestFormat)
        throw Error(fmt::format("is a manifest of format {}, and this version reads {}",
                                json.at("format").dump(), kManifestFormat));
    const std::shared_ptr<const Target> target = makeTarget(json.at("microcode").get<std::string>());
    StoredArtifact stored;
    stored.binary = read(json.at("binary"));
    if (json.at("bytes") != stored.binary.size())
        throw Error("does not match its binary, which has another size; build it again");
    stored.contents.sourceToModel =
        glm::make_mat4(json.at("source_to_model").get<std::array<double, 16>>().data());
    stored.contents.bounds = {pointIn(json.at("bounds").at("min")), pointIn(json.at("bounds").at("max"))};
    readLods(json, stored);
    if (json.contains("animation")) readMotion(json, read, stored);
    if (json.contains("level")) readLevel(json.at("level"), stored);
    readOffsets(json, stored.layout);
    return target->load(std::move(stored));
}

}  // namespace

std::unique_ptr<Artifact> manifestIn(const std::string& name, const Files& files) {
    const Json json = Json::parse(files.at(name + ".json"));
    // The names in it have been made UTF-8, so only their ends can be trusted.
    return parse(json, [&](const std::string& file) {
        const std::string& contents =
            files.at(name + (file == json.at("binary").get<std::string>() ? ".bin" : ".clips.bin"));
        return Bytes(contents.begin(), contents.end());
    });
}

std::unique_ptr<Artifact> readManifest(const Path& path) {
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
