// The RDP's commands as typed values.
#pragma once

#include <cstdint>

#include "lib/rdp/fields.h"
#include "lib/rdp/modes.h"

namespace n64opt::rdp {

/// A command with no arguments.
template <std::uint8_t Opcode>
struct Bare {
    static constexpr std::uint8_t kOpcode = Opcode;
    constexpr void describe(auto& f) {
        switch (Opcode) {
            case 0x00: return f.macro("gsDPNoOp");
            case 0xE6: return f.macro("gsDPLoadSync");
            case 0xE7: return f.macro("gsDPPipeSync");
            case 0xE8: return f.macro("gsDPTileSync");
            default: return f.macro("gsDPFullSync");
        }
    }
};
using RdpNoOp = Bare<0x00>;
using LoadSync = Bare<0xE6>;
using PipeSync = Bare<0xE7>;
using TileSync = Bare<0xE8>;
using FullSync = Bare<0xE9>;

// ---- RDP state ----

struct SetOtherModes {
    static constexpr std::uint8_t kOpcode = 0xEF;
    U32 high = 0;
    U32 low = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetOtherMode");
        f(high, {32, 24, Style::HighModes});
        f(low, {0, 32, Style::LowModes});
    }
};

struct SetCombiner {
    static constexpr std::uint8_t kOpcode = 0xFC;
    Combiner combiner;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetCombineLERP");
        f(combiner);
    }
};

constexpr void describeColor(auto& f, U32& rgba) {
    U32 whole = 0;
    for (const unsigned low : {24U, 16U, 8U, 0U}) {
        U32 channel = rgba >> low & 0xFFU;
        f(channel, {low, 8});
        whole |= channel << low;
    }
    rgba = whole;
}

template <std::uint8_t Opcode>
struct SetColor {
    static constexpr std::uint8_t kOpcode = Opcode;
    U32 rgba = 0;
    constexpr void describe(auto& f) {
        f.macro(Opcode == 0xF8   ? "gsDPSetFogColor"
                : Opcode == 0xF9 ? "gsDPSetBlendColor"
                                 : "gsDPSetEnvColor");
        describeColor(f, rgba);
    }
};
using SetFogColor = SetColor<0xF8>;
using SetBlendColor = SetColor<0xF9>;
using SetEnvironmentColor = SetColor<0xFB>;

struct SetPrimitiveColor {
    static constexpr std::uint8_t kOpcode = 0xFA;
    U32 rgba = 0;
    U32 minMip = 0;
    U32 lodFraction = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetPrimColor");
        f(minMip, {40, 8});
        f(lodFraction, {32, 8});
        describeColor(f, rgba);
    }
};

struct SetFillColor {
    static constexpr std::uint8_t kOpcode = 0xF7;
    U32 value = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetFillColor");
        f(value, {0, 32, Style::Hex});
    }
};

struct SetPrimitiveDepth {
    static constexpr std::uint8_t kOpcode = 0xEE;
    U32 depth = 0;
    U32 slope = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetPrimDepth");
        f(depth, {16, 16});
        f(slope, {0, 16});
    }
};

/// Corners of a rectangle, on screen or in a texture, in quarters of a pixel or texel.
struct Corners {
    U32 left = 0;
    U32 top = 0;
    U32 right = 0;
    U32 bottom = 0;
    constexpr void describe(auto& f) {
        f(left, {44, 12});
        f(top, {32, 12});
        f(right, {12, 12});
        f(bottom, {0, 12});
    }
    constexpr bool operator==(const Corners&) const = default;
};

struct SetScissor {
    static constexpr std::uint8_t kOpcode = 0xED;
    Corners corners;
    U32 interlace = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetScissorFrac");
        f(interlace, {24, 2});
        corners.describe(f);
    }
};

template <std::uint8_t Opcode>
struct SetImage {
    static constexpr std::uint8_t kOpcode = Opcode;
    ImageFormat format = ImageFormat::Rgba;
    TexelSize size = TexelSize::Bits16;
    U32 width = 1;
    Address address;
    constexpr void describe(auto& f) {
        f.macro(Opcode == 0xFD ? "gsDPSetTextureImage" : "gsDPSetColorImage");
        f(format, {53, 3, Style::Format});
        f(size, {51, 2, Style::Size});
        f(width, lessOneAt(32, 12));
        f(address);
    }
};
using SetTextureImage = SetImage<0xFD>;
using SetColorImage = SetImage<0xFF>;

