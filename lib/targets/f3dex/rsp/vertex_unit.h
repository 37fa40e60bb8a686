// The RSP's transform and lighting: from a `Vtx` to what a vertex slot holds.
#pragma once

#include <array>
#include <cstdint>

#include <glm/mat4x4.hpp>

#include "lib/rdp/primitive.h"
#include "lib/targets/f3dex/gbi/commands.h"
#include "lib/targets/f3dex/gbi/records.h"

namespace n64opt::f3dex {

/// The planes that a vertex lies beyond.
namespace outside {
inline constexpr unsigned kLeft = 1, kBottom = 2, kRight = 4, kTop = 8, kFar = 16, kNear = 32;
inline constexpr unsigned kFrustum = 63;
/// The same four sides, at the edge of the guard band.
inline constexpr unsigned kGuardShift = 6;
inline constexpr unsigned kNeedsClipping = 15U << kGuardShift | kFar | kNear;
inline constexpr unsigned kOccluded = 1U << 10U;
}  // namespace outside

struct Slot {
    glm::dvec4 clip{};
    rdp::ScreenVertex screen;
    unsigned outside = 0;
    bool loaded = false;
};

class VertexUnit {
public:
    explicit VertexUnit(const gbi::Microcode& microcode) : microcode_(microcode) {}

    std::uint32_t geometryMode = 0;
    gbi::SetTexture texture{.scaleS = 0, .scaleT = 0};
    glm::dmat4 modelView{0};
    glm::dmat4 projection{0};
    glm::dmat4 combined{0};
    bool combinedValid = true;
    bool lightDirectionsValid = true;
    std::array<std::int16_t, 8> viewport{};  ///< Scale, then offset: x and y in quarter pixels, z.
    int magnify = 1;
    unsigned perspNorm = 0xFFFF;
    int clipRatio = 2;
    std::int16_t fogScale = 0;
    std::int16_t fogOffset = 0;
    unsigned lightCount = 0;
    /// The microcode's own table of look-at directions, lights and, in F3DEX3, the occlusion plane.
    std::array<std::uint8_t, 240> lightMemory{};

    [[nodiscard]] bool mode(std::uint32_t bits) const { return (geometryMode & bits) != 0; }
    [[nodiscard]] unsigned lightBytes() const { return microcode_.isF3dex3() ? 16 : 24; }
    [[nodiscard]] unsigned firstLight() const { return microcode_.isF3dex3() ? 16 : 48; }
    void disableOcclusionPlane();

    void combineMatrices();
    /// Brings the lights into the model's space, where the RSP meets the normals.
    void transformLights();

    [[nodiscard]] Slot process(const gbi::Vertex& vertex) const;
    /// Fills in a slot's screen position and flags from its clip position.
    void project(Slot& slot) const;

private:
    void light(const gbi::Vertex& vertex, Slot& slot, std::array<int, 2>& texCoords) const;
    [[nodiscard]] bool occluded(const Slot& slot) const;

    const gbi::Microcode& microcode_;
    std::array<glm::vec3, 10> lightDirections_{};
    std::array<glm::vec3, 2> lookAt_{};
};

/// The product of two matrices, rounded to s15.16.
[[nodiscard]] glm::dmat4 fixedProduct(const glm::dmat4& outer, const glm::dmat4& inner);

}  // namespace n64opt::f3dex
