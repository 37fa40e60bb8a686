#include "lib/codegen/render_state.h"

namespace n64opt::codegen {
namespace {

using namespace gbi;
using enum Source;

const RenderMode& renderModeOf(const Material& material, Antialiasing antialiasing) {
    if (material.role != Role::Surface)
        return material.role == Role::Backdrop ? render::kFlat : render::kDepthOnly;
    const Layer layer = material.layer;
    // A cut-out's holes are made of coverage, so it keeps its anti-aliasing.
    if (layer == Layer::Cutout) return render::kCutout;
    if (layer == Layer::Translucent)
        return antialiasing == Antialiasing::Full ? render::kTranslucent : render::kTranslucentJagged;
    if (antialiasing == Antialiasing::Full) return render::kOpaque;
    return antialiasing == Antialiasing::Reduced ? render::kOpaqueReduced : render::kOpaqueJagged;
}

}  // namespace

RenderState standardState() {
    return {
        {high::kPerspective | high::kBilinear | high::kFilterTexels, render::kOpaque.oneCycle(),
         oneCycle({just(Shade), just(Shade)})},
        geometry::kDepth | geometry::kShade | geometry::kCullBack | geometry::kLighting | geometry::kSmooth,
        std::nullopt};
}

RenderState stateOf(const Material& material, bool tinted, Antialiasing antialiasing,
                    TextureTable& textures) {
    RenderState state = standardState();
    PipelineState& pipeline = state.pipeline;
    if (material.shading == Shading::Unlit) state.geometry &= ~geometry::kLighting;
    if (material.role == Role::Backdrop) state.geometry &= ~geometry::kDepth;
    if (material.shading == Shading::LitAndColored) state.geometry |= geometry::kPackedNormals;
    // The light takes the place of a vertex's colour, so a lit face has its colour in the primitive colour.
    const bool primitive = material.shading == Shading::Lit && tinted;
    if (primitive) state.primitiveColor = 0;

    bool twoCycle = false;
    if (material.texture) {
        pipeline.texture = &textures.layoutOf(*material.texture);
        pipeline.wraps = material.wraps;
        if (material.nearest) pipeline.high &= ~high::kBilinear;
        if (pipeline.texture->palette) pipeline.high |= high::kPalette;
        const bool opaque = material.layer == Layer::Opaque;
        const CombinerCycle shaded{product(Texel0, Shade), opaque ? just(Shade) : product(Texel0, Shade)};
        pipeline.combiner = oneCycle(shaded);
        if (material.texture->levels.size() > 1) {
            pipeline.high |= high::kMipmaps;
            const Equation betweenLevels = mix(Texel0, Texel1, LodFraction);
            pipeline.combiner = {
                {{betweenLevels, betweenLevels},
                 {product(Combined, Shade), opaque ? just(Shade) : product(Combined, Shade)}}};
            twoCycle = true;
        } else if (primitive) {
            pipeline.combiner[1] = {product(Combined, Primitive), just(Combined)};
            twoCycle = true;
        }
    } else if (primitive) {
        pipeline.combiner = oneCycle({product(Primitive, Shade), just(Shade)});
    }

    const RenderMode& mode = renderModeOf(material, antialiasing);
    pipeline.low = twoCycle ? mode.after(kBlendPass) : mode.oneCycle();
    if (twoCycle) pipeline.high |= high::kTwoCycle;
    return state;
}

}  // namespace n64opt::codegen
