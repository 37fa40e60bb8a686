// From the corners of faces to vertices in the console's fixed point.
#pragma once

#include <array>
#include <cstdint>

#include "lib/scene/mesh.h"

namespace n64opt::draw {

/// A vertex as it should be once loaded, and the state that it must be loaded in. It has no padding, so
/// `Numbering` can weld it.
struct Vertex {
    std::array<std::int16_t, 3> position{};  ///< In steps of the mesh's grid.
    std::uint16_t bone = 0;
    std::array<std::int16_t, 2> texCoords{};
    Rgba color{};  ///< Only alpha, if it is `Lit`.
    /// In 8 bits for each axis or, beside a colour, in 5, 6 and 5.
    std::array<std::int8_t, 3> normal{};
    Shading shading = Shading::Lit;
};

[[nodiscard]] Vertex vertexOf(const Corner& corner, const Material& material, const Grid& grid);

/// The s10.5 coordinate of `uv` along an axis of a material's texture, before it is rounded.
[[nodiscard]] float texCoordOf(const Material& material, glm::vec2 uv, int axis);

}  // namespace n64opt::draw
