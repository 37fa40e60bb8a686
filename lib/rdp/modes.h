// The bits of the RDP's other modes, and the RDP's small enumerations.
#pragma once

#include <array>
#include <cstdint>

#include "lib/base/console.h"

namespace n64opt::rdp {

/// The upper word of the other modes.
namespace high {
inline constexpr std::uint32_t kAlphaDitherOff = 3U << 4U;
inline constexpr std::uint32_t kColorDitherOff = 3U << 6U;
inline constexpr std::uint32_t kChromaKey = 1U << 8U;
inline constexpr std::uint32_t kFilterTexels = 6U << 9U;  // as opposed to converting them from YUV
inline constexpr std::uint32_t kAverage = 1U << 12U;
inline constexpr std::uint32_t kBilinear = 2U << 12U;
inline constexpr std::uint32_t kPaletteIa16 = 1U << 14U;
inline constexpr std::uint32_t kPalette = 2U << 14U;
inline constexpr std::uint32_t kMipmaps = 1U << 16U;
inline constexpr std::uint32_t kSharpen = 1U << 17U;
inline constexpr std::uint32_t kDetail = 2U << 17U;
inline constexpr std::uint32_t kPerspective = 1U << 19U;
inline constexpr std::uint32_t kTwoCycle = 1U << 20U;
inline constexpr std::uint32_t kCopy = 2U << 20U;
inline constexpr std::uint32_t kFill = 3U << 20U;
inline constexpr std::uint32_t kCycleMask = 3U << 20U;
inline constexpr std::uint32_t kOnePrimitive = 1U << 23U;
}  // namespace high

/// The lower word: alpha compare, depth source and the render mode.
namespace low {
inline constexpr std::uint32_t kAlphaCompare = 0x1;
inline constexpr std::uint32_t kAlphaNoise = 0x2;
inline constexpr std::uint32_t kPrimitiveDepth = 0x4;
inline constexpr std::uint32_t kAntialias = 0x8;
inline constexpr std::uint32_t kDepthCompare = 0x10;
inline constexpr std::uint32_t kDepthUpdate = 0x20;
inline constexpr std::uint32_t kImageRead = 0x40;
inline constexpr std::uint32_t kColorOnCoverage = 0x80;
inline constexpr std::uint32_t kCoverageWrap = 0x100;
inline constexpr std::uint32_t kCoverageFull = 0x200;
inline constexpr std::uint32_t kCoverageSave = 0x300;
inline constexpr std::uint32_t kDepthInterpenetrate = 0x400;
inline constexpr std::uint32_t kDepthTranslucent = 0x800;
inline constexpr std::uint32_t kDepthDecal = 0xC00;
inline constexpr std::uint32_t kCoverageTimesAlpha = 0x1000;
inline constexpr std::uint32_t kCoverageAsAlpha = 0x2000;
inline constexpr std::uint32_t kForceBlend = 0x4000;
}  // namespace low

/// One cycle of the blender computes (p * a + m * b) / (a + b).
struct Blender {
    enum Color : std::uint8_t { Input, Memory, BlendColor, FogColor };
    enum FirstWeight : std::uint8_t { InputAlpha, FogAlpha, ShadeAlpha, NoAlpha };
    enum SecondWeight : std::uint8_t { OneMinusFirst, MemoryCoverage, One, Zero };
    Color p;
    FirstWeight a;
    Color m;
    SecondWeight b;

    [[nodiscard]] constexpr std::uint32_t bits(unsigned cycle) const {
        return (unsigned{p} << 14U | unsigned{a} << 10U | unsigned{m} << 6U | unsigned{b} << 2U)
               << (16 - 2 * cycle);
    }
    [[nodiscard]] constexpr std::uint32_t bothCycles() const { return bits(0) | bits(1); }
    [[nodiscard]] static constexpr Blender of(std::uint32_t lowWord, unsigned cycle) {
        const std::uint32_t w = lowWord >> (18 - 2 * cycle);
        return {static_cast<Color>(w >> 12U & 3U), static_cast<FirstWeight>(w >> 8U & 3U),
                static_cast<Color>(w >> 4U & 3U), static_cast<SecondWeight>(w & 3U)};
    }
    constexpr bool operator==(const Blender&) const = default;
};

inline constexpr Blender kBlendPass{Blender::Input, Blender::NoAlpha, Blender::Input, Blender::One};
inline constexpr Blender kBlendEdges{Blender::Input, Blender::InputAlpha, Blender::Memory,
                                     Blender::MemoryCoverage};
inline constexpr Blender kBlendAlpha{Blender::Input, Blender::InputAlpha, Blender::Memory,
                                     Blender::OneMinusFirst};
inline constexpr Blender kBlendFog{Blender::FogColor, Blender::ShadeAlpha, Blender::Input,
                                   Blender::OneMinusFirst};

/// A render mode as the SDK names it: `G_RM_` and the name, with `2` added for the second cycle.
struct RenderMode {
    const char* name;
    std::uint32_t flags;
    Blender blender;

