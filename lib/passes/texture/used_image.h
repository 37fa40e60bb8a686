#pragma once

#include <span>

#include "lib/passes/texture/surface_samples.h"

namespace n64opt::passes {

/// A picture as a material's faces use it: each pixel weighted by the area of surface that shows it.
class UsedImage {
public:
    /// The material gives the wrap modes and what alpha means. With no faces, every pixel counts alike.
    UsedImage(const Image& image, const Material& material, std::span<const Face* const> faces);

    /// The size that it is held at: the source's, or less, or a power of two where it repeats.
    [[nodiscard]] int width() const { return image_.width; }
    [[nodiscard]] int height() const { return image_.height; }
    [[nodiscard]] const SurfaceSamples& samples() const { return samples_; }

    [[nodiscard]] FittedTexels fit(int width, int height) const;

    /// A quick guess at the error at a size, in no unit, for ranking sizes of one area.
    [[nodiscard]] double guessError(int width, int height) const;

private:
    Image image_;
    SurfaceSamples samples_;
    glm::dvec2 roughness_{};  ///< The squared differences between neighbours, along each axis.
};

}  // namespace n64opt::passes
