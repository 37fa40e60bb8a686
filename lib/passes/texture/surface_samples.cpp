#include "lib/passes/texture/surface_samples.h"

#include <algorithm>

#include "lib/image/edit.h"
#include "lib/image/lanes.h"
#include "lib/passes/texture/plain_alpha.h"

namespace n64opt::passes {
namespace {

constexpr int kRefinements = 4;
/// A cut-out's wrong pixel counts as this much error in each channel.
constexpr float kWrongCutoutError = 100;
/// A small detail that is lost, such as an eye, matters more than its share of the surface says. So a squared
/// error of this size counts double, and larger ones more, up to a limit.
constexpr float kGlaringError = 100;
constexpr float kMostGlare = 15;

/// Lost detail blurs away with distance, and a colour cast over the whole surface does not. Without this, a
/// grey format would win for rust or bark by having twice the texels. Rounding to five bits makes so much of
/// one.
constexpr double kCastWeight = 8;
constexpr double kUnseenCast = 4;

}  // namespace

FittedTexels SurfaceSamples::fit(Image start, bool refine) const {
    FittedTexels fitted{std::move(start), {}};
    std::vector<Rgba>& pixels = fitted.image.pixels;
    fitted.weights.resize(pixels.size());
    std::vector<Footprint> footprints;
    footprints.reserve(samples_.size());
    const auto perArea = static_cast<float>(1 / (255 * area_));
    const auto shareOf = [&](const Sample& sample) {
        return sample.area * perArea * static_cast<float>(sample.color[3]);
    };
    for (const Sample& sample : samples_) {
        const Footprint& footprint =
            footprints.emplace_back(footprintAt(sample.uv, fitted.image.width, fitted.image.height, wraps_));
        for (std::size_t i = 0; i < 4; ++i)
            fitted.weights[footprint.texels[i]] += shareOf(sample) * footprint.weights[i];
    }
    if (!refine) return fitted;

    // Each round moves every texel by the mean error of the samples that it reaches. Alpha stays an average.
    std::vector<Float4> texels(pixels.size());
    std::ranges::transform(pixels, texels.begin(), [](Rgba pixel) { return toFloats(toLanes(pixel)); });
    std::vector<Float4> pulls(texels.size());
    for (int round = 0; round < kRefinements; ++round) {
        std::ranges::fill(pulls, Float4{});
        for (std::size_t s = 0; s < samples_.size(); ++s) {
            const Footprint& footprint = footprints[s];
            Float4 error = toFloats(toLanes(samples_[s].color));
            for (std::size_t i = 0; i < 4; ++i) error -= texels[footprint.texels[i]] * footprint.weights[i];
            error *= shareOf(samples_[s]) * Float4{1, 1, 1, 0};
            for (std::size_t i = 0; i < 4; ++i) pulls[footprint.texels[i]] += error * footprint.weights[i];
        }
        for (std::size_t i = 0; i < texels.size(); ++i) {
            if (fitted.weights[i] > 0) texels[i] += pulls[i] / fitted.weights[i];
        }
    }
    std::ranges::transform(texels, pixels.begin(),
                           [](Float4 texel) { return toRgba(clampToByte(truncateLanes(texel + 0.5F))); });
    return fitted;
}

double SurfaceSamples::errorOf(const Image& texels) const {
    double total = 0;
    glm::dvec3 cast{};
    for (const Sample& sample : samples_) {
        const glm::vec4 shown = sampleImage(texels, sample.uv, wraps_);
        const glm::vec4 d = shown - toVector(sample.color);
        cast += glm::vec3(d) * (sample.area * static_cast<float>(sample.color[3]) / 255);
        float error = (d.r * d.r + d.g * d.g + d.b * d.b) / 3;
        if (layer_ == Layer::Cutout) {
            const bool solid = sample.color[3] >= kCutoutEdgeAlpha;
            if (!solid) error = 0;
            if (solid != (shown.a >= kCutoutEdgeAlpha)) error = kWrongCutoutError * kWrongCutoutError;
        } else if (layer_ == Layer::Translucent) {
            error = error * static_cast<float>(sample.color[3]) / 255 + d.a * d.a;
        }
        total += error * (1 + std::min(error / kGlaringError, kMostGlare)) * sample.area;
    }
    cast = glm::max(glm::abs(cast) / area_ - kUnseenCast, 0.0);
    return total / area_ + kCastWeight * glm::dot(cast, cast) / 3;
}

}  // namespace n64opt::passes
