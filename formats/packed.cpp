#include "formats/packed.h"

#include <nlohmann/json.hpp>

#include "formats/read/files.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& to, const std::optional<T>& value) { to = value ? json(*value) : json(); }
    static void from_json(const json& from, std::optional<T>& value) {
        value = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace n64opt {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostics, warnings, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LightError, atCorners, baked, trianglesAdded)

namespace pipeline {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeshSummary, impostor, triangles, vertices, pixels, rsp, rdp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TextureSummary, name, format, width, height, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Share, name, amount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MotionSummary, bones, clips, clipBytes, bytesAsKeys, bytesAsFrames,
                                   meanSkinError, mostSkinError, posed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameSummary, median, slow, worstCpu, rdpLimits, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Summary, meshes, inGame, bytes, textureBytes, distantBytes, antialiasing,
                                   textures, parts, materials, drawTimes, motion, frames, light, problems,
                                   diagnostics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneRate, rate, slowRate, delay, cpu, rsp, rdp, rcp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Choice, topic, option, current, result, moreBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneLoad, name, count, rsp, rdp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneBudget, now, limit, waitsForSync, audioShare, loads, memory, choices)

}  // namespace pipeline

namespace formats {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Account, summary, explanation, symbols)

// CBOR takes names in any encoding.
Bytes pack(const Account& account) {
    return nlohmann::json::to_cbor(account);
}

Account unpackAccount(ByteView bytes) {
    return nlohmann::json::from_cbor(bytes);
}

Bytes pack(const pipeline::SceneBudget& budget) {
    return nlohmann::json::to_cbor(budget);
}

pipeline::SceneBudget unpackSceneBudget(ByteView bytes) {
    return nlohmann::json::from_cbor(bytes);
}

// Files are large, and a parser would take them a byte at a time.
Bytes pack(const Files& files) {
    Bytes bytes;
    for (const auto& [name, contents] : files) {
        for (const std::string* text : {&name, &contents}) {
            appendBig<std::uint64_t>(bytes, text->size());
            bytes.insert(bytes.end(), text->begin(), text->end());
        }
    }
    return bytes;
}

Files unpackFiles(ByteView bytes) {
    const auto next = [&] {
        const std::string_view text = asText(bytes).substr(8, loadBig<std::uint64_t>(bytes.data()));
        bytes = bytes.subspan(8 + text.size());
        return std::string(text);
    };
    Files files;
    while (!bytes.empty()) {
        std::string& contents = files[next()];
        contents = next();
    }
    return files;
}

}  // namespace formats
}  // namespace n64opt
