#include "lib/passes/texture/plain_alpha.h"

#include <algorithm>

namespace n64opt::passes {

Image withPlainAlpha(Image image, const Material& material) {
    std::array<std::uint8_t, 256> plain{};
    const float edge = std::clamp(material.cutoff * 255, 1.0F, 254.0F);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const auto alpha = static_cast<float>(i);
        const float cutout =
            kCutoutEdgeAlpha + (alpha - edge) * (255 - kCutoutEdgeAlpha) / (255 - edge) + 0.5F;
        plain[i] =
            static_cast<std::uint8_t>(material.layer == Layer::Opaque   ? 255
                                      : material.layer == Layer::Cutout ? std::clamp(cutout, 0.0F, 255.0F)
                                                                        : alpha);
    }
    for (Rgba& pixel : image.pixels) pixel[3] = plain[pixel[3]];
    return image;
}

}  // namespace n64opt::passes