struct SetDepthImage {
    static constexpr std::uint8_t kOpcode = 0xFE;
    Address address;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetDepthImage");
        f(address);
    }
};

// ---- Textures ----

struct TileAxis {
    U32 wrap = 0;  ///< `kTileMirror` and `kTileClamp`.
    U32 mask = 0;  ///< The axis repeats every 2^mask texels. Zero clamps.
    U32 shift = 0;
    constexpr void describe(auto& f, unsigned low) {
        f(wrap, {low + 8, 2, Style::Wrap});
        f(mask, {low + 4, 4});
        f(shift, {low, 4});
    }
    constexpr bool operator==(const TileAxis&) const = default;
};

struct SetTile {
    static constexpr std::uint8_t kOpcode = 0xF5;
    ImageFormat format = ImageFormat::Rgba;
    TexelSize size = TexelSize::Bits16;
    U32 rowWords = 0;
    U32 tmemWord = 0;
    U32 tile = 0;
    U32 palette = 0;
    TileAxis s{};
    TileAxis t{};
    constexpr void describe(auto& f) {
        f.macro("gsDPSetTile");
        f(format, {53, 3, Style::Format});
        f(size, {51, 2, Style::Size});
        f(rowWords, {41, 9});
        f(tmemWord, {32, 9});
        f(tile, {24, 3});
        f(palette, {20, 4});
        t.describe(f, 10);
        s.describe(f, 0);
    }
    constexpr bool operator==(const SetTile&) const = default;
};

template <std::uint8_t Opcode>
struct TileRegion {
    static constexpr std::uint8_t kOpcode = Opcode;
    U32 tile = 0;
    Corners corners;
    constexpr void describe(auto& f) {
        f.macro(Opcode == 0xF2 ? "gsDPSetTileSize" : Opcode == 0xF3 ? "gsDPLoadBlock" : "gsDPLoadTile");
        f(tile, {24, 3});
        corners.describe(f);
    }
    constexpr bool operator==(const TileRegion&) const = default;
};
using SetTileSize = TileRegion<0xF2>;
/// Its corners are whole texels, and `bottom` is the row step (`blockRowStep`).
using LoadBlock = TileRegion<0xF3>;
using LoadTile = TileRegion<0xF4>;

struct LoadPalette {
    static constexpr std::uint8_t kOpcode = 0xF0;
    U32 tile = 0;
    U32 last = 0;
    U32 first = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPLoadTLUTCmd");
        f(tile, {24, 3});
        f(last, {14, 10});
        f(first, {46, 10, Style::Hidden});
    }
};

// ---- Rectangles ----

template <std::uint8_t Opcode>
struct Rectangle {
    static constexpr std::uint8_t kOpcode = Opcode;
    Corners corners;
    U32 tile = 0;
    constexpr void describe(auto& f) {
        constexpr bool kFill = Opcode == 0xF6;
        f.macro(kFill ? "gsDPFillRectangle" : Opcode == 0xE4 ? "gsTexRect" : "gsTexRectFlip");
        // The fill macro takes whole pixels.
        constexpr Style kStyle = kFill ? Style::Quarters : Style::Decimal;
        f(corners.left, {12, 12, kStyle});
        f(corners.top, {0, 12, kStyle});
        f(corners.right, {44, 12, kStyle});
        f(corners.bottom, {32, 12, kStyle});
        if (!kFill) f(tile, {24, 3});
    }
};
using FillRectangle = Rectangle<0xF6>;
using TextureRectangle = Rectangle<0xE4>;
using FlippedRectangle = Rectangle<0xE5>;

// Opcodes that the simulator knows and no list of ours needs, so they have no description.
inline constexpr std::uint8_t kKeyGreenBlueOpcode = 0xEA;
inline constexpr std::uint8_t kKeyRedOpcode = 0xEB;
inline constexpr std::uint8_t kConvertOpcode = 0xEC;

}  // namespace n64opt::rdp
