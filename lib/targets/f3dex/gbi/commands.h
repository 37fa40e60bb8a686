// F3DEX's commands as typed values. lib/rdp/fields.h explains their descriptions.
#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "lib/rdp/commands.h"
#include "lib/targets/f3dex/gbi/geometry_mode.h"
#include "lib/targets/f3dex/gbi/microcode.h"

namespace n64opt::gbi {

// A display list holds the RDP's commands among the RSP's own.
using namespace rdp;

[[nodiscard]] constexpr Field slotAt(unsigned low, unsigned width = 8) {
    return {low, width, Style::Decimal, 2};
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
    U32 maxMip = 0;
    U32 tile = 0;
    bool on = false;
    constexpr void describe(auto& f) {
        f.macro("gsSPTexture");
        f(scaleS, {16, 16, Style::Hex});
        f(scaleT, {0, 16, Style::Hex});
        f(maxMip, {43, 3});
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

struct RspNoOp {
    static constexpr std::uint8_t kOpcode = 0xE0;

    constexpr void describe(auto& f) { f.macro("gsSPNoOp"); }
};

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

/// Opcodes that the simulator knows and no list of ours needs, so they have no description.
namespace opcode {
inline constexpr std::uint8_t kQuad = 0x07;
inline constexpr std::uint8_t kSnake = 0x08;            // F3DEX3; a line in F3DEX2
inline constexpr std::uint8_t kRelativeSegment = 0x0B;  // F3DEX3
inline constexpr std::uint8_t kFlush = 0xD4;            // F3DEX3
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
