// Display-list commands as typed values.
//
// Each command describes itself once, in `describe`: its macro, then its fields in the order of the
// macro's arguments. Encoding and decoding (codec.h) and printing (print.h) all walk that description.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "lib/rdp/combiner.h"
#include "lib/targets/f3dex/gbi/microcode.h"
#include "lib/rdp/modes.h"

namespace n64opt::gbi {

using U32 = std::uint32_t;

/// Where data lives: an offset from one of a `Program`'s symbols or, with no symbol, a segmented address.
struct Address {
    static constexpr std::int32_t kNoSymbol = -1;
    U32 offset = 0;
    std::int32_t symbol = kNoSymbol;

    [[nodiscard]] constexpr Address plus(U32 bytes) const { return {offset + bytes, symbol}; }
    constexpr bool operator==(const Address&) const = default;
};

[[nodiscard]] constexpr U32 segmented(U32 segment, U32 offset) {
    return segment << 24U | offset;
}
[[nodiscard]] constexpr U32 segmentOf(U32 address) {
    return address >> 24U & 0xFU;
}
[[nodiscard]] constexpr U32 offsetOf(U32 address) {
    return address & 0xFFFFFFU;
}

/// How a field reads as a macro argument.
enum class Style : std::uint8_t {
    Decimal,
    Hex,
    Hidden,
    OnOff,
    Format,
    Size,
    Wrap,
    Geometry,
    MatrixFlags,
    VertexField,
    WordIndex,
    MemoryIndex,
    Quarters,
    HighModes,
    LowModes,
};

/// A field of the 64-bit command, which holds `(value * scale + bias) ^ flip`. One of no width is only
/// printed.
struct Field {
    unsigned low;
    unsigned width;
    Style style = Style::Decimal;
    int scale = 1;
    int bias = 0;
    U32 flip = 0;
};

[[nodiscard]] constexpr Field slotAt(unsigned low, unsigned width = 8) {
    return {low, width, Style::Decimal, 2};
}
[[nodiscard]] constexpr Field lessOneAt(unsigned low, unsigned width) {
    return {low, width, Style::Decimal, 1, -1};
}

using Slots = std::array<U32, 3>;

constexpr void describeTriangle(auto& f, Slots& slots, unsigned low) {
    f(slots[0], slotAt(low + 16));
    f(slots[1], slotAt(low + 8));
    f(slots[2], slotAt(low));
    f.literal("0");
}

// ---- Geometry ----

struct LoadVertices {
    static constexpr std::uint8_t kOpcode = 0x01;
    Address address;
    U32 count = 0;
    U32 first = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPVertex");
        f(address);
        f(count, {44, 8});
        f(first, {33, 7, Style::Decimal, 1, static_cast<int>(count)});
    }
};

struct ModifyVertex {
    static constexpr std::uint8_t kOpcode = 0x02;
    enum What : std::uint8_t { Color = 0x10, TexCoords = 0x14, ScreenXy = 0x18, ScreenZ = 0x1C };
    U32 slot = 0;
    What what = Color;
    U32 value = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPModifyVertex");
        f(slot, slotAt(32, 16));
        f(what, {48, 8, Style::VertexField});
        f(value, {0, 32, Style::Hex});
    }
};

/// Returns from the list if all the slots from `first` to `last` lie beyond one plane of the frustum.
struct CullList {
    static constexpr std::uint8_t kOpcode = 0x03;
    U32 first = 0;
    U32 last = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPCullDisplayList");
        f(first, slotAt(32, 16));
        f(last, slotAt(0, 16));
    }
};

/// Jumps to the address in the `Half1` before it if a vertex is nearer than `depth`.
struct BranchIfNearer {
    static constexpr std::uint8_t kOpcode = 0x04;
    U32 slot = 0;
    U32 depth = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPBranchLessZraw");
        f(slot, slotAt(32, 12));
        f.constant(slot * 5, {44, 12});
        f(depth, {0, 32, Style::Hex});
    }
};

struct Triangle {
    static constexpr std::uint8_t kOpcode = 0x05;
    Slots slots{};
    constexpr void describe(auto& f) {
        f.macro("gsSP1Triangle");
        describeTriangle(f, slots, 32);
    }
};

/// The microcode draws `second` before `first`.
struct TwoTriangles {
    static constexpr std::uint8_t kOpcode = 0x06;
    Slots first{};
    Slots second{};
    constexpr void describe(auto& f) {
        f.macro("gsSP2Triangles");
        describeTriangle(f, first, 32);
        describeTriangle(f, second, 0);
    }
};

