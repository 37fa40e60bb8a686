#include "lib/passes/texture/texel_fit.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <stb_image_resize.h>

#include "lib/base/lanes.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// No texture is larger along either axis, and four samples across a usual texel are enough.
constexpr int kWorkingSize = 256;
constexpr int kRefinements = 4;
/// A cut-out's wrong pixel counts as this much error in each channel.
constexpr float kWrongCutoutError = 100;
/// A small detail that is lost, such as an eye, matters more than its share of the surface says. So a squared
/// error of this size counts double, and larger ones more, up to a limit.
constexpr float kGlaringError = 100;
constexpr float kMostGlare = 15;

int workingSize(int size, Wrap wrap) {
    const bool usable = wrap == Wrap::Clamp || std::has_single_bit(static_cast<unsigned>(size));
    return std::min(usable ? size : static_cast<int>(std::bit_ceil(static_cast<unsigned>(size))) * 2,
                    kWorkingSize);
}

/// Makes alpha mean the same for every material: 255 if it is opaque, and for a cut-out, 128 at its edge.
Image withPlainAlpha(Image image, const Material& material) {
    std::array<std::uint8_t, 256> plain{};
    const float edge = std::clamp(material.cutoff * 255, 1.0F, 254.0F);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        const auto alpha = static_cast<float>(i);
        const float cutout = 128 + (alpha - edge) * 128 / std::min(edge, 255 - edge);
        plain[i] =
            static_cast<std::uint8_t>(material.layer == Layer::Opaque   ? 255
                                      : material.layer == Layer::Cutout ? std::clamp(cutout, 0.0F, 255.0F)
                                                                        : alpha);
    }
    for (Rgba& pixel : image.pixels) pixel[3] = plain[pixel[3]];
    return image;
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

float squaredColor(Float4 d) {
    return (d[0] * d[0] + d[1] * d[1] + d[2] * d[2]) / 3;
}

}  // namespace

Image resized(const Image& image, int width, int height, Wraps wraps) {
    if (width == image.width && height == image.height) return image;
    if (const int factor = image.width / width;
        factor > 0 && width * factor == image.width && height * factor == image.height &&
        std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel[3] == 255; })) {
        return boxFilter(image, factor);
    }
    const auto edge = [](Wrap wrap) { return wrap == Wrap::Repeat ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP; };
    const auto filter = [](int from, int to) { return to > from ? STBIR_FILTER_TRIANGLE : STBIR_FILTER_BOX; };
    Image result(width, height);
    stbir_resize(image.pixels.data(), image.width, image.height, 0, result.pixels.data(), width, height, 0,
                 STBIR_TYPE_UINT8, 4, 3, 0, edge(wraps[0]), edge(wraps[1]), filter(image.width, width),
                 filter(image.height, height), STBIR_COLORSPACE_LINEAR, nullptr);
    return result;
}

void spreadColors(Image& image, Wraps wraps) {
    // A flood from all visible pixels at once; each new pixel averages the neighbours reached before it.
    std::vector<int> distances(image.pixels.size(), -1);
    std::vector<int> queue;
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
        if (image.pixels[i][3] == 0) continue;
        distances[i] = 0;
        queue.push_back(i);
    }
    if (queue.size() == image.pixels.size()) return;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int at = queue[next];
        glm::vec4 sum{};
        for (int i = 0; i < 9; ++i) {
            const int other = wrapIndex(at / image.width + i / 3 - 1, image.height, wraps[1]) * image.width +
                              wrapIndex(at % image.width + i % 3 - 1, image.width, wraps[0]);
            if (distances[other] < 0) {
                distances[other] = distances[at] + 1;
                queue.push_back(other);
            } else if (distances[other] < distances[at]) {
                sum += glm::vec4(glm::vec3(toVector(image.pixels[other])), 1);
            }
        }
        if (sum.a > 0) image.pixels[at] = roundColor({glm::vec3(sum) / sum.a, 0});
    }
}

