#include "lib/passes/texture/used_image.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "lib/image/edit.h"
#include "lib/passes/texture/plain_alpha.h"
#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

/// No texture is larger along either axis, and four samples across a usual texel are enough.
constexpr int kWorkingSize = 256;

int workingSize(int size, Wrap wrap) {
    const bool usable = wrap == Wrap::Clamp || std::has_single_bit(static_cast<unsigned>(size));
    return std::min(usable ? size : static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))) * 2,
                    kWorkingSize);
}

std::vector<float> surfaceWeights(int width, int height, Wraps wraps, std::span<const Face* const> faces) {
    std::vector<float> weights(static_cast<std::size_t>(width) * height);
    const glm::vec2 size(width, height);
    // However many faces tile the picture, the work stays within a few million samples.
    const float mostSamples =
        std::clamp(4e6F / static_cast<float>(faces.size()), 4.0F, 2 * size.x * size.y + 4);
    for (const Face* face : faces) {
        const auto& [a, b, c] = face->corners;
        const glm::vec2 ab = (b.uv - a.uv) * size;
        const glm::vec2 ac = (c.uv - a.uv) * size;
        const float pixels =
            std::abs(ab.x * ac.y - ab.y * ac.x) / 2 + std::max(glm::length(ab), glm::length(ac));
        const auto count = static_cast<unsigned>(std::min(1.5F * pixels + 1, mostSamples));
        const float share = (areaOf(*face) + 1e-20F) / static_cast<float>(count);
        for (unsigned i = 0; i < count; ++i) {
            const glm::vec3 at = spreadPoint(i);
            const Footprint footprint =
                footprintAt(a.uv * at.x + b.uv * at.y + c.uv * at.z, width, height, wraps, true);
            weights[footprint.texels[0]] += share;
        }
    }
    return weights;
}

}  // namespace

UsedImage::UsedImage(const Image& image, const Material& material, std::span<const Face* const> faces)
    : image_(resized(withPlainAlpha(image, material), workingSize(image.width, material.wraps[0]),
                     workingSize(image.height, material.wraps[1]), material.wraps)),
      samples_(material.wraps, material.layer) {
    const Wraps wraps = material.wraps;
    spreadColors(image_, wraps);
    const std::vector<float> weights = faces.empty() ? std::vector(image_.pixels.size(), 1.0F)
                                                     : surfaceWeights(width(), height(), wraps, faces);
    // A cut-out's edge runs between the pixels, so it takes several points in each to see where.
    const bool cutout = material.layer == Layer::Cutout;
    const int points = cutout ? std::clamp(kWorkingSize / std::max(width(), height()), 1, 3) : 1;
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            const float weight = weights[y * width() + x];
            if (!(weight > 0)) continue;
            const Rgba color = image_.at(x, y);
            for (int i = 0; i < points * points; ++i) {
                const glm::vec2 uv = (glm::vec2(x, y) + (glm::vec2(i % points, i / points) + 0.5F) /
                                                            static_cast<float>(points)) /
                                     glm::vec2(width(), height());
                Rgba shown = points == 1 ? color : roundColor(sampleImage(image_, uv, wraps));
                if (cutout)
                    shown[3] =
                        sampleImage(image, uv, wraps, material.nearest).a >= material.cutoff * 255 ? 255 : 0;
                samples_.add(uv, shown, weight);
            }
            const auto differenceTo = [&](int column, int row) {
                const glm::vec4 d = toVector(color) - toVector(image_.at(wrapIndex(column, width(), wraps[0]),
                                                                         wrapIndex(row, height(), wraps[1])));
                return glm::dot(d, d) + 1e-3F;
            };
            roughness_ +=
                glm::dvec2(differenceTo(x + 1, y), differenceTo(x, y + 1)) * static_cast<double>(weight);
        }
    }
}

FittedTexels UsedImage::fit(int width, int height) const {
    Image start = resized(image_, width, height, samples_.wraps());
    spreadColors(start, samples_.wraps());
    return samples_.fit(std::move(start), width != image_.width || height != image_.height);
}

double UsedImage::guessError(int width, int height) const {
    return glm::dot(roughness_, glm::dvec2(image_.width, image_.height) / glm::dvec2(width, height) - 1.0);
}

}  // namespace n64opt::passes
