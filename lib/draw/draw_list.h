// Faces as the work that draws them: state, matrices, vertex loads and triangles.
//
// Every microcode transforms vertices into a buffer of slots, and draws triangles from the slots. A
// `DrawList` says that much, and leaves it to a target to spell the commands.
#pragma once

#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "lib/draw/target_traits.h"
#include "lib/draw/vertex.h"
#include "lib/scene/indexing.h"

namespace n64opt::draw {

/// The state of the triangles that follow.
struct UseState {
    std::uint32_t material = 0;
    bool twoSided = false;
    bool flat = false;
    std::optional<std::uint32_t> faceColor;  ///< As RGBA32, if the material reads one.
};

/// The vertices that follow are loaded under this one of the rig's matrices.
struct UseMatrix {
    std::uint32_t bone = 0;
};

struct LoadVertices {
    std::uint32_t first = 0;  ///< Of `DrawList::vertices`.
    std::uint32_t count = 0;
    std::uint32_t slot = 0;
};

// These two change a vertex that is loaded, which costs less than loading another.
struct ChangeTexCoords {
    std::uint32_t slot = 0;
    std::array<std::int16_t, 2> texCoords{};
};

struct ChangeColor {
    std::uint32_t slot = 0;
    Rgba color{};
};

struct DrawTriangle {
    Indices slots{};
};

using Step = std::variant<UseState, UseMatrix, LoadVertices, ChangeTexCoords, ChangeColor, DrawTriangle>;

struct DrawList {
    std::vector<Step> steps;
    std::vector<Vertex> vertices;  ///< In the order that they are loaded.
};

/// What a target says of one material.
struct MaterialTraits {
    /// Materials are drawn by rank. Those of one rank need the same state, and are drawn together.
    std::uint32_t rank = 0;
    /// Materials can share a load only if they have the same.
    std::uint32_t loadState = 0;
    /// If it reads a colour for each face: the channels that it takes to be full, whatever the face has.
    std::optional<std::uint32_t> faceColorMask;
};

[[nodiscard]] inline std::uint32_t colorOf(const Face& face) {
    return toRgba32(roundColor(face.corners[0].color * 255.0F));
}

/// The faces must be of one layer. They are sorted by material, and by load where the mesh's plan says so.
[[nodiscard]] DrawList drawListOf(const Mesh& mesh, std::vector<std::uint32_t> faces,
                                  std::span<const MaterialTraits> materials, const TargetTraits& target);

}  // namespace n64opt::draw
