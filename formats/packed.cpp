#include "formats/packed.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
// Binding all of a type's members means that one which is added, and not listed here, does not compile.
#define N64OPT_MEMBERS(Type, ...)                   \
    template <class Archive>                        \
    void serialize(Archive& archive, Type& value) { \
        auto& [__VA_ARGS__] = value;                \
        archive(__VA_ARGS__);                       \
    }
#define N64OPT_PLAIN(Type)                                  \
    template <class Archive>                                \
    void serialize(Archive& archive, Type& value) {         \
        static_assert(std::is_trivially_copyable_v<Type>);  \
        archive(cereal::binary_data(&value, sizeof value)); \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace glm {
N64OPT_PLAIN(dmat4)
}

namespace n64opt {

N64OPT_PLAIN(Face)
N64OPT_PLAIN(Joint)
N64OPT_PLAIN(Key)
N64OPT_PLAIN(Light)
N64OPT_PLAIN(LightError)
N64OPT_PLAIN(SkinVertex::Pull)
N64OPT_PLAIN(Swap)
N64OPT_MEMBERS(Bone, name, parent, offset, rest)
N64OPT_MEMBERS(Clip, name, seconds, tracks)
N64OPT_MEMBERS(Diagnostics, warnings, notes)
N64OPT_MEMBERS(Part, name, shape, placement, copies, culledAlone, mover, lightmap)
N64OPT_MEMBERS(Rig, bones, clips, matrices, skin)
N64OPT_MEMBERS(SkinVertex, pulls)
N64OPT_MEMBERS(SourceImage, name, image, format, swapped)
N64OPT_MEMBERS(Track, bone, channel, keys)

template <class Archive>
void serialize(Archive& archive, Image& image) {
    archive(image.width, image.height);
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    archive(cereal::binary_data(image.pixels.data(), image.pixels.size() * sizeof(Rgba)));
}

/// As it is read, it has no texture yet.
template <class Archive>
void serialize(Archive& archive, Material& material) {
    auto& [name, image, texture, wraps, nearest, layer, cutoff, shading, vertexColors, role, decal] =
        material;
    archive(name, image, wraps[0], wraps[1], nearest, layer, cutoff, shading, vertexColors, role, decal);
}

namespace pipeline {

N64OPT_PLAIN(MeshSummary)
N64OPT_PLAIN(MotionSummary)
N64OPT_PLAIN(SceneRate)
N64OPT_MEMBERS(Choice, topic, option, current, result, moreBytes)
N64OPT_MEMBERS(FrameSummary, median, slow, worstCpu, rdpLimits, place)
N64OPT_MEMBERS(SceneBudget, now, limit, waitsForSync, audioShare, loads, memory, choices)
N64OPT_MEMBERS(SceneLoad, name, count, rsp, rdp)
N64OPT_MEMBERS(Share, name, amount)
N64OPT_MEMBERS(Summary, meshes, inGame, bytes, textureBytes, distantBytes, antialiasing, textures, parts,
               materials, drawTimes, motion, frames, light, problems, diagnostics)
N64OPT_MEMBERS(TextureSummary, name, format, width, height, bytes)

}  // namespace pipeline

namespace formats {

N64OPT_MEMBERS(Account, summary, explanation, symbols)

template <class Archive>
void serialize(Archive& archive, Model& model) {
    Scene& scene = model.scene;
    archive(scene.mesh.faces, scene.mesh.materials, scene.mesh.parts, scene.rig, scene.lights,
            scene.sourceToModel, model.diagnostics, model.lookups);
}

void pack(const Model& model, std::ostream& to) {
    cereal::BinaryOutputArchive{to}(model);
}

Model unpackModel(std::istream& from) {
    Model model;
    cereal::BinaryInputArchive{from}(model);
    return model;
}

template <class T>
std::string pack(const T& value) {
    std::ostringstream bytes;
    cereal::BinaryOutputArchive{bytes}(value);
    return std::move(bytes).str();
}

template <class T>
T unpack(std::string bytes) {
    std::istringstream stream(std::move(bytes));
    T value;
    cereal::BinaryInputArchive{stream}(value);
    return value;
}

template std::string pack(const Account&);
template std::string pack(const Files&);
template std::string pack(const Lookups&);
template std::string pack(const pipeline::SceneBudget&);
template Account unpack(std::string);
template Files unpack(std::string);
template Lookups unpack(std::string);
template pipeline::SceneBudget unpack(std::string);

}  // namespace formats
}  // namespace n64opt
