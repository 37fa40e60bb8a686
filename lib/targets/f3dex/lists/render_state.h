// The RSP and RDP state that a face is drawn in.
#pragma once

#include <optional>

#include "lib/scene/host.h"
#include "lib/scene/scene.h"
#include "lib/targets/f3dex/gbi/commands.h"
#include "lib/targets/f3dex/lists/texture_layout.h"

namespace n64opt::f3dex {

/// The geometry mode's bits that lists set. The others stay the game's.
[[nodiscard]] constexpr gbi::U32 ownedGeometryBits(const gbi::Microcode& microcode) {
    using namespace gbi::geometry;
    return kDepth | kShade | kCullFront | kCullBack | kFog | kLighting | kTextureGen | kTextureGenLinear |
           kSmooth | (microcode.packsNormals() ? kPackedNormals : 0);
}
/// Those that act when a vertex is loaded, rather than when a triangle is drawn.
inline constexpr gbi::U32 kLoadTimeBits =
    gbi::geometry::kLighting | gbi::geometry::kPackedNormals | gbi::geometry::kFog;

/// Lists set the upper modes from texture conversion to cycle type, and the pipeline mode if the game's is
/// the slower one. Dither stays the game's.
[[nodiscard]] constexpr gbi::SetHighModes ownedHighModes(const Host& host, gbi::U32 value) {
    return {9, host.onePrimitive ? 15U : 13U, value};
}

/// The part of the state that takes a sync to change.
struct PipelineState {
    gbi::U32 high = 0;
    gbi::U32 low = 0;
    gbi::Combiner combiner;
    const TextureLayout* texture = nullptr;
    Wraps wraps{};
    bool textureOn = false;

    bool operator==(const PipelineState&) const = default;
};

struct RenderState {
    PipelineState pipeline;
    gbi::U32 geometry = 0;
    /// If it is read. Of a material, the channels that are the same for each face are 255, and the rest 0.
    std::optional<gbi::U32> primitiveColor;
};

[[nodiscard]] const gbi::RenderMode& renderModeOf(Layer layer, Antialiasing antialiasing);

/// Lit, smooth and culled; opaque, anti-aliased and Z-buffered; untextured.
[[nodiscard]] RenderState standardState();

/// What the game has between the lists of a layer. For a game of your own, it is the standard state.
[[nodiscard]] RenderState restingState(const Host& host, Layer layer = Layer::Opaque);

/// The lower modes that a material would have with other anti-aliasing.
[[nodiscard]] gbi::U32 withAntialiasing(gbi::U32 modes, Antialiasing antialiasing);

/// What the corners of a material's faces add to it.
struct Paint {
    bool tinted = false;  ///< Some are not white.
    bool fades = false;   ///< Alpha changes across a face.
};

/// How to draw a material, smooth-shaded and one-sided.
[[nodiscard]] RenderState stateOf(const Material& material, Paint paint, Antialiasing antialiasing,
                                  const Host& host, TextureTable& textures);

}  // namespace n64opt::f3dex
