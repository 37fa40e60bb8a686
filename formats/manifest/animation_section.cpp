#include "formats/manifest/animation_section.h"

#include "formats/manifest/sections.h"
#include "lib/targets/f3dex/files/clip_files.h"

namespace n64opt::formats {

void addAnimation(Json& manifest, const std::string& name, const pipeline::Asset& asset) {
    manifest["bones"] = asset.scene.rig ? asset.scene.rig->bones.size() : 0;
    manifest["clips"] = Json::array();
    if (!asset.scene.rig || !asset.animation || !asset.compiled.posed) return;
    const pipeline::Animation& animation = *asset.animation;
    const codegen::CompiledPoses& posed = *asset.compiled.posed;
    const gbi::Binary& binary = asset.binary;
    std::size_t offset = 0;
    for (const pipeline::BuiltClip& clip : animation.clips) {
        manifest["clips"].push_back({{"name", clip.name},
                                     {"seconds", rounded(clip.seconds)},
                                     {"offset", offset},
                                     {"bytes", clip.bytes.size()},
                                     {"bytes_as_keys", clip.bytesAsKeys},
                                     {"bytes_as_frames", clip.bytesAsFrames},
                                     {"key_error", rounded(clip.keyError)}});
        offset += clip.bytes.size();
    }
    const Bytes clips = writeClipsBinary(animation);
    const std::size_t rigBytes =
        std::get<Bytes>(asset.compiled.program.symbols[posed.rig.symbol].contents).size();
    Json& json = manifest["animation"] = {
        {"clip_format", kClipFormatNames[asset.scene.mesh.poses->format]},
        {"clips_binary", clips.empty() ? Json() : Json(name + ".clips.bin")},
        {"clips_hash", hashOf(clips, 0, clips.size())},
        {"rig", binary.offsetOf(posed.rig)},
        {"rig_bytes", rigBytes},
        {"rig_hash", hashOf(binary.bytes, binary.offsetOf(posed.rig), rigBytes)},
        {"source_nodes", animation.sourceNodes},
        {"matrices", asset.scene.rig->matrices.size()},
        {"bounds",
         {{"min", triple(asset.scene.boundsInMotion.low)}, {"max", triple(asset.scene.boundsInMotion.high)}}},
        {"skin_error",
         {{"mean", rounded(animation.meanSkinError)}, {"max", rounded(animation.mostSkinError)}}}};
    for (const Bone& bone : asset.scene.rig->bones)
        json["bones"].push_back({{"name", bone.name}, {"parent", bone.parent}});
    for (const codegen::CompiledMesh& level : posed.levels)
        json["entries"].push_back(binary.offsetOf(level.entry));
    if (posed.runtime) json["runtime"] = offsetsAsJson(judge::offsetsOf(*posed.runtime, binary));
}

judge::Drawable::Motion motionFromJson(const Json& manifest, ByteView binary, const ReadBeside& read) {
    const Json& json = manifest.at("animation");
    judge::Drawable::Motion motion{json.at("rig"), json.at("entries"), runtimeIn(json, binary), {}};
    const Bytes clips = json.at("clips_binary").is_null() ? Bytes{} : read(json.at("clips_binary"));
    bool sound = !motion.entries.empty() && json.at("clips_hash") == hashOf(clips, 0, clips.size()) &&
                 json.at("rig_hash") == hashOf(binary, motion.rig, json.at("rig_bytes"));
    auto next = clips.begin();
    for (const Json& clip : manifest.at("clips")) {
        const auto bytes = clip.at("bytes").get<std::ptrdiff_t>();
        sound = sound && bytes >= 8 && bytes <= clips.end() - next;
        if (!sound) break;
        motion.clips.emplace_back(clip.at("name"), Bytes(next, next + bytes));
        next += bytes;
    }
    if (!sound || next != clips.end())
        throw Error("does not match its binaries, which have another rig or other clips; build it again");
    return motion;
}

}  // namespace n64opt::formats
