// Choosing a texture's format and size by measured error.
#pragma once

#include <optional>

#include "lib/passes/texture/texel_fit.h"

namespace n64opt::passes {

struct FormatOptions {
    std::optional<TextureFormat> format;  ///< Otherwise all nine compete.
    bool mipmaps = false;
    bool keepSize = false;  ///< Never smaller than what fits.
};

struct ChosenTexture {
    Texture texture;
    double error = 0;  ///< As `UsedImage::errorOf`.

    [[nodiscard]] int bytes() const { return texture.bytes() + 2 * static_cast<int>(texture.palette.size()); }
};

/// Of the textures that fit TMEM, the smallest whose error is about as low as any's.
[[nodiscard]] ChosenTexture chooseTexture(const UsedImage& image, const FormatOptions& options);

/// Rounds texels to a format. In a cut-out, those with at least `solidAlpha` are solid and the rest are
/// holes.
[[nodiscard]] Texture quantize(const FittedTexels& texels, TextureFormat format, Layer layer,
                               int solidAlpha = 128);

}  // namespace n64opt::passes