// ---- RSP state ----

/// The scale that a vertex's coordinates get when it is loaded. 0xFFFF is as near to 1 as it goes.
struct SetTexture {
    static constexpr std::uint8_t kOpcode = 0xD7;
    U32 scaleS = 0xFFFF;
    U32 scaleT = 0xFFFF;
    U32 maxLevel = 0;
    U32 tile = 0;
    bool on = false;
    constexpr void describe(auto& f) {
        f.macro("gsSPTexture");
        f(scaleS, {16, 16, Style::Hex});
        f(scaleT, {0, 16, Style::Hex});
        f(maxLevel, {43, 3});
        f(tile, {40, 3});
        f(on, {33, 7, Style::OnOff});
    }
    constexpr bool operator==(const SetTexture&) const = default;
};

struct PopMatrix {
    static constexpr std::uint8_t kOpcode = 0xD8;
    U32 count = 1;
    constexpr void describe(auto& f) {
        f.macro("gsSPPopMatrixN");
        f.literal("G_MTX_MODELVIEW");
        f.constant(f.family == Family::F3dex3 ? 0x380000 : 0x380002, {32, 24});
        f(count, {0, 32, Style::Decimal, 64});
    }
};

struct SetGeometryMode {
    static constexpr std::uint8_t kOpcode = 0xD9;
    U32 clear = 0;
    U32 set = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPGeometryMode");
        f(clear, {32, 24, Style::Geometry, 1, 0, geometry::kAll});
        f(set, {0, 32, Style::Geometry});
    }
};

struct SetMatrix {
    static constexpr std::uint8_t kOpcode = 0xDA;
    static constexpr U32 kMultiply = 0, kPush = 1, kLoad = 2, kProjection = 4;
    Address address;
    U32 flags = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPMatrix");
        f(address);
        f.constant(7, {51, 5});
        f(flags, {32, 8, Style::MatrixFlags, 1, 0, f.family == Family::F3dex3 ? kPush | kLoad : kPush});
    }
};

/// Stores a word in the RSP's memory. F3DEX3 gives the indices 0, 4, 12 and 14 other meanings or none.
struct MoveWord {
    static constexpr std::uint8_t kOpcode = 0xDB;
    enum Index : std::uint8_t {
        Effects = 0,
        LightCount = 2,
        ClipRatio = 4,
        Segment = 6,
        Fog = 8,
        LightColor = 10,
        ForceMatrix = 12,
        PerspNorm = 14,
    };
    Index index = Segment;
    U32 offset = 0;
    U32 value = 0;
    constexpr void describe(auto& f) {
        f.macro("gsMoveWd");
        f(index, {48, 8, Style::WordIndex});
        f(offset, {32, 16});
        f(value, {0, 32, Style::Hex});
    }
};

struct MoveMemory {
    static constexpr std::uint8_t kOpcode = 0xDC;
    enum Index : std::uint8_t { Viewport = 8, Lights = 10, ForcedMatrix = 14 };
    Address address;
    U32 bytes = 8;
    Index index = Viewport;
    U32 offset = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDma2p");
        f.literal("G_MOVEMEM");
        f(address);
        f(bytes, {48, 8, Style::Decimal, 1, -8});  // in words of 8 bytes, less one, from bit 51
        f(index, {32, 8, Style::MemoryIndex});
        U32 words = offset / 8;
        f(words, {40, 8, Style::Hidden});
        offset = words * 8;
        f(offset, {0, 0});
    }
};

// ---- Control flow ----

struct CallList {
    static constexpr std::uint8_t kOpcode = 0xDE;
    Address address;
    bool branch = false;   ///< Jump, with no return.
    U32 skippedBytes = 0;  ///< F3DEX3 fetches this much less of the list.
    constexpr void describe(auto& f) {
        f(branch, {48, 1, Style::Hidden});
        f(skippedBytes, {32, 8, Style::Hidden});
        f.macro(branch ? "gsSPBranchList" : "gsSPDisplayList");
        f(address);
    }
};

struct EndList {
    static constexpr std::uint8_t kOpcode = 0xDF;
    U32 skippedBytes = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPEndDisplayList");
        f(skippedBytes, {32, 8, Style::Hidden});
    }
};

