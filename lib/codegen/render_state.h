// The RSP and RDP state that a face is drawn in.
#pragma once

#include <optional>

#include "lib/codegen/texture_layout.h"
#include "lib/gbi/commands.h"
#include "lib/scene/scene.h"

namespace n64opt::codegen {

/// The geometry mode's bits that lists set. The others stay the game's.
[[nodiscard]] constexpr gbi::U32 ownedGeometryBits(const gbi::Microcode& microcode) {
    using namespace gbi::geometry;
    return kDepth | kShade | kCullFront | kCullBack | kFog | kLighting | kTextureGen | kTextureGenLinear |
           kSmooth | (microcode.packsNormals() ? kPackedNormals : 0);
}
/// Those that act when a vertex is loaded, rather than when a triangle is drawn.
inline constexpr gbi::U32 kLoadTimeBits = gbi::geometry::kLighting | gbi::geometry::kPackedNormals;

/// Lists set the upper modes from texture conversion to cycle type. Dither stays the game's.
inline constexpr gbi::SetHighModes kOwnedHighModes{9, 13, 0};

/// The part of the state that takes a sync to change.
struct PipelineState {
    gbi::U32 high = 0;
    gbi::U32 low = 0;
    gbi::Combiner combiner;
    const TextureLayout* texture = nullptr;
    Wraps wraps{};

    bool operator==(const PipelineState&) const = default;
};

struct RenderState {
    PipelineState pipeline;
    gbi::U32 geometry = 0;
    std::optional<gbi::U32> primitiveColor;
};

/// What every exported list leaves behind: lit, smooth and culled; opaque, anti-aliased and Z-buffered;
/// untextured.
[[nodiscard]] RenderState standardState();

/// How to draw a material, smooth-shaded and one-sided. `tinted` says whether its faces have colours of their
/// own.
[[nodiscard]] RenderState stateOf(const Material& material, bool tinted, Antialiasing antialiasing,
                                  TextureTable& textures);

}  // namespace n64opt::codegen
