// From a span of pixels to the colour and depth images: textures, combiner, Z test and blender.
#pragma once

#include <array>
#include <cstdint>

#include "lib/image/lanes.h"
#include "lib/rdp/primitive.h"
#include "lib/rdp/rdp_state.h"
#include "lib/rdp/rdp_timing.h"
#include "lib/rdp/sampler.h"
#include "lib/rdp/surface.h"

namespace n64opt::rdp {

/// Four values that vary linearly over the screen, from the top left corner of pixel (x, y).
struct Plane {
    Float4 value{};
    Float4 perColumn{};
    Float4 perRow{};
};

struct Gradients {
    int x = 0;
    int y = 0;
    Plane shade;
    Plane texture;  ///< s and t over w, then 1 over w, then 18-bit depth.
    unsigned slopeLog = 0;
};

/// One row of a primitive. The RDP samples it on four lines, each covered from `left` up to `right`, in
/// quarter pixels.
struct Span {
    int y;
    int first;
    int last;
    Int4 left;
    Int4 right;
};

struct SpanCost {
    float clocks = 0;
    int written = 0;
};

class PixelPipeline {
public:
    /// Call before drawing, whenever anything but the primitive colour has changed.
    void configure(const RdpState& state, const Carries& carries, Surface& color, Surface* depth,
                   const RunTable& runs);
    void setPrimitiveColor(const SetPrimitiveColor& primitive);

    [[nodiscard]] SpanCost shade(const Span& span, const Gradients& gradients) {
        return (this->*shade_)(span, gradients);
    }
    void fill(const Span& span) const;
    void copy(const Span& span, const Gradients& gradients);

    bool colors = true;   ///< As `Options::colors`.
    unsigned faults = 0;  ///< Of the texture reads so far.

private:
    /// The state of one pixel on its way down.
    struct Fragment {
        int x;
        int y;
        int coverage;  ///< Of eight samples.
        int depth;
        Int4 shade;
        Int4 color;
        int comparedAlpha;
        bool blends;
        bool overflows;  ///< With what is in memory, the coverage is more than a pixel.
        int slopeAboveMemory;
    };
    struct MemoryPixel {
        Int4 color;
        int coverage;
    };

    template <bool Common>
    [[nodiscard]] SpanCost shadeSpan(const Span& span, const Gradients& gradients);
    template <bool Common>
    [[nodiscard]] bool shadePixel(Fragment& fragment, Float4 texture, const Gradients& gradients);
    template <bool Common>
    [[nodiscard]] bool color(Fragment& fragment, Float4 texture, const Gradients& gradients);
    template <bool Common>
    [[nodiscard]] bool testDepth(Fragment& fragment, std::size_t at, int memoryCoverage,
                                 unsigned slopeLog) const;
    template <bool Common>
    [[nodiscard]] Int4 blend(const Fragment& fragment, const MemoryPixel& memory) const;
    template <bool Common>
    [[nodiscard]] MemoryPixel readPixel(std::size_t at) const;
    template <bool Common>
    void writePixel(std::size_t at, Int4 color, int coverage) const;
    template <bool Common>
    [[nodiscard]] std::uint32_t lowModes() const;

    void sampleTwoTiles(Float4 texture, const Gradients& gradients);
    [[nodiscard]] Int4 texCoords(Float4 texture) const;
    [[nodiscard]] Int4 combine(std::size_t cycle) const;
    [[nodiscard]] Int4 blendCycle(const Blender& blender, Int4 input, const Fragment& fragment,
                                  const MemoryPixel& memory, bool normalize) const;
    [[nodiscard]] Int4 blenderColor(Blender::Color which, Int4 input, const MemoryPixel& memory) const;
    [[nodiscard]] Int4 dither(Int4 color, int x, int y);
    [[nodiscard]] int noise();
    void setInput(CombinerInput source, Int4 value);

    const RdpState* state_ = nullptr;
    Carries carries_;
    Surface* color_ = nullptr;
    Surface* depth_ = nullptr;
    const RunTable* runs_ = nullptr;
    SpanCost (PixelPipeline::*shade_)(const Span&, const Gradients&) = nullptr;
    std::array<Sampler, 8> samplers_;
    std::array<Int4, kCombinerInputCount> inputs_{};
    std::array<Blender, 2> blenders_{};
    std::array<bool, 2> textures_{};
    bool twoCycle_ = false;
    bool findsMip_ = false;
    bool readsNoise_ = false;
    std::uint32_t noise_ = 1;
};

}  // namespace n64opt::rdp
