#include "formats/packed.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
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
N64OPT_PLAIN(vec3)
}  // namespace glm

namespace n64opt {

N64OPT_PLAIN(CellTree::Node)
N64OPT_PLAIN(DrawPlan)
N64OPT_PLAIN(Face)
N64OPT_PLAIN(Grid)
N64OPT_PLAIN(Joint)
N64OPT_PLAIN(Key)
N64OPT_PLAIN(Light)
N64OPT_PLAIN(LightError)
N64OPT_PLAIN(SkinVertex::Pull)
N64OPT_PLAIN(Swap)
N64OPT_PLAIN(Viewpoint)

N64OPT_MEMBERS(Bone, name, parent, offset, rest)
N64OPT_MEMBERS(CellTree, nodes, root, cellCount)
N64OPT_MEMBERS(Clip, name, seconds, tracks)
N64OPT_MEMBERS(Diagnostics, warnings, notes)
N64OPT_MEMBERS(Entity, keys, className, origin, angle, mover, spawn)
N64OPT_MEMBERS(MapData, light, solid, clusters, reachable)
N64OPT_MEMBERS(MapSource, metre, viewpoints, entities, sky, data)
N64OPT_MEMBERS(Material, name, image, texture, wraps, nearest, layer, cutoff, shading, vertexColors, role,
               decal)
N64OPT_MEMBERS(Mesh, faces, materials, parts, grid, plan, poses)
N64OPT_MEMBERS(Poses, format, moves)
N64OPT_MEMBERS(Source, mesh, rig, lights, sourceToModel, map)
N64OPT_MEMBERS(Texture, name, format, mips, palette, swapped)
N64OPT_MEMBERS(VisibleSets, tree, sets)
N64OPT_MEMBERS(Part, name, shape, placement, copies, culledAlone, mover, lightmap)
N64OPT_MEMBERS(Rig, bones, clips, matrices, skin)
N64OPT_MEMBERS(SkinVertex, pulls)
N64OPT_MEMBERS(SourceImage, name, image, format, swapped)
N64OPT_MEMBERS(Track, bone, channel, keys)

template <class Archive>
void serialize(Archive& archive, Image& image) {
    auto& [width, height, pixels] = image;
    archive(width, height);
    pixels.resize(static_cast<std::size_t>(width) * height);
    archive(cereal::binary_data(pixels.data(), pixels.size() * sizeof(Rgba)));
}

namespace budget {

N64OPT_PLAIN(MeshSummary)
N64OPT_PLAIN(MotionSummary)
N64OPT_PLAIN(ScenarioRate)
N64OPT_MEMBERS(PricedChoice, topic, option, current, result, moreBytes)
N64OPT_MEMBERS(FrameSummary, median, slow, worstCpu, rdpLimits, place)
N64OPT_MEMBERS(ScenarioBudget, now, limit, waitsForSync, audioShare, loads, memory, choices)
N64OPT_MEMBERS(ScenarioLoad, name, count, rsp, rdp)
N64OPT_MEMBERS(Share, name, amount)
N64OPT_MEMBERS(Summary, meshes, inGame, bytes, textureBytes, lodBytes, antialiasing, textures, parts,
               materials, drawTimes, motion, frames, light, problems, diagnostics)
N64OPT_MEMBERS(TextureSummary, name, format, width, height, bytes)

}  // namespace budget

namespace formats {

N64OPT_MEMBERS(BuildRecord, summary, explanation, symbols)

N64OPT_MEMBERS(Reading, source, diagnostics, lookups)

void pack(const Reading& model, std::ostream& to) {
    cereal::BinaryOutputArchive{to}(model);
}

Reading unpackModel(std::istream& from) {
    Reading model;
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

template std::string pack(const BuildRecord&);
template std::string pack(const Files&);
template std::string pack(const Lookups&);
template std::string pack(const budget::ScenarioBudget&);
template BuildRecord unpack(std::string);
template Files unpack(std::string);
template Lookups unpack(std::string);
template budget::ScenarioBudget unpack(std::string);

}  // namespace formats
}  // namespace n64opt