    [[nodiscard]] constexpr std::uint32_t oneCycle() const { return flags | blender.bothCycles(); }
    [[nodiscard]] constexpr std::uint32_t after(Blender first) const {
        return flags | first.bits(0) | blender.bits(1);
    }
};

namespace render {
inline constexpr std::uint32_t kZ = low::kDepthCompare | low::kDepthUpdate;
inline constexpr std::uint32_t kSmoothed = low::kAntialias | low::kCoverageAsAlpha;
inline constexpr std::uint32_t kSeeThrough = low::kImageRead | low::kForceBlend;

inline constexpr RenderMode kOpaque{"AA_ZB_OPA_SURF", kZ | kSmoothed | low::kImageRead, kBlendEdges};
inline constexpr RenderMode kOpaqueReduced{"RA_ZB_OPA_SURF", kZ | kSmoothed, kBlendEdges};
inline constexpr RenderMode kOpaqueJagged{"ZB_OPA_SURF", kZ | low::kCoverageFull | low::kCoverageAsAlpha,
                                          kBlendEdges};
inline constexpr RenderMode kCutout{"AA_ZB_TEX_EDGE", kOpaque.flags | low::kCoverageTimesAlpha, kBlendEdges};
inline constexpr RenderMode kTranslucent{"AA_ZB_XLU_SURF",
                                         kSeeThrough | low::kDepthCompare | low::kDepthTranslucent |
                                             low::kAntialias | low::kCoverageWrap | low::kColorOnCoverage,
                                         kBlendAlpha};
inline constexpr RenderMode kTranslucentJagged{
    "ZB_XLU_SURF", kSeeThrough | low::kDepthCompare | low::kDepthTranslucent | low::kCoverageFull,
    kBlendAlpha};
inline constexpr RenderMode kDecal{"AA_ZB_XLU_DECAL", kTranslucent.flags | low::kDepthDecal, kBlendAlpha};
/// Writes Z, and puts back the colour that it read. The SDK has no name for it.
inline constexpr RenderMode kDepthOnly{"",
                                       kZ | kSeeThrough | low::kCoverageSave,
                                       {Blender::Input, Blender::NoAlpha, Blender::Memory, Blender::One}};
inline constexpr RenderMode kFlat{"OPA_SURF", low::kForceBlend, kBlendPass};

inline constexpr std::array kNamed{kOpaque,      kOpaqueReduced,     kOpaqueJagged, kCutout,
                                   kTranslucent, kTranslucentJagged, kDecal,        kFlat};
}  // namespace render

enum class ImageFormat : std::uint8_t { Rgba, Yuv, Indexed, IntensityAlpha, Intensity };
enum class TexelSize : std::uint8_t { Bits4, Bits8, Bits16, Bits32 };

[[nodiscard]] constexpr unsigned bitsOf(TexelSize size) {
    return 4U << static_cast<unsigned>(size);
}

inline constexpr unsigned kTileMirror = 1;
inline constexpr unsigned kTileClamp = 2;

/// LoadBlock adds this to a 1.11 row counter for each 8-byte word.
[[nodiscard]] constexpr unsigned blockRowStep(unsigned wordsPerRow) {
    return (2048 + wordsPerRow - 1) / wordsPerRow;
}

/// Whether the rounding in `blockRowStep` leaves every word of the image in its own row.
[[nodiscard]] constexpr bool blockLoadIsExact(unsigned wordsPerRow, unsigned words) {
    for (unsigned word = 0; word < words; ++word) {
        if (word * blockRowStep(wordsPerRow) / 2048 != word / wordsPerRow) return false;
    }
    return true;
}

}  // namespace n64opt::rdp
