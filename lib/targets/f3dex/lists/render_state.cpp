#include "lib/targets/f3dex/lists/render_state.h"

#include "lib/targets/f3dex/engines/engine.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;
using enum CombinerInput;

const RenderMode& renderModeOf(const Material& material, Antialiasing antialiasing) {
    if (material.role != Role::Surface)
        return material.role == Role::Backdrop ? render::kFlat : render::kDepthOnly;
    if (material.decal && material.layer == Layer::Translucent) return render::kDecal;
    return f3dex::renderModeOf(material.layer, antialiasing);
}

/// Fog takes the place of a vertex's alpha, so a fogged face has its own in the primitive colour.
Equation alphaOf(const Material& material, CombinerInput texel, bool fogged) {
    if (material.layer == Layer::Opaque) return just(fogged ? One : Shade);
    const CombinerInput own = fogged ? Primitive : Shade;
    return material.texture ? product(texel, own) : just(own);
}

}  // namespace

const RenderMode& renderModeOf(Layer layer, Antialiasing antialiasing) {
    // A cut-out's holes are made of coverage, so it keeps its anti-aliasing.
    if (layer == Layer::Cutout) return render::kCutout;
    if (layer == Layer::Translucent)
        return antialiasing == Antialiasing::Full ? render::kTranslucent : render::kTranslucentJagged;
    if (antialiasing == Antialiasing::Full) return render::kOpaque;
    return antialiasing == Antialiasing::Reduced ? render::kOpaqueReduced : render::kOpaqueJagged;
}

RenderState standardState() {
    return {
        {high::kPerspective | high::kBilinear | high::kFilterTexels, render::kOpaque.oneCycle(),
         oneCycle({just(Shade), just(Shade)})},
        geometry::kDepth | geometry::kShade | geometry::kCullBack | geometry::kLighting | geometry::kSmooth,
        std::nullopt};
}

RenderState restingState(const Host& host, Layer layer) {
    RenderState state = standardState();
    if (host.onePrimitive) state.pipeline.high |= high::kOnePrimitive;
    engineOf(host).setRestingState(state, layer);
    return state;
}

U32 withAntialiasing(U32 modes, Antialiasing antialiasing) {
    // The blender is the same for each, and a level may have turned the Z test off.
    constexpr U32 kChanging = 0xFFF8 & ~low::kDepthCompare;
    for (const Layer layer : {Layer::Opaque, Layer::Translucent}) {
        for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
            if (((modes ^ renderModeOf(layer, mode).flags) & kChanging) == 0)
                return (modes & ~kChanging) | (renderModeOf(layer, antialiasing).flags & kChanging);
        }
    }
    return modes;
}

RenderState stateOf(const Material& material, Paint paint, Antialiasing antialiasing, const Host& host,
                    TextureTable& textures) {
    RenderState state = standardState();
    PipelineState& pipeline = state.pipeline;
    if (material.shading == Shading::Unlit) state.geometry &= ~geometry::kLighting;
    if (material.role == Role::Backdrop) state.geometry &= ~geometry::kDepth;
    if (material.shading == Shading::LitAndColored) state.geometry |= geometry::kPackedNormals;
    const bool opaque = material.layer == Layer::Opaque;
    const bool fogged = host.fog && material.role == Role::Surface && (opaque || !paint.fades);
    if (fogged) state.geometry |= geometry::kFog;
    // The light takes the place of a vertex's colour, so a lit face has its colour in the primitive colour.
    const bool primitive = material.shading == Shading::Lit && paint.tinted;
    if (primitive || (fogged && !opaque))
        state.primitiveColor = (primitive ? 0 : 0xFFFFFF00U) | (fogged && !opaque ? 0 : 0xFFU);

    const CombinerCycle passOn{just(Combined), just(Combined)};
    const Equation shaded = material.texture ? product(Texel0, Shade)
                            : primitive      ? product(Primitive, Shade)
                                             : just(Shade);
    CombinerCycle first{shaded, alphaOf(material, Texel0, fogged)};
    std::optional<CombinerCycle> second = fogged ? std::optional(passOn) : std::nullopt;
    if (material.texture) {
        pipeline.texture = &textures.layoutOf(*material.texture);
        pipeline.textureOn = true;
        pipeline.wraps = material.wraps;
        if (material.nearest) pipeline.high &= ~high::kBilinear;
        if (pipeline.texture->palette) pipeline.high |= high::kPalette;
        if (material.texture->mips.size() > 1) {
            pipeline.high |= high::kMipmaps;
            first = {mix(Texel0, Texel1, LodFraction), mix(Texel0, Texel1, LodFraction)};
            second = {product(Combined, Shade), alphaOf(material, Combined, fogged)};
        } else if (primitive) {
            second = {product(Combined, Primitive), just(Combined)};
        }
    }
    pipeline.combiner = {first, second.value_or(first)};

    const RenderMode& mode = renderModeOf(material, antialiasing);
    pipeline.low = second ? mode.after(fogged ? kBlendFog : kBlendPass) : mode.oneCycle();
    if (second) pipeline.high |= high::kTwoCycle;
    return state;
}

}  // namespace n64opt::f3dex
