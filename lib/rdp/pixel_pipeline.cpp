#include "lib/rdp/pixel_pipeline.h"

#include <bit>

#include "lib/rdp/depth.h"
#include "lib/rdp/rdp_rules.h"

namespace n64opt::rdp {
namespace {

/// Nearly every pixel is drawn in this mode, with a one-cycle combiner, into 16 bits and with no dither. The
/// `Common` form of each function is the same code with those known at compile time.
constexpr std::uint32_t kCommonModes = render::kOpaque.oneCycle();

/// A pixel has eight samples: two on each of four lines, staggered from line to line.
constexpr Int4 kStagger{0, 1, 0, 1};

/// Bit 2n and the next are the samples of line n.
unsigned coverageMask(const Span& span, int x) {
    const Int4 first = splat(x * 4) + kStagger;
    const Int4 second = first + 2;
    const Int4 bits = ((first >= span.left) & (first < span.right) & Int4{1, 4, 16, 64}) |
                      ((second >= span.left) & (second < span.right) & Int4{2, 8, 32, 128});
    const Int4 pairs = bits | __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return static_cast<unsigned>(pairs[0] | pairs[1]);
}

/// The combiner works in nine bits: results up to 383 clamp to 255, and the rest count as negative.
Int4 asNineBits(Int4 value) {
    return ((value + 128) & 511) - 128;
}

Int4 withAlphaOf(Int4 color, Int4 alpha) {
    return __builtin_shufflevector(color, alpha, 0, 1, 2, 7);
}

Float4 at(const Plane& plane, int columns, int rows) {
    return plane.value + plane.perColumn * static_cast<float>(columns) +
           plane.perRow * static_cast<float>(rows);
}

}  // namespace

void PixelPipeline::configure(const RdpState& state, const Carries& carries, Surface& color, Surface* depth,
                              const RunTable& runs) {
    state_ = &state;
    carries_ = carries;
    color_ = &color;
    depth_ = depth;
    runs_ = &runs;
    twoCycle_ = state.twoCycle();
    textures_ = {state.readsTexture(0), state.readsTexture(1)};
    findsMip_ = twoCycle_ && (state.high(high::kMipmaps) || state.combines(CombinerInput::LodFraction));
    readsNoise_ = state.combines(CombinerInput::Noise);
    blenders_ = {Blender::of(state.modes.low, 0), Blender::of(state.modes.low, 1)};
    if (textures_[0] || textures_[1] || findsMip_) {
        for (std::size_t i = 0; i < 8; ++i)
            samplers_[i] = Sampler(state.tmem, state.tiles[i], state.modes.high);
    }
    inputs_[static_cast<std::size_t>(CombinerInput::One)] = splat(256);
    inputs_[static_cast<std::size_t>(CombinerInput::KeyCenter)] = toLanes(state.keyCenter);
    inputs_[static_cast<std::size_t>(CombinerInput::KeyScale)] = toLanes(state.keyScale);
    inputs_[static_cast<std::size_t>(CombinerInput::K4)] = splat(state.k4);
    inputs_[static_cast<std::size_t>(CombinerInput::K5)] = splat(state.k5);
    setInput(CombinerInput::Environment, toLanes(state.environment));
    setPrimitiveColor(state.primitive);

    const bool common = state.modes.low == kCommonModes && !twoCycle_ && !readsNoise_ &&
                        color.size == TexelSize::Bits16 &&
                        (state.modes.high & high::kColorDitherOff) == high::kColorDitherOff;
    shade_ = common ? &PixelPipeline::shadeSpan<true> : &PixelPipeline::shadeSpan<false>;
}

void PixelPipeline::setPrimitiveColor(const SetPrimitiveColor& primitive) {
    setInput(CombinerInput::Primitive, toLanes(fromRgba32(primitive.rgba)));
    inputs_[static_cast<std::size_t>(CombinerInput::PrimitiveLodFraction)] =
        splat(static_cast<int>(primitive.lodFraction));
}

/// Sets one of the six colours, and the input that is its alpha.
inline void PixelPipeline::setInput(CombinerInput source, Int4 value) {
    constexpr auto kToAlpha = static_cast<std::size_t>(CombinerInput::CombinedAlpha) -
                              static_cast<std::size_t>(CombinerInput::Combined);
    inputs_[static_cast<std::size_t>(source)] = value;
    inputs_[static_cast<std::size_t>(source) + kToAlpha] = splat(value[3]);
}

template <bool Common>
inline std::uint32_t PixelPipeline::lowModes() const {
    return Common ? kCommonModes : state_->modes.low;
}

inline int PixelPipeline::noise() {
    noise_ = noise_ * 1664525U + 1013904223U;
    return static_cast<int>(noise_ >> 24U);
}

// ---- Spans ----

template <bool Common>
SpanCost PixelPipeline::shadeSpan(const Span& span, const Gradients& gradients) {
    const int solidFrom = (std::max({span.left[0], span.left[1], span.left[2], span.left[3]}) + 3) >> 2;
    const int solidTo = std::min({span.right[0], span.right[1], span.right[2], span.right[3]}) >> 2;
    Float4 shade = at(gradients.shade, span.first - gradients.x, span.y - gradients.y);
    const Float4 firstTexture = at(gradients.texture, span.first - gradients.x, span.y - gradients.y);
    const bool antialias = (lowModes<Common>() & low::kAntialias) != 0;

    SpanCost cost;
    for (int run = span.first; run <= span.last; run += kRunPixels) {
        const int end = std::min(run + kRunPixels, span.last + 1);
        const int writtenBefore = cost.written;
        for (int x = run; x < end; ++x, shade += gradients.shade.perColumn) {
            const Float4 texture =
                firstTexture + gradients.texture.perColumn * static_cast<float>(x - span.first);
            Float4 sampledShade = shade;
            float depth = texture[3];
            int coverage = 8;
            if (x < solidFrom || x >= solidTo) {
                // Without anti-aliasing, the first sample alone decides.
                const unsigned mask = coverageMask(span, x);
                if (antialias ? mask == 0 : (mask & 1U) == 0) continue;
                // Shade and depth are taken at the first covered sample; texture coordinates are not.
                const int sample = std::countr_zero(mask);
                const int line = sample / 2;
                const float right = static_cast<float>(sample % 2 * 2 + line % 2) * 0.25F;
                const float down = static_cast<float>(line) * 0.25F;
                sampledShade += gradients.shade.perColumn * right + gradients.shade.perRow * down;
                depth += gradients.texture.perColumn[3] * right + gradients.texture.perRow[3] * down;
                coverage = std::popcount(mask);
            }
            Fragment fragment{};
            fragment.x = x;
            fragment.y = span.y;
            fragment.coverage = coverage;
            fragment.depth = static_cast<int>(std::clamp(depth, 0.0F, static_cast<float>(kFarthestDepth)));
            fragment.shade = clampToByte(truncateLanes(sampledShade));
            cost.written += shadePixel<Common>(fragment, texture, gradients) ? 1 : 0;
        }
        cost.clocks += (*runs_)[cost.written != writtenBefore ? 1 : 0][end - run];
    }
    return cost;
}

void PixelPipeline::fill(const Span& span) const {
    std::uint32_t* row = &color_->pixels[static_cast<std::size_t>(span.y) * color_->width];
    const unsigned bits = std::max(bitsOf(color_->size), 8U);
    const auto pixelAt = [&](int x) {
        const std::uint32_t value =
            std::rotl(state_->fill, static_cast<int>((x + 1) * bits)) & (~0U >> (32 - bits));
        // The hidden bits repeat the lowest one.
        return bits == 16 ? value | (value & 1U) * 3U << Surface::kHiddenShift : value;
    };
    if (std::rotl(state_->fill, static_cast<int>(bits)) == state_->fill) {
        std::fill(row + span.first, row + span.last + 1, pixelAt(0));
    } else {
        for (int x = span.first; x <= span.last; ++x) row[x] = pixelAt(x);
    }
}

void PixelPipeline::copy(const Span& span, const Gradients& gradients) {
    for (int x = span.first; x <= span.last; ++x) {
        const Int4 st = texCoords(at(gradients.texture, x - gradients.x, span.y - gradients.y));
        const Int4 texel = samplers_[carries_.tile].copy(st[0], st[1], faults);
        if (state_->low(low::kAlphaCompare) && texel[3] == 0) continue;
        writePixel<false>(static_cast<std::size_t>(span.y) * color_->width + x, texel, texel[3] != 0 ? 7 : 0);
    }
}

// ---- One pixel ----

template <bool Common>
[[gnu::always_inline]] inline bool PixelPipeline::shadePixel(Fragment& fragment, Float4 texture,
                                                             const Gradients& gradients) {
    const std::uint32_t modes = lowModes<Common>();
    const std::size_t at = static_cast<std::size_t>(fragment.y) * color_->width + fragment.x;
    const MemoryPixel memory = readPixel<Common>(at);

    // The hardware colours first and tests Z after. The order shows only when alpha changes the coverage.
    const bool colorsFirst = (modes & low::kCoverageTimesAlpha) != 0;
    if (colorsFirst && !color<Common>(fragment, texture, gradients)) return false;
    if (!testDepth<Common>(fragment, at, memory.coverage, gradients.slopeLog)) return false;
    const bool colored = colors || (modes & low::kAlphaCompare) != 0;
    if (!colorsFirst && colored && !color<Common>(fragment, texture, gradients)) return false;
    if (fragment.coverage == 0 && (modes & low::kAntialias) != 0) return false;

    // Memory holds the coverage less one.
    int coverage = fragment.coverage + memory.coverage;
    switch (modes & low::kCoverageSave) {
        case low::kCoverageWrap: coverage &= 7; break;
        case low::kCoverageFull: coverage = 7; break;
        case low::kCoverageSave: coverage = memory.coverage; break;
        default: coverage = std::min(fragment.blends ? coverage : (fragment.coverage - 1) & 15, 7);
    }
    const Int4 blended = colored ? blend<Common>(fragment, memory) : Int4{};
    writePixel<Common>(at, Common ? blended : dither(blended, fragment.x, fragment.y), coverage);
    if ((modes & low::kDepthUpdate) != 0) depth_->pixels[at] = packDepth(fragment.depth, gradients.slopeLog);
    return true;
}

/// Runs the texture unit and the combiner, and returns whether the pixel passes the alpha compare.
template <bool Common>
[[gnu::always_inline]] inline bool PixelPipeline::color(Fragment& fragment, Float4 texture,
                                                        const Gradients& gradients) {
    const std::uint32_t modes = lowModes<Common>();
    setInput(CombinerInput::Shade, fragment.shade);
    if (!Common && readsNoise_)
        inputs_[static_cast<std::size_t>(CombinerInput::Noise)] = splat((noise() & 3) << 6 | 32);
    if (!Common && twoCycle_) {
        sampleTwoTiles(texture, gradients);
        const Int4 first = combine(0);
        fragment.comparedAlpha = std::clamp(first[3], 0, 255);
        setInput(CombinerInput::Combined, first);
        const Int4 texel0 = inputs_[static_cast<std::size_t>(CombinerInput::Texel0)];
        setInput(CombinerInput::Texel0, inputs_[static_cast<std::size_t>(CombinerInput::Texel1)]);
        setInput(CombinerInput::Texel1, texel0);
    } else if (textures_[0]) {
        const Int4 st = texCoords(texture);
        const Int4 texel = samplers_[carries_.tile].sample(st[0], st[1], faults);
        setInput(CombinerInput::Texel0, texel);
        setInput(CombinerInput::Texel1, texel);
    }
    fragment.color = clampToByte(combine(1));

    const auto withCoverage = [&](int alpha) {
        if ((modes & low::kCoverageAsAlpha) == 0) return alpha;
        const int scaled = (modes & low::kCoverageTimesAlpha) != 0
                               ? ((alpha == 255 ? 256 : alpha) * fragment.coverage + 4) >> 3
                               : fragment.coverage * 32;
        return std::min(scaled, 255);
    };
    const int alpha = fragment.color[3];
    fragment.color = withAlphaOf(fragment.color, splat(withCoverage(alpha)));
    const int compared = !Common && twoCycle_ ? withCoverage(fragment.comparedAlpha) : fragment.color[3];
    if ((modes & low::kCoverageTimesAlpha) != 0)
        fragment.coverage = ((alpha == 255 ? 256 : alpha) * fragment.coverage + 4) >> 8;
    return (modes & low::kAlphaCompare) == 0 ||
           compared >= ((modes & low::kAlphaNoise) != 0 ? noise() : state_->blend[3]);
}

inline Int4 PixelPipeline::texCoords(Float4 texture) const {
    if (state_->high(high::kPerspective)) texture /= std::max(texture[2], 1e-9F);
    // Adding 2^15 makes truncation round down, and leaves a float's last bits to absorb rounding.
    const Float4 shifted = texture + 32768.0F;
    const Float4 top{65535, 65535, 65535, 65535};
    return truncateLanes(shifted > 0 ? (shifted < top ? shifted : top) : Float4{}) - 32768;
}

/// Two-cycle mode samples two tiles, which are neighbouring mips when mip-maps are on.
void PixelPipeline::sampleTwoTiles(Float4 texture, const Gradients& gradients) {
    if (!textures_[0] && !textures_[1] && !findsMip_) return;
    const Int4 st = texCoords(texture);
    std::array<unsigned, 2> tiles{0, 1};
    if (findsMip_) {
        const auto distanceTo = [&](Float4 step) {
            const Int4 delta = texCoords(texture + step) - st;
            return maxLanes(delta, ~delta);
        };
        const Int4 most =
            maxLanes(distanceTo(gradients.texture.perColumn), distanceTo(gradients.texture.perRow));
        const auto texelsPerPixel = static_cast<unsigned>(std::max(most[0], most[1]));  // In 32nds.
        const bool magnified = texelsPerPixel < 32;
        const unsigned mip = magnified ? 0 : std::bit_width(texelsPerPixel) - 6;
        const bool distant = mip >= carries_.maxMip;
        const bool detail = state_->high(high::kDetail);
        const bool sharpen = state_->high(high::kSharpen);
        int fraction =
            static_cast<int>(std::max(texelsPerPixel, state_->primitive.minMip % 32) << 3U >> mip & 0xFFU);
        if (!detail && !sharpen) fraction = distant ? 255 : magnified ? 0 : fraction;
        if (sharpen && magnified) fraction -= 256;
        inputs_[static_cast<std::size_t>(CombinerInput::LodFraction)] = splat(fraction);
        if (state_->high(high::kMipmaps)) {
            tiles[0] = std::min(mip, carries_.maxMip) + (detail && !magnified ? 1 : 0);
            const bool alone = detail ? distant && !magnified : distant || (magnified && !sharpen);
            tiles[1] = tiles[0] + (alone ? 0 : 1);
        }
    }
    if (textures_[0])
        setInput(CombinerInput::Texel0,
                 samplers_[(carries_.tile + tiles[0]) % 8].sample(st[0], st[1], faults));
    if (textures_[1])
        setInput(CombinerInput::Texel1,
                 samplers_[(carries_.tile + tiles[1]) % 8].sample(st[0], st[1], faults));
}

inline Int4 PixelPipeline::combine(std::size_t cycle) const {
    const CombinerCycle& equations = state_->combiner[cycle];
    const auto input = [&](std::size_t i) {
        return withAlphaOf(inputs_[static_cast<std::size_t>(equations.color[i])],
                           inputs_[static_cast<std::size_t>(equations.alpha[i])]);
    };
    const Int4 multiplier = input(2) << 23 >> 23;
    return asNineBits(((input(0) - input(1)) * multiplier + (input(3) << 8) + 128) >> 8);
}

template <bool Common>
[[gnu::always_inline]] inline bool PixelPipeline::testDepth(Fragment& fragment, std::size_t at,
                                                            int memoryCoverage, unsigned slopeLog) const {
    const std::uint32_t modes = lowModes<Common>();
    const auto decideBlend = [&](bool sameSurface) {
        fragment.blends = (modes & low::kForceBlend) != 0 ||
                          ((modes & low::kAntialias) != 0 && !fragment.overflows && sameSurface);
    };
    fragment.overflows = fragment.coverage + memoryCoverage >= 8;
    if ((modes & low::kDepthCompare) == 0) {
        fragment.slopeAboveMemory = static_cast<int>(slopeLog) - 15;
        decideBlend(true);
        return true;
    }
    const StoredDepth old(depth_->pixels[at]);
    const unsigned toleranceLog = old.toleranceLog(slopeLog);
    const int tolerance = 8 << toleranceLog;
    const bool empty = old.depth == kFarthestDepth;
    const bool inFront = fragment.depth < old.depth;
    const bool notFarInFront = fragment.depth + tolerance >= old.depth;
    const bool notFarBehind = fragment.depth - tolerance <= old.depth;
    fragment.slopeAboveMemory = static_cast<int>(slopeLog) - static_cast<int>(old.slopeLog);
    decideBlend(notFarInFront);
    switch (modes & low::kDepthDecal) {
        case low::kDepthTranslucent: return empty || inFront;
        case low::kDepthDecal: return !empty && notFarInFront && notFarBehind;
        case low::kDepthInterpenetrate:
            if (inFront && notFarInFront && fragment.overflows) {
                // Where two surfaces cut each other, the new one covers in proportion to its lead.
                fragment.coverage = ((((old.depth >> toleranceLog) - (fragment.depth >> toleranceLog)) & 15) *
                                         fragment.coverage >>
                                     3) &
                                    15;
                return true;
            }
            [[fallthrough]];
        default: return empty || (fragment.overflows ? inFront : notFarBehind);
    }
}

inline Int4 PixelPipeline::blenderColor(Blender::Color which, Int4 input, const MemoryPixel& memory) const {
    if (which == Blender::Input) return input;
    if (which == Blender::Memory) return memory.color;
    return toLanes(which == Blender::BlendColor ? state_->blend : state_->fog);
}

inline Int4 PixelPipeline::blendCycle(const Blender& blender, Int4 input, const Fragment& fragment,
                                      const MemoryPixel& memory, bool normalize) const {
    const std::array<int, 4> firstWeights{fragment.color[3], state_->fog[3], fragment.shade[3], 0};
    const std::array<int, 4> secondWeights{255 - firstWeights[blender.a], memory.coverage * 32, 255, 0};
    int a = firstWeights[blender.a] >> 3;
    int b = secondWeights[blender.b] >> 3;
    if (blender.b == Blender::MemoryCoverage) {
        // The steeper of the two surfaces counts for less.
        a = a >> std::clamp(fragment.slopeAboveMemory, 0, 4) & ~3;
        b = b >> std::clamp(-fragment.slopeAboveMemory, 0, 4) | 3;
    }
    const Int4 sum =
        blenderColor(blender.p, input, memory) * a + blenderColor(blender.m, input, memory) * (b + 1);
    if (!normalize) return sum >> 5 & 255;
    return truncateLanes(toFloats(sum) / static_cast<float>((a & ~3) + (b & ~3) + 4)) & 255;
}

template <bool Common>
[[gnu::always_inline]] inline Int4 PixelPipeline::blend(const Fragment& fragment,
                                                        const MemoryPixel& memory) const {
    const std::uint32_t modes = lowModes<Common>();
    const bool twoCycle = !Common && twoCycle_;
    const Int4 input =
        twoCycle ? blendCycle(blenders_[0], fragment.color, fragment, memory, false) : fragment.color;
    const Blender blender = Common ? kBlendEdges : blenders_[twoCycle ? 1 : 0];
    if ((modes & low::kColorOnCoverage) != 0 && !fragment.overflows)
        return blenderColor(blender.m, input, memory);
    const bool opaque =
        blender.a == Blender::InputAlpha && blender.b == Blender::OneMinusFirst && fragment.color[3] == 255;
    if (!fragment.blends || opaque) return blenderColor(blender.p, input, memory);
    return blendCycle(blender, input, fragment, memory, (modes & low::kForceBlend) == 0);
}

inline Int4 PixelPipeline::dither(Int4 color, int x, int y) {
    static constexpr std::array<std::array<int, 16>, 2> kMatrices{
        {{0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0},    // magic square
         {0, 4, 1, 5, 4, 0, 5, 1, 3, 7, 2, 6, 7, 3, 6, 2}}};  // Bayer
    const std::uint32_t kind = (state_->modes.high & high::kColorDitherOff) >> 6U;
    if (kind == 3) return color;
    const int threshold = kind == 2 ? noise() & 7 : kMatrices[kind][y % 4 * 4 + x % 4];
    return (color & 7) > threshold ? minLanes((color & ~7) + 8, splat(255)) : color;
}

template <bool Common>
inline PixelPipeline::MemoryPixel PixelPipeline::readPixel(std::size_t at) const {
    const std::uint32_t word = color_->pixels[at];
    const bool reads = (lowModes<Common>() & low::kImageRead) != 0;
    if (Common || color_->size == TexelSize::Bits16) {
        const int w = static_cast<int>(word);
        return {Int4{w >> 8, w >> 3, w << 2, 0} & 0xF8,
                reads ? (w & 1) << 2 | (w >> Surface::kHiddenShift & 3) : 7};
    }
    if (color_->size == TexelSize::Bits32)
        return {toLanes(fromRgba32(word)), reads ? static_cast<int>(word >> 5U & 7U) : 7};
    return {splat(static_cast<int>(word & 0xFFU)), 7};
}

template <bool Common>
inline void PixelPipeline::writePixel(std::size_t at, Int4 color, int coverage) const {
    Rgba bytes = toRgba(color);
    bytes[3] = static_cast<std::uint8_t>(coverage << 5);
    if (Common || color_->size == TexelSize::Bits16) {
        color_->pixels[at] = toRgba16(bytes) | static_cast<std::uint32_t>(coverage & 3)
                                                   << Surface::kHiddenShift;
    } else {
        color_->pixels[at] = color_->size == TexelSize::Bits32 ? toRgba32(bytes) : bytes[0];
    }
}

}  // namespace n64opt::rdp
