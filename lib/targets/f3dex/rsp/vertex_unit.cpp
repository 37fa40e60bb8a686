#include "lib/targets/f3dex/rsp/vertex_unit.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace n64opt::f3dex {
namespace {

namespace geometry = gbi::geometry;

constexpr unsigned kOcclusionPlaneAt = 168;

double saturate(double value) {
    return std::clamp(value, -32768.0, 32767.0);
}

unsigned sidesBeyond(double x, double y, double limit) {
    return (x <= -limit ? outside::kLeft : 0) | (y <= -limit ? outside::kBottom : 0) |
           (x >= limit ? outside::kRight : 0) | (y >= limit ? outside::kTop : 0);
}

glm::vec3 colorAt(const std::uint8_t* bytes) {
    return {bytes[0], bytes[1], bytes[2]};
}

}  // namespace

glm::dmat4 fixedProduct(const glm::dmat4& outer, const glm::dmat4& inner) {
    glm::dmat4 product = outer * inner;
    for (int i = 0; i < 16; ++i) {
        double& cell = product[i / 4][i % 4];
        cell = std::floor(saturate(cell) * 65536) / 65536;
    }
    return product;
}

void VertexUnit::disableOcclusionPlane() {
    for (const unsigned coefficient : {4, 5, 6, 7, 11})
        lightMemory[kOcclusionPlaneAt + 2 * coefficient] = 0x80;
}

void VertexUnit::combineMatrices() {
    combined = fixedProduct(projection, modelView);
    combinedValid = true;
}

void VertexUnit::transformLights() {
    const glm::mat3 toWorld(modelView);
    const auto toModel = [&](unsigned at) {
        const glm::vec3 direction = gbi::unpackDirection(&lightMemory[at]) * toWorld;
        const float length = glm::length(direction);
        return length > 0 ? direction * (127.5F / 128 / length) : direction;
    };
    for (unsigned i = 0; i < lightCount; ++i)
        lightDirections_[i] = toModel(firstLight() + i * lightBytes() + 8);
    lookAt_ = {toModel(8), toModel(microcode_.isF3dex3() ? 12 : 32)};
    lightDirectionsValid = true;
}

void VertexUnit::light(const gbi::Vertex& vertex, Slot& slot, std::array<int, 2>& texCoords) const {
    const bool packed = microcode_.packsNormals() && mode(geometry::kPackedNormals);
    const glm::vec3 normal =
        packed ? gbi::unpackNormal565(vertex.packedNormal) : gbi::unpackDirection(vertex.shade.data());
    const std::uint8_t* lights = &lightMemory[firstLight()];
    glm::vec3 sum = colorAt(lights + std::size_t{lightCount} * lightBytes());
    for (std::size_t i = 0; i < lightCount; ++i) {
        sum += colorAt(lights + i * lightBytes()) *
               std::clamp(glm::dot(normal, lightDirections_[i]), 0.0F, 1.0F);
    }
    for (int c = 0; c < 3; ++c) {
        const float light = std::min(sum[c], 255.0F);
        slot.screen.color[c] =
            static_cast<std::uint8_t>(packed ? light * static_cast<float>(vertex.shade[c]) / 256 : light);
    }
    if (!mode(geometry::kTextureGen)) return;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        float x = std::clamp(glm::dot(normal, lookAt_[axis]), -1.0F, 1.0F) / 2;
        if (mode(geometry::kTextureGenLinear)) x = 0.5377F * x + 1.8492F * x * x * x;  // Close to an arcsine.
        texCoords[axis] = std::min(static_cast<int>((0.5F + x) * 32768), 32767);
    }
}

Slot VertexUnit::process(const gbi::Vertex& vertex) const {
    Slot slot;
    slot.loaded = true;
    slot.clip = combined[0] * static_cast<double>(vertex.position[0]) +
                combined[1] * static_cast<double>(vertex.position[1]) +
                combined[2] * static_cast<double>(vertex.position[2]) + combined[3];
    for (int i = 0; i < 4; ++i) slot.clip[i] = saturate(slot.clip[i]);

    slot.screen.color = vertex.shade;
    std::array<int, 2> texCoords{vertex.texCoords[0], vertex.texCoords[1]};
    if (mode(geometry::kLighting)) light(vertex, slot, texCoords);
    slot.screen.s = static_cast<float>(texCoords[0] * static_cast<int>(texture.scaleS) >> 16);
    slot.screen.t = static_cast<float>(texCoords[1] * static_cast<int>(texture.scaleT) >> 16);

    project(slot);
    if (mode(geometry::kFog)) {
        const double fog = slot.clip.w > 0 ? slot.clip.z / slot.clip.w * fogScale + fogOffset : 0;
        slot.screen.color[3] = static_cast<std::uint8_t>(std::clamp(fog, 0.0, 255.0));
    }
    return slot;
}

void VertexUnit::project(Slot& slot) const {
    const glm::dvec4& clip = slot.clip;
    slot.outside = sidesBeyond(clip.x, clip.y, clip.w) | sidesBeyond(clip.x, clip.y, clip.w * clipRatio)
                                                             << outside::kGuardShift;
    if (!microcode_.isF3dex3() && clip.z >= clip.w) slot.outside |= outside::kFar;
    if (microcode_.clipsNear ? clip.z <= -clip.w : clip.w <= 0) slot.outside |= outside::kNear;

    // The RSP scales w by perspNorm before it takes the reciprocal, and the product saturates there.
    const double inverseW = 1 / std::max(clip.w, 1.0 / 65536);
    const double limit = perspNorm / 2.0;
    const auto toScreen = [&](int axis, int scale) {
        return saturate(std::clamp(clip[axis] * inverseW, -limit, limit) * scale + viewport[4 + axis]);
    };
    rdp::ScreenVertex& screen = slot.screen;
    screen.x = static_cast<int>(std::floor(toScreen(0, viewport[0]) * magnify));
    screen.y = static_cast<int>(
        std::floor(toScreen(1, microcode_.isF3dex3() ? viewport[1] : -viewport[1]) * magnify));
    screen.z = std::max(toScreen(2, viewport[2]), 0.0) * (microcode_.isF3dex3() ? 1 : 32);
    screen.inverseW = static_cast<float>(inverseW);
    if (microcode_.occlusionPlane && occluded(slot)) slot.outside |= outside::kOccluded;
}

/// Behind a plane in clip space, and inside four edges on the screen.
bool VertexUnit::occluded(const Slot& slot) const {
    const auto c = [&](std::size_t i) {
        return loadBig<std::int16_t>(&lightMemory[kOcclusionPlaneAt + 2 * i]);
    };
    if ((slot.clip.x * c(8) + slot.clip.y * c(9) + slot.clip.z * c(10)) / 65536 < c(11)) return false;
    const double x = static_cast<double>(slot.screen.x) / magnify;
    const double y = static_cast<double>(slot.screen.y) / magnify;
    const auto inside = [&](std::size_t edge, double along, double across) {
        return along * c(edge) / 8192 + across / 2 < c(edge + 4);
    };
    return inside(0, x, -y) && inside(1, y, -x) && inside(2, x, y) && inside(3, y, x);
}

}  // namespace n64opt::f3dex