/// The first spare word of a longer command: a branch's target, or a rectangle's texture coordinates.
struct Half1 {
    static constexpr std::uint8_t kOpcode = 0xE1;
    Address value;
    constexpr void describe(auto& f) {
        f.macro("gsImmp1");
        f.literal("G_RDPHALF_1");
        f(value);
    }
};

/// The second spare word, which completes a texture rectangle.
struct Half2 {
    static constexpr std::uint8_t kOpcode = 0xF1;
    U32 value = 0;
    constexpr void describe(auto& f) {
        f.macro("gsImmp1");
        f.literal("G_RDPHALF_2");
        f(value, {0, 32, Style::Hex});
    }
};

/// A command with no arguments.
template <std::uint8_t Opcode>
struct Bare {
    static constexpr std::uint8_t kOpcode = Opcode;
    constexpr void describe(auto& f) {
        switch (Opcode) {
            case 0x00: return f.macro("gsDPNoOp");
            case 0xE0: return f.macro("gsSPNoOp");
            case 0xE6: return f.macro("gsDPLoadSync");
            case 0xE7: return f.macro("gsDPPipeSync");
            case 0xE8: return f.macro("gsDPTileSync");
            default: return f.macro("gsDPFullSync");
        }
    }
};
using RdpNoOp = Bare<0x00>;
using RspNoOp = Bare<0xE0>;
using LoadSync = Bare<0xE6>;
using PipeSync = Bare<0xE7>;
using TileSync = Bare<0xE8>;
using FullSync = Bare<0xE9>;

// ---- RDP state ----

/// Replaces `length` bits, from bit `shift` up, of one word of the other modes.
template <bool High>
struct SetModeBits {
    static constexpr std::uint8_t kOpcode = High ? 0xE3 : 0xE2;
    U32 shift = 0;
    U32 length = 32;
    U32 value = 0;
    constexpr void describe(auto& f) {
        f.macro("gsSPSetOtherMode");
        f.literal(High ? "G_SETOTHERMODE_H" : "G_SETOTHERMODE_L");
        f(length, {32, 8, Style::Hidden, 1, -1});
        f(shift, {40, 8, Style::Decimal, -1, 32 - static_cast<int>(length)});
        f(length, {0, 0});
        f.modeMask(mask());
        f(value, {0, 32, High ? Style::HighModes : Style::LowModes});
    }
    [[nodiscard]] constexpr U32 mask() const {
        return static_cast<U32>(((std::uint64_t{1} << (length > 32 ? 32 : length)) - 1) << (shift & 31U));
    }
};
using SetHighModes = SetModeBits<true>;
using SetLowModes = SetModeBits<false>;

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
    U32 minLevel = 0;
    U32 lodFraction = 0;
    constexpr void describe(auto& f) {
        f.macro("gsDPSetPrimColor");
        f(minLevel, {40, 8});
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

/// Opcodes that the simulator knows and no list of ours needs, so they have no description.
namespace opcode {
inline constexpr std::uint8_t kQuad = 0x07;
inline constexpr std::uint8_t kSnake = 0x08;            // F3DEX3; a line in F3DEX2
inline constexpr std::uint8_t kRelativeSegment = 0x0B;  // F3DEX3
inline constexpr std::uint8_t kFlush = 0xD4;            // F3DEX3
inline constexpr std::uint8_t kKeyGreenBlue = 0xEA;
inline constexpr std::uint8_t kKeyRed = 0xEB;
inline constexpr std::uint8_t kConvert = 0xEC;
}  // namespace opcode

using Command =
    std::variant<LoadVertices, ModifyVertex, CullList, BranchIfNearer, Triangle, TwoTriangles, SetTexture,
                 PopMatrix, SetGeometryMode, SetMatrix, MoveWord, MoveMemory, CallList, EndList, Half1, Half2,
                 RdpNoOp, RspNoOp, LoadSync, PipeSync, TileSync, FullSync, SetHighModes, SetLowModes,
                 SetOtherModes, SetCombiner, SetFogColor, SetBlendColor, SetEnvironmentColor,
                 SetPrimitiveColor, SetFillColor, SetPrimitiveDepth, SetScissor, SetTextureImage,
                 SetColorImage, SetDepthImage, SetTile, SetTileSize, LoadBlock, LoadTile, LoadPalette,
                 FillRectangle, TextureRectangle, FlippedRectangle>;

}  // namespace n64opt::gbi
