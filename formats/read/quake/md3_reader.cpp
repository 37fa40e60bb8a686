#include "formats/read/quake/md3_reader.h"

#include <cstring>
#include <iomanip>
#include <numbers>
#include <sstream>

#include <fmt/core.h>

#include "formats/read/quake/bsp_file.h"
#include "formats/read/quake/shader_look.h"
#include "formats/read/source_builder.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats::quake {
namespace {

using U32 = std::uint32_t;
using Name = std::array<char, 64>;

// The records of the file, which is little-endian.
struct Header {
    U32 magic, version;
    Name name;
    U32 flags, frames, tags, surfaces, skins, framesAt, tagsAt, surfacesAt, end;
};
struct Tag {
    Name name;
    glm::vec3 origin;
    glm::mat3 axes;
};
/// Its offsets are from its own start.
struct Surface {
    U32 magic;
    Name name;
    U32 flags, frames, shaders, vertices, triangles, trianglesAt, shadersAt, uvsAt, verticesAt, end;
};
struct Vertex {
    std::array<std::int16_t, 3> sixtyFourths;
    std::uint8_t fromZenith, around;
};
static_assert(sizeof(Header) == 108 && sizeof(Tag) == 112 && sizeof(Surface) == 108 && sizeof(Vertex) == 8);

/// The engine's own limit is 32.
constexpr U32 kMostSurfaces = 1024;

template <class T>
std::vector<T> recordsAt(ByteView bytes, std::uint64_t offset, std::uint64_t count) {
    if (count == 0) return {};
    if (offset > bytes.size() || count * sizeof(T) > bytes.size() - offset)
        throw Error("is damaged or cut short: it refers to data beyond its end");
    std::vector<T> records(count);
    std::memcpy(static_cast<void*>(records.data()), &bytes[offset], count * sizeof(T));
    return records;
}

std::string textOf(const Name& name) {
    return plainName({name.begin(), std::ranges::find(name, '\0')});
}

/// Without the "_1" that marks a LOD.
std::string withoutLevel(const std::string& name) {
    return name.size() > 2 && name[name.size() - 2] == '_' ? name.substr(0, name.size() - 2) : name;
}

Header headerOf(ByteView bytes) {
    if (!asText(bytes).starts_with("IDP3")) throw Error("is not an MD3 model");
    const Header header = recordsAt<Header>(bytes, 0, 1)[0];
    if (header.version != 15) throw Error(fmt::format("is an MD3 of version {}, not 15", header.version));
    if (header.surfaces > kMostSurfaces)
        throw Error(fmt::format("has more than {} surfaces, which is the limit", kMostSurfaces));
    return header;
}

/// The first, if there is no such frame.
std::uint64_t frameOr0(U32 frame, U32 frames) {
    return frame < frames ? frame : 0;
}

/// The frames in which a player's legs and torso stand, from an animation.cfg. Its lines of numbers give each
/// clip's first frame, in a fixed order, and count the torso's frames although the legs' file lacks them.
std::array<U32, 2> standingFrames(std::string_view text) {
    enum Clip { TorsoGesture = 6, TorsoStand = 11, LegsWalkCrouched = 13, LegsIdle = 22 };
    std::vector<U32> firsts;
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);) {
        if (U32 first = 0; std::istringstream(line) >> first) firsts.push_back(first);
    }
    if (firsts.size() <= LegsIdle) return {};
    return {firsts[LegsIdle] - firsts[LegsWalkCrouched] + firsts[TorsoGesture], firsts[TorsoStand]};
}

glm::dmat4 tagIn(ByteView bytes, std::string_view name, U32 frame) {
    const Header header = headerOf(bytes);
    glm::dmat4 place(1);
    for (const Tag& tag :
         recordsAt<Tag>(bytes, header.tagsAt + frameOr0(frame, header.frames) * header.tags * sizeof(Tag),
                        header.tags)) {
        if (textOf(tag.name) != name) continue;
        // The engine ignores the scale that some exporters leave in a tag.
        for (int axis = 0; axis < 3; ++axis) place[axis] = glm::dvec4(unitOr(tag.axes[axis], place[axis]), 0);
        place[3] = glm::dvec4(tag.origin, 1);
    }
    return place;
}

class Md3Reader {
public:
    Md3Reader(const std::string& name, GameFiles& files)
        : folder_(Path(name).parent_path()),
          files_(files),
          builder_(name),
          library_(files, builder_.diagnostics) {}

    Reading run(ByteView bytes, const std::string& stem) {
        const glm::dmat4 upright = glm::dmat3(withYUp({1, 0, 0}), withYUp({0, 1, 0}), withYUp({0, 0, 1}));
        const std::array<std::string, 3> parts{"lower", "upper", "head"};
        const auto fileOf = [&](const std::string& part) {
            return inFolder(part + stem.substr(withoutLevel(stem).size()) + ".md3");
        };
        if (std::ranges::count(parts, withoutLevel(stem)) == 0 ||
            !std::ranges::all_of(parts, [&](const auto& part) { return files_.has(fileOf(part)); })) {
            add(bytes, withoutLevel(stem), upright, 0);
        } else {
            glm::dmat4 place = upright;
            const auto [legs, torso] = standingFrames(textIn("animation.cfg"));
            for (const std::string& part : parts) {
                const Bytes own = files_.read(fileOf(part));
                const U32 frame = part == "lower" ? legs : part == "upper" ? torso : 0;
                add(own, part, place, frame);
                place *= tagIn(own, part == "lower" ? "tag_torso" : "tag_head", frame);
            }
        }
        if (builder_.source.mesh.faces.empty())
            throw Error("has nothing to draw: no surfaces, or only ones that their shaders hide");
        return {builder_.finish(), builder_.diagnostics, {}};
    }

private:
    [[nodiscard]] std::string inFolder(const std::string& file) const { return (folder_ / file).string(); }

