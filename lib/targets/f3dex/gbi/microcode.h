#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace n64opt::gbi {

/// Microcodes of one family share their binary encodings.
enum class Family : std::uint8_t { F3dex2, F3dex3 };

/// What the LOD branch compares.
enum class DepthTest : std::uint8_t { ScreenZ, ClipW };

/// What a display list's author, and its reader, must know about a microcode.
struct Microcode {
    std::string_view name;
    Family family;
    unsigned vertexSlots;
    DepthTest branch;
    bool clipsNear;  ///< Otherwise triangles are cut at the camera plane.
    bool occlusionPlane;

    [[nodiscard]] constexpr bool isF3dex3() const { return family == Family::F3dex3; }
    /// Whether a vertex can have a colour and a normal at once.
    [[nodiscard]] constexpr bool packsNormals() const { return isF3dex3(); }
    [[nodiscard]] constexpr int maxScreenZ() const { return isF3dex3() ? 0x7FFF : 0x3FF; }
};

inline constexpr unsigned kMostVertexSlots = 56;

inline constexpr std::array kMicrocodes{
    Microcode{"f3dex2", Family::F3dex2, 32, DepthTest::ScreenZ, true, false},
    Microcode{"f3dzex2", Family::F3dex2, 32, DepthTest::ClipW, false, false},
    Microcode{"f3dex3", Family::F3dex3, 56, DepthTest::ScreenZ, false, true},
    Microcode{"f3dex3-noc", Family::F3dex3, 56, DepthTest::ScreenZ, false, false},
    Microcode{"f3dex3-brw", Family::F3dex3, 56, DepthTest::ClipW, false, true},
    Microcode{"f3dex3-brw-noc", Family::F3dex3, 56, DepthTest::ClipW, false, false},
};

inline constexpr const Microcode& kF3dex2 = kMicrocodes[0];

[[nodiscard]] constexpr const Microcode* findMicrocode(std::string_view name) {
    for (const Microcode& microcode : kMicrocodes) {
        if (microcode.name == name) return &microcode;
    }
    return nullptr;
}

}  // namespace n64opt::gbi