UsedImage::UsedImage(const Image& image, const Material& material, std::span<const Face* const> faces)
    : image_(resized(withPlainAlpha(image, material), workingSize(image.width, material.wraps[0]),
                     workingSize(image.height, material.wraps[1]), material.wraps)),
      wraps_(material.wraps),
      layer_(material.layer) {
    spreadColors(image_, wraps_);
    const std::vector<float> weights = surfaceWeights(width(), height(), wraps_, faces);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (int y = 0; y < height(); ++y) {
        for (int x = 0; x < width(); ++x) {
            const auto weight = static_cast<float>(weights[y * width() + x] / total);
            if (!(weight > 0)) continue;
            const Rgba color = image_.at(x, y);
            samples_.push_back({(glm::vec2(x, y) + 0.5F) / glm::vec2(width(), height()), weight, color});
            const auto differenceTo = [&](int column, int row) {
                const Float4 d =
                    toFloats(toLanes(color) - toLanes(image_.at(wrapIndex(column, width(), wraps_[0]),
                                                                wrapIndex(row, height(), wraps_[1]))));
                return squaredColor(d) + d[3] * d[3];
            };
            roughness_ += weight * glm::vec2(differenceTo(x + 1, y), differenceTo(x, y + 1));
        }
    }
}

FittedTexels UsedImage::fit(int width, int height) const {
    FittedTexels fitted{resized(image_, width, height, wraps_),
                        std::vector<float>(static_cast<std::size_t>(width) * height)};
    spreadColors(fitted.image, wraps_);
    std::vector<Footprint> footprints;
    footprints.reserve(samples_.size());
    const auto visibility = [](const Sample& sample) {
        return sample.weight * static_cast<float>(sample.color[3]) / 255;
    };
    for (const Sample& sample : samples_) {
        const Footprint& footprint = footprints.emplace_back(footprintAt(sample.uv, width, height, wraps_));
        for (std::size_t i = 0; i < 4; ++i)
            fitted.weights[footprint.texels[i]] += visibility(sample) * footprint.weights[i];
    }
    if (width == image_.width && height == image_.height) return fitted;

    // Each round moves every texel by the mean error of the samples that it reaches. Alpha stays an average.
    std::vector<Float4> texels;
    for (const Rgba& pixel : fitted.image.pixels) texels.push_back(toFloats(toLanes(pixel)));
    std::vector<Float4> pulls(texels.size());
    for (int round = 0; round < kRefinements; ++round) {
        std::ranges::fill(pulls, Float4{});
        for (std::size_t s = 0; s < samples_.size(); ++s) {
            const Footprint& footprint = footprints[s];
            Float4 error = toFloats(toLanes(samples_[s].color));
            for (std::size_t i = 0; i < 4; ++i) error -= texels[footprint.texels[i]] * footprint.weights[i];
            error *= visibility(samples_[s]) * Float4{1, 1, 1, 0};
            for (std::size_t i = 0; i < 4; ++i) pulls[footprint.texels[i]] += error * footprint.weights[i];
        }
        for (std::size_t i = 0; i < texels.size(); ++i) {
            if (fitted.weights[i] > 0) texels[i] += pulls[i] / fitted.weights[i];
        }
    }
    for (std::size_t i = 0; i < texels.size(); ++i)
        fitted.image.pixels[i] = toRgba(clampToByte(truncateLanes(texels[i] + 0.5F)));
    return fitted;
}

double UsedImage::errorOf(const Image& texels) const {
    double total = 0;
    for (const Sample& sample : samples_) {
        const glm::vec4 shown = sampleImage(texels, sample.uv, wraps_);
        const Float4 d = Float4{shown.r, shown.g, shown.b, shown.a} - toFloats(toLanes(sample.color));
        float error = squaredColor(d);
        if (layer_ == Layer::Cutout) {
            const bool solid = sample.color[3] >= 128;
            error = solid != (shown.a >= kCutoutEdgeAlpha) ? kWrongCutoutError * kWrongCutoutError
                    : solid                                ? error
                                                           : 0;
        } else if (layer_ == Layer::Translucent) {
            error = error * static_cast<float>(sample.color[3]) / 255 + d[3] * d[3];
        }
        total += error * (1 + std::min(error / kGlaringError, kMostGlare)) * sample.weight;
    }
    return total;
}

double UsedImage::guessError(int width, int height) const {
    const glm::vec2 shrinkage = glm::vec2(image_.width, image_.height) / glm::vec2(width, height) - 1.0F;
    return glm::dot(roughness_ + 1e-3F, shrinkage);
}

}  // namespace n64opt::passes
