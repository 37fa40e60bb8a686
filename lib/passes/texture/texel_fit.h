// Fitting a small grid of texels to a larger picture, where it is seen.
#pragma once

#include <span>
#include <vector>

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Texels before they are rounded to a format, with channels from 0 to 255.
struct FittedTexels {
    Image image;
    std::vector<float> weights;  ///< How much of the surface shows each texel's colour.
};

/// A picture as a material's faces use it: each pixel weighted by the area of surface that shows it.
class UsedImage {
public:
    /// `faces` point at faces whose UVs are on `image`. The material gives the wrap modes and what alpha
    /// means.
    UsedImage(const Image& image, const Material& material, std::span<const Face* const> faces);

    /// The size that it is held at: the source's, or less, or a power of two where it repeats.
    [[nodiscard]] int width() const { return image_.width; }
    [[nodiscard]] int height() const { return image_.height; }
    [[nodiscard]] Layer layer() const { return layer_; }
    [[nodiscard]] Wraps wraps() const { return wraps_; }

    /// The texels whose bilinear filtering comes closest to the picture, in the least-squares sense. That is
    /// sharper than shrinking it, and parts that no face shows cannot bleed in.
    [[nodiscard]] FittedTexels fit(int width, int height) const;

    /// The mean squared error of a channel, over the surface, if it showed `texels` instead. Glaring
    /// errors count extra.
    [[nodiscard]] double errorOf(const Image& texels) const;

    /// A quick guess at the error at a size, for ranking sizes of one area.
    [[nodiscard]] double guessError(int width, int height) const;

private:
    struct Sample {
        glm::vec2 uv;
        float weight;
        Rgba color;
    };

    Image image_;
    Wraps wraps_;
    Layer layer_;
    std::vector<Sample> samples_;  ///< Their weights sum to 1.
    glm::vec2 roughness_{};        ///< The mean squared difference between neighbours, along each axis.
};

/// The RDP draws a cut-out wherever its filtered alpha reaches this.
inline constexpr int kCutoutEdgeAlpha = 32;

/// Averages when it shrinks, weighting colours by their alpha, and interpolates when it enlarges.
[[nodiscard]] Image resized(const Image& image, int width, int height, Wraps wraps);

/// Gives fully transparent pixels the colour of the nearest visible ones, so that filtering makes no halo.
void spreadColors(Image& image, Wraps wraps);

}  // namespace n64opt::passes
