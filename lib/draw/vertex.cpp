#include "lib/draw/vertex.h"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "lib/base/console.h"
#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"

namespace n64opt::draw {
namespace {

static_assert(std::has_unique_object_representations_v<Vertex>);

/// It stops a step short of the largest, which leaves a target room to make up for its texture scale.
std::int16_t roundTexCoord(float value) {
    return static_cast<std::int16_t>(std::clamp(std::floor(value + 0.5F), -32768.0F, 32766.0F));
}

std::int8_t roundAxis(float value, float scale) {
    const auto limit = static_cast<long>(scale);
    return static_cast<std::int8_t>(std::clamp(std::lrint(value * scale), -limit, limit));
}

std::array<std::int8_t, 3> roundNormal(glm::vec3 unit, Shading shading) {
    // The 5-bit axes are read as twice the 6-bit one, so they get half its scale.
    const glm::vec3 scale = shading == Shading::Lit ? glm::vec3(127) : glm::vec3(15.5F, 31, 15.5F);
    return {roundAxis(unit.x, scale.x), roundAxis(unit.y, scale.y), roundAxis(unit.z, scale.z)};
}

}  // namespace

Vertex vertexOf(const Corner& corner, const Material& material, const Grid& grid) {
    Vertex vertex{.bone = static_cast<std::uint16_t>(corner.bone), .shading = material.shading};
    const glm::vec3 steps = gridSteps(corner.position, grid);
    for (int axis = 0; axis < 3; ++axis)
        vertex.position[axis] = static_cast<std::int16_t>(std::clamp(steps[axis], -32768.0F, 32767.0F));
    if (material.texture) {
        vertex.texCoords = {roundTexCoord(texCoordOf(material, corner.uv, 0)),
                            roundTexCoord(texCoordOf(material, corner.uv, 1))};
    }
    vertex.color = roundColor(corner.color * 255.0F);
    if (material.layer == Layer::Opaque) vertex.color[3] = 255;
    if (material.shading == Shading::Lit) vertex.color = {0, 0, 0, vertex.color[3]};
    if (material.lit()) vertex.normal = roundNormal(corner.normal, material.shading);
    return vertex;
}

float texCoordOf(const Material& material, glm::vec2 uv, int axis) {
    const Texture& texture = *material.texture;
    // The filter puts a texel's own colour at its top left corner, and the source has it at the centre.
    const float offset = material.nearest || texture.mips.size() > 1 ? 0 : 0.5F;
    return (uv[axis] * static_cast<float>(axis == 0 ? texture.width() : texture.height()) - offset) *
           kTexelSteps;
}

}  // namespace n64opt::draw
