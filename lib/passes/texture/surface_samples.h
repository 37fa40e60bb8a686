// Fitting texels to the colours that a surface should show.
#pragma once

#include <vector>

#include "lib/passes/texture/plain_alpha.h"
#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Texels before they are rounded to a format.
struct FittedTexels {
    Image image;
    std::vector<float> weights;  ///< The share of the surface that shows each texel's colour.
};

/// Points of a surface: where each is in a texture, and the colour that it should have there.
class SurfaceSamples {
public:
    SurfaceSamples(Wraps wraps, Layer layer) : wraps_(wraps), layer_(layer) {}

    /// The colour has plain alpha (`withPlainAlpha`).
    void add(glm::vec2 uv, Rgba color, float area) {
        samples_.push_back({uv, area, color});
        area_ += area;
    }
    [[nodiscard]] double area() const { return area_; }
    [[nodiscard]] Wraps wraps() const { return wraps_; }
    [[nodiscard]] Layer layer() const { return layer_; }

    /// With `refine`, moves texels from `start` until their bilinear filtering comes closest to the samples,
    /// in the least-squares sense. That is sharper than averaging, and what no face shows cannot bleed in.
    [[nodiscard]] FittedTexels fit(Image start, bool refine) const;

    /// The mean squared error of a channel if the surface showed `texels`. Glaring errors count extra.
    [[nodiscard]] double errorOf(const Image& texels) const;

private:
    struct Sample {
        glm::vec2 uv;
        float area;
        Rgba color;
    };

    Wraps wraps_;
    Layer layer_;
    std::vector<Sample> samples_;
    double area_ = 0;
};

}  // namespace n64opt::passes
