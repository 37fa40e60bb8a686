// Choosing a texture's format and size by measured error.
#pragma once

#include <optional>

#include "lib/passes/texture/used_image.h"

namespace n64opt::passes {

struct FormatOptions {
    std::optional<TextureFormat> format;  ///< Otherwise they compete.
    bool mipmaps = false;
    bool keepSize = false;  ///< Never smaller than what fits.
    int mostBytes = kTmemBytes;
};

struct ChosenTexture {
    Texture texture;
    double error = 0;  ///< As `SurfaceSamples::errorOf`.

    [[nodiscard]] int bytes() const { return texture.bytes() + 2 * static_cast<int>(texture.palette.size()); }
};

/// The most error that cannot be told from `leastError` in a 16-bit frame buffer.
[[nodiscard]] inline double toleratedError(double leastError) {
    return leastError * 1.05 + 2;
}

/// Of the textures that fit TMEM, the smallest whose error is about as low as any's.
[[nodiscard]] ChosenTexture chooseTexture(const UsedImage& image, const FormatOptions& options);

/// These texels in each format that holds them within `mostBytes`.
[[nodiscard]] std::vector<ChosenTexture> inEachFormat(const FittedTexels& texels,
                                                      const SurfaceSamples& samples, int mostBytes);
[[nodiscard]] ChosenTexture smallestOfTheBest(std::vector<ChosenTexture> candidates);

/// Rounds texels to a format. In a cut-out, those with at least `solidAlpha` are solid and the rest are
/// holes.
[[nodiscard]] Texture quantize(const FittedTexels& texels, TextureFormat format, Layer layer,
                               int solidAlpha = 128);

}  // namespace n64opt::passes
