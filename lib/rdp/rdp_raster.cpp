// The RDP's edge walker: from triangles and rectangles to spans.
#include <algorithm>
#include <bit>
#include <utility>

#include "lib/rdp/commands.h"
#include "lib/rdp/depth.h"
#include "lib/rdp/rdp.h"

namespace n64opt::rdp {
namespace {

/// In quarter pixels.
struct Window {
    int left;
    int top;
    int right;
    int bottom;

    Window(const Corners& corners, int magnify)
        : left(static_cast<int>(corners.left) * magnify),
          top(static_cast<int>(corners.top) * magnify),
          right(static_cast<int>(corners.right) * magnify),
          bottom(static_cast<int>(corners.bottom) * magnify) {}
};

/// An edge's x, in quarter pixels, on the four lines of a row at once.
struct Edge {
    float x;
    int y;
    float slope;

    Edge(const ScreenVertex& from, const ScreenVertex& to)
        : x(static_cast<float>(from.x)),
          y(from.y),
          slope(to.y > from.y ? static_cast<float>(to.x - from.x) / static_cast<float>(to.y - from.y) : 0) {}
    [[nodiscard]] Float4 at(Int4 lines) const { return x + toFloats(lines - y) * slope; }
};

int least(Int4 v) {
    return std::min({v[0], v[1], v[2], v[3]});
}
int most(Int4 v) {
    return std::max({v[0], v[1], v[2], v[3]});
}

Float4 clampLanes(Float4 value, int low, int high) {
    const Float4 lows = toFloats(splat(low));
    const Float4 highs = toFloats(splat(high));
    return value < lows ? lows : value > highs ? highs : value;
}

/// `value` is not negative.
Int4 roundedUp(Float4 value) {
    const Int4 whole = truncateLanes(value);
    return whole - (toFloats(whole) < value);
}

Gradients gradientsOf(const ScreenTriangle& corners, const Carries& carries, bool perspective) {
    const ScreenVertex& a = corners[0];
    const ScreenVertex& b = corners[1];
    const ScreenVertex& c = corners[2];
    Gradients gradients;
    gradients.x = a.x >> 2;
    gradients.y = a.y >> 2;
    const auto pixels = [](int quarters) { return static_cast<float>(quarters) * 0.25F; };
    const float perArea = 16.0F / static_cast<float>(std::int64_t{b.x - a.x} * (c.y - a.y) -
                                                     std::int64_t{c.x - a.x} * (b.y - a.y));
    const auto through = [&](Float4 atA, Float4 atB, Float4 atC) {
        Plane plane;
        plane.perColumn = ((atB - atA) * pixels(c.y - a.y) - (atC - atA) * pixels(b.y - a.y)) * perArea;
        plane.perRow = ((atC - atA) * pixels(b.x - a.x) - (atB - atA) * pixels(c.x - a.x)) * perArea;
        plane.value = atA - plane.perColumn * pixels(a.x & 3) - plane.perRow * pixels(a.y & 3);
        return plane;
    };
    if (carries.shade) {
        const auto shade = [](const ScreenVertex& v) { return toFloats(toLanes(v.color)) + 0.5F; };
        gradients.shade = through(shade(a), shade(b), shade(c));
    }
    // The RSP scales 1/w so that the nearest corner has a half, which shows when nothing divides by it.
    const float scale = (perspective ? 1.0F : 0.5F) / std::max({a.inverseW, b.inverseW, c.inverseW});
    const auto texture = [&](const ScreenVertex& v) {
        const float weight = carries.texture ? v.inverseW * scale : 0;
        return Float4{v.s * weight, v.t * weight, weight, carries.depth ? static_cast<float>(v.z * 8) : 0};
    };
    gradients.texture = through(texture(a), texture(b), texture(c));
    gradients.slopeLog = slopeLogOf(gradients.texture.perColumn[3] / 8, gradients.texture.perRow[3] / 8);
    return gradients;
}

}  // namespace

void Rdp::triangle(const ScreenTriangle& corners, const Carries& carries) {
    const ScreenVertex* top = corners.data();
    const ScreenVertex* middle = &corners[1];
    const ScreenVertex* bottom = &corners[2];
    if (middle->y < top->y) std::swap(top, middle);
    if (bottom->y < middle->y) std::swap(middle, bottom);
    if (middle->y < top->y) std::swap(top, middle);

    const Window scissor(state_.scissor, options_.magnify);
    const int firstLine = std::max(top->y, scissor.top);
    const int endLine = std::min(bottom->y, scissor.bottom);
    const auto words = static_cast<int>(carries.triangleBytes() / 8);
    const int skippedRows = std::max(std::min(firstLine, bottom->y) - top->y, 0) / 4;
    meter_.rdp(RdpWork::Primitives,
               clocks::kPrimitive + words * clocks::kCommandWord + skippedRows * clocks::kLineAboveScissor);
    if (firstLine >= endLine) return;

    Gradients gradients = gradientsOf(corners, carries, state_.high(high::kPerspective));
    usePrimitiveDepth(gradients);
    const Edge major(*top, *bottom);
    const Edge upper(*top, *middle);
    const Edge lower(*middle, *bottom);
    const bool majorOnLeft = std::int64_t{middle->x - top->x} * (bottom->y - top->y) >
                             std::int64_t{bottom->x - top->x} * (middle->y - top->y);
    for (int row = firstLine >> 2; row * 4 < endLine; ++row) {
        const Int4 lines = splat(row * 4) + Int4{0, 1, 2, 3};
        const Float4 minor = lines < middle->y ? upper.at(lines) : lower.at(lines);
        const Float4 left = majorOnLeft ? major.at(lines) : minor;
        const Float4 right = majorOnLeft ? minor : major.at(lines);
        const Int4 valid = (lines >= firstLine) & (lines < endLine);
        const Int4 onScreen =
            valid & (right >= static_cast<float>(scissor.left)) & (left < static_cast<float>(scissor.right));
        if (least(onScreen) == 0) {
            meter_.rdp(RdpWork::Spans, clocks::kLineAboveScissor);
            continue;
        }
        const Float4 from = clampLanes(left, scissor.left, scissor.right);
        const Float4 to = clampLanes(right, scissor.left, scissor.right);
        const int first = least(valid ? truncateLanes(from) : splat(scissor.right)) >> 2;
        const int last = most(valid & truncateLanes(to)) >> 2;
        if (first <= last)
            drawSpan({row, first, last, valid & roundedUp(from), valid & roundedUp(to)}, gradients);
    }
    reportFaults();
}

void Rdp::textureRectangle(std::uint64_t word, std::uint32_t start, std::uint32_t steps) {
    const auto command = decodeAs<TextureRectangle>(word);
    const auto half = [](std::uint32_t pair, unsigned low) {
        return static_cast<float>(static_cast<std::int16_t>(pair >> low));
    };
    // The steps are s5.10 texels to a pixel, or to four pixels in copy mode.
    const float perStep = 1.0F / static_cast<float>(32 * options_.magnify);
    const float perColumn = state_.cycleType() == high::kCopy ? perStep / 4 : perStep;
    Gradients gradients;
    Plane& plane = gradients.texture;
    if (opcodeOf(word) == FlippedRectangle::kOpcode) {
        plane.perColumn[1] = half(steps, 0) * perColumn;
        plane.perRow[0] = half(steps, 16) * perStep;
    } else {
        plane.perColumn[0] = half(steps, 16) * perColumn;
        plane.perRow[1] = half(steps, 0) * perStep;
    }
    const Window window(command.corners, options_.magnify);
    gradients.x = window.left >> 2;
    gradients.y = window.top >> 2;
    plane.value = Float4{half(start, 16), half(start, 0), 1, 0};
    if (!state_.bypasses()) plane.value -= plane.perColumn * (static_cast<float>(window.left & 3) / 4);
    if (state_.high(high::kPerspective) && state_.readsTexture(0)) {
        problems_.report(Rule::TileSetup,
                         "a texture rectangle has no w, so perspective correction must be off");
    }
    rectangle(command.corners, {.texture = true, .tile = command.tile}, gradients);
}

void Rdp::rectangle(const Corners& corners, const Carries& carries, Gradients gradients) {
    mayDraw(carries);
    usePrimitiveDepth(gradients);
    meter_.rdp(RdpWork::Primitives, clocks::kPrimitive);
    // Fill and copy mode draw whole pixels, and include the last row and column.
    const Corners whole{corners.left & ~3U, corners.top & ~3U, (corners.right | 3U) + 1,
                        (corners.bottom | 3U) + 1};
    const Window window(state_.bypasses() ? whole : corners, options_.magnify);
    const Window scissor(state_.scissor, options_.magnify);
    const int left = std::max(window.left, scissor.left);
    const int right = std::min(window.right, scissor.right);
    const int top = std::max(window.top, scissor.top);
    const int bottom = std::min(window.bottom, scissor.bottom);
    if (left >= right) return;
    for (int row = top >> 2; row * 4 < bottom; ++row) {
        const Int4 lines = splat(row * 4) + Int4{0, 1, 2, 3};
        const Int4 valid = (lines >= top) & (lines < bottom);
        drawSpan({row, left >> 2, (right - 1) >> 2, valid & left, valid & right}, gradients);
    }
    reportFaults();
}

void Rdp::usePrimitiveDepth(Gradients& gradients) const {
    if (!state_.low(low::kPrimitiveDepth)) return;
    gradients.texture.value[3] = static_cast<float>((state_.primitiveDepth.depth & 0x7FFFU) * 8);
    gradients.texture.perColumn[3] = gradients.texture.perRow[3] = 0;
    gradients.slopeLog = std::bit_width(state_.primitiveDepth.slope | 1U) - 1;
}

void Rdp::drawSpan(const Span& span, const Gradients& gradients) {
    RdpFigures& figures = meter_.figures.rdp;
    const int pixels = span.last - span.first + 1;
    if (state_.bypasses()) {
        state_.cycleType() == high::kFill ? pipeline_.fill(span) : pipeline_.copy(span, gradients);
        figures.fillPixels += pixels;
        return meter_.rdp(RdpWork::Fills, clocks::kOneCycleSpan +
                                              fillClocks(pixels * static_cast<int>(bitsOf(color_->size)) / 8,
                                                         options_.video));
    }
    const SpanCost cost = pipeline_.shade(span, gradients);
    ++figures.spans;
    figures.pixels += pixels;
    figures.pixelsWritten += cost.written;
    meter_.rdp(RdpWork::Spans, state_.twoCycle() ? clocks::kTwoCycleSpan : clocks::kOneCycleSpan);
    meter_.rdp(RdpWork::Pixels, cost.clocks);
    if (!options_.overdraw) return;
    std::uint8_t* counts = &color_->overdraw[static_cast<std::size_t>(span.y) * color_->width];
    for (int x = span.first; x <= span.last; ++x) counts[x] += counts[x] < 255 ? 1 : 0;
}

void Rdp::reportFaults() {
    const unsigned faults = std::exchange(pipeline_.faults, 0);
    if (faults == 0 || tilesInUse_ == 0) return;
    if ((faults & fault::kNotLoaded) != 0)
        problems_.report(Rule::TexelNotLoaded, "reads texels that were never loaded");
    if ((faults & fault::kNoPalette) != 0)
        problems_.report(Rule::TexelNotLoaded, "reads palette entries that were never loaded");
    if ((faults & fault::kWrongRow) != 0) {
        problems_.report(Rule::LoadBlockWidth,
                         "reads texels that were loaded as part of another row; check the tile's line and "
                         "the load's width");
    }
}

}  // namespace n64opt::rdp