    /// Of a file beside the model, if there is one.
    std::string textIn(const std::string& file) {
        return files_.has(inFolder(file))
                   ? plainName(asText(withoutByteOrderMark(files_.read(inFolder(file)))))
                   : "";
    }

    /// The shader of each surface, from lines of "surface,shader".
    std::map<std::string, std::string> skinOf(const std::string& part) {
        std::map<std::string, std::string> skin;
        std::istringstream lines(textIn(part + "_default.skin"));
        for (std::string line; std::getline(lines, line);) {
            std::ranges::replace(line, ',', ' ');
            std::istringstream words(line);
            std::string surface;
            std::string shader;
            if (words >> std::quoted(surface) >> std::quoted(shader)) skin.try_emplace(surface, shader);
        }
        return skin;
    }

    void add(ByteView bytes, const std::string& part, const glm::dmat4& place, U32 frame) {
        const Header header = headerOf(bytes);
        if (header.frames > 1) builder_.diagnostics.note("only one of its frames is built");
        const std::map<std::string, std::string> skin = skinOf(part);
        std::uint64_t at = header.surfacesAt;
        for (U32 i = 0; i < header.surfaces; ++i) {
            const Surface surface = recordsAt<Surface>(bytes, at, 1)[0];
            const std::string name = withoutLevel(textOf(surface.name));
            const std::string shader = skin.contains(name) ? skin.at(name)
                                       : surface.shaders > 0
                                           ? textOf(recordsAt<Name>(bytes, at + surface.shadersAt, 1)[0])
                                           : "";
            builder_.beginPart({name, -1, place, {}}, 0);
            if (surface.triangles > 0)
                addSurface(bytes.subspan(at), surface, shader, frameOr0(frame, surface.frames));
            at += surface.end;
        }
    }

    /// An image that is not where its name says may be beside the model.
    Shader shaderNamed(std::string name) {
        if (library_.isScripted(name)) return library_.shader(name);
        if (name.empty()) builder_.diagnostics.warn("a surface names no texture, so it is plain white");
        const std::string beside = inFolder(Path(name).filename().string());
        if (!name.empty() && !library_.findImage(name)) {
            if (!library_.findImage(beside))
                throw Error(
                    fmt::format("texture \"{}\" is not among its game's shaders or images, nor beside it; "
                                "--game-dir names the game",
                                name));
            name = beside;
        }
        return library_.shader(name);
    }

    void addSurface(ByteView bytes, const Surface& surface, const std::string& shaderName,
                    std::uint64_t frame) {
        const auto [entry, added] = uses_.try_emplace(shaderName);
        auto& [shader, look, material] = entry->second;
        std::vector<Material>& materials = builder_.source.mesh.materials;
        if (added) {
            shader = shaderNamed(shaderName);
            if (!shader.sky) look = lookOf(shader, shaderName, library_);
            material = static_cast<U32>(materials.size());
        }
        if (!look) return;
        if (added) {
            Material& own = materials.emplace_back(look->material);
            own.vertexColors = false;
            // A reflection is flattened to one colour, which shows no shape unless it is lit.
            const bool reflects =
                std::ranges::count(shader.stages, Stage::Mapping::Environment, &Stage::mapping) > 0;
            if (look->light != Look::Light::None || reflects) own.shading = Shading::Lit;
        }
        checkTriangleCount(surface.triangles);
        Primitive primitive{
            {}, recordsAt<Indices>(bytes, surface.trianglesAt, surface.triangles), material, shader.twoSided};
        for (Indices& triangle : primitive.triangles) {
            if (!shader.insideOut) std::swap(triangle[1], triangle[2]);
        }
        const std::vector<glm::vec2> uvs = recordsAt<glm::vec2>(bytes, surface.uvsAt, surface.vertices);
        for (const Vertex& vertex : recordsAt<Vertex>(
                 bytes, surface.verticesAt + frame * surface.vertices * sizeof(Vertex), surface.vertices)) {
            const glm::vec2 angles =
                glm::vec2(vertex.fromZenith, vertex.around) * (std::numbers::pi_v<float> / 128);
            primitive.vertices.push_back(
                {glm::vec3(vertex.sixtyFourths[0], vertex.sixtyFourths[1], vertex.sixtyFourths[2]) / 64.0F,
                 {std::cos(angles.y) * std::sin(angles.x), std::sin(angles.y) * std::sin(angles.x),
                  std::cos(angles.x)},
                 look->uvTransform * glm::vec3(uvs[primitive.vertices.size()], 1),
                 look->color});
        }
        builder_.add(primitive);
    }

    Path folder_;
    GameFiles& files_;
    SourceBuilder builder_;
    ShaderLibrary library_;
    std::map<std::string, std::tuple<Shader, std::optional<Look>, U32>> uses_;
};

}  // namespace

Reading readMd3(ByteView bytes, const std::string& name, GameFiles& files) {
    return Md3Reader(name, files).run(bytes, Path(name).stem().string());
}

}  // namespace n64opt::formats::quake
