#pragma once

#include <array>
#include <cstdint>

#include "lib/image/image.h"
#include "lib/rdp/commands.h"
#include "lib/rdp/tmem.h"

namespace n64opt::rdp {

/// The RDP's registers and its texture memory.
struct RdpState {
    SetOtherModes modes;
    Combiner combiner;
    SetPrimitiveColor primitive;
    SetPrimitiveDepth primitiveDepth;
    Rgba environment{};
    Rgba fog{};
    Rgba blend{};
    std::uint32_t fill = 0;
    Rgba keyCenter{};
    Rgba keyScale{};
    int k4 = 0;
    int k5 = 0;
    Corners scissor;
    SetColorImage colorImage;
    SetTextureImage textureImage;
    std::uint32_t depthImage = 0;
    std::array<Tile, 8> tiles{};
    Tmem tmem;

    [[nodiscard]] bool high(std::uint32_t bits) const { return (modes.high & bits) != 0; }
    [[nodiscard]] bool low(std::uint32_t bits) const { return (modes.low & bits) != 0; }
    [[nodiscard]] std::uint32_t cycleType() const { return modes.high & high::kCycleMask; }
    [[nodiscard]] bool twoCycle() const { return cycleType() == high::kTwoCycle; }
    /// Fill and copy mode bypass the combiner and the blender.
    [[nodiscard]] bool bypasses() const { return cycleType() >= high::kCopy; }
    [[nodiscard]] bool usesDepth() const { return !bypasses() && low(render::kZ); }

    /// Whether a cycle of the combiner that runs reads `source`.
    [[nodiscard]] bool combines(CombinerInput source) const {
        return !bypasses() && (combiner[1].reads(source) || (twoCycle() && combiner[0].reads(source)));
    }
    /// Whether the pixel takes its texel from the primitive's first tile, or from its second.
    [[nodiscard]] bool readsTexture(int which) const {
        if (bypasses()) return which == 0 && cycleType() == high::kCopy;
        if (!twoCycle())
            return which == 0 && (combines(CombinerInput::Texel0) || combines(CombinerInput::Texel1));
        // The two change places in the second cycle.
        return combiner[which].reads(CombinerInput::Texel0) ||
               combiner[1 - which].reads(CombinerInput::Texel1);
    }
};

}  // namespace n64opt::rdp
