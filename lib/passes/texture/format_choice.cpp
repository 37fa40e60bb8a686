#include "lib/passes/texture/format_choice.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "lib/image/edit.h"
#include "lib/image/palette.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

using Size = std::pair<int, int>;

/// Tiles 6 and 7 are for loading.
constexpr int kMostMips = 6;

std::vector<Size> mipSizes(Size size, bool mipmaps) {
    std::vector<Size> sizes{size};
    while (mipmaps && sizes.size() < kMostMips && std::min(size.first, size.second) >= 4) {
        size = {size.first / 2, size.second / 2};
        sizes.push_back(size);
    }
    return sizes;
}

/// The size within `budget` bytes that should lose least. Repeating, and mip-maps, need powers of two.
std::optional<Size> bestSize(const UsedImage& image, const FormatTraits& traits, int budget, bool mipmaps) {
    const auto allowed = [&](int size, int axis) {
        return (!mipmaps && image.samples().wraps()[axis] == Wrap::Clamp) ||
               std::has_single_bit(static_cast<unsigned>(size));
    };
    const auto fits = [&](Size size) {
        int bytes = 0;
        for (const auto& [width, height] : mipSizes(size, mipmaps)) bytes += traits.rowBytes(width) * height;
        return bytes <= budget;
    };
    std::optional<Size> best;
    double least = std::numeric_limits<double>::max();
    for (int width = image.width(); width > 0; --width) {
        const bool fillsRow = width == image.width() || traits.rowBytes(width) < traits.rowBytes(width + 1);
        if (!allowed(width, 0) || !(fillsRow || std::has_single_bit(static_cast<unsigned>(width)))) continue;
        int height = std::min(image.height(), budget / traits.rowBytes(width));
        while (height > 0 && !(allowed(height, 1) && fits({width, height}))) --height;
        if (height > 0 && image.guessError(width, height) < least) {
            least = image.guessError(width, height);
            best = {width, height};
        }
    }
    return best;
}

Rgba roundTo(const FormatTraits& traits, Rgba color) {
    if (!traits.grey) return traits.bits == 32 ? color : roundToRgba16(color);
    const std::uint8_t grey = roundChannel((color[0] + color[1] + color[2] + 1) / 3, traits.colorBits);
    return {grey, grey, grey, traits.alphaBits > 0 ? roundChannel(color[3], traits.alphaBits) : grey};
}

/// The RDP grows a cut-out by most of a texel, so half-covered texels may be better left out.
int bestSolidAlpha(const FittedTexels& texels, const SurfaceSamples& samples) {
    const auto error = [&](int alpha) {
        return samples.errorOf(quantize(texels, TextureFormat::Rgba32, Layer::Cutout, alpha).mips[0]);
    };
    return samples.layer() == Layer::Cutout ? std::ranges::min({128, 48, 88, 168, 208, 248}, {}, error) : 128;
}

/// A format with shades of alpha can also keep a cut-out's soft edge, which places it between the texels.
ChosenTexture measured(const FittedTexels& texels, TextureFormat format, const SurfaceSamples& samples,
                       int solidAlpha) {
    const auto as = [&](Layer layer) {
        ChosenTexture chosen{quantize(texels, format, layer, solidAlpha)};
        chosen.error = samples.errorOf(chosen.texture.mips[0]);
        return chosen;
    };
    ChosenTexture plain = as(samples.layer());
    if (samples.layer() != Layer::Cutout || traitsOf(format).alphaBits < 2) return plain;
    return std::ranges::min(plain, as(Layer::Translucent), {}, &ChosenTexture::error);
}

/// Only blending can show RGBA32's precision.
std::vector<TextureFormat> competingFormats(Layer layer) {
    using enum TextureFormat;
    std::vector formats{I4, Ia4, Ci4, I8, Ia8, Ci8, Ia16, Rgba16};
    if (layer == Layer::Translucent) formats.push_back(Rgba32);
    return formats;
}

void keepTheBest(std::vector<ChosenTexture>& candidates, double limit) {
    std::erase_if(candidates, [&](const ChosenTexture& candidate) { return candidate.error > limit; });
}

double errorLimit(const std::vector<ChosenTexture>& candidates) {
    return toleratedError(std::ranges::min_element(candidates, {}, &ChosenTexture::error)->error);
}

class Chooser {
public:
    Chooser(const UsedImage& image, const FormatOptions& options) : image_(image), options_(options) {}

    std::optional<ChosenTexture> attempt(TextureFormat format, int budget) {
        const std::optional<Size> size = bestSize(image_, traitsOf(format), budget, options_.mipmaps);
        if (!size) return std::nullopt;
        const Fit& fit = fitAt(*size);
        return measured(fit.texels, format, image_.samples(), fit.solidAlpha);
    }

    void addMipmaps(Texture& texture) {
        const std::vector<Size> sizes = mipSizes({texture.width(), texture.height()}, true);
        const Fit& fit = fitAt(sizes[0]);
        const Image full =
            quantize(fit.texels, TextureFormat::Rgba32, image_.samples().layer(), fit.solidAlpha).mips[0];
        for (const auto& [width, height] : std::span(sizes).subspan(1)) {
            Image& mip = texture.mips.emplace_back(resized(full, width, height, image_.samples().wraps()));
            spreadColors(mip, image_.samples().wraps());
            for (Rgba& texel : mip.pixels)
                texel = texture.palette.empty() ? roundTo(traitsOf(texture.format), texel)
                                                : nearestIn(texture.palette, roundToRgba16(texel));
        }
    }

private:
    struct Fit {
        FittedTexels texels;
        int solidAlpha = 128;
    };

    const Fit& fitAt(Size size) {
        const auto [entry, added] = fits_.try_emplace(size);
        Fit& fit = entry->second;
        if (!added) return fit;
        fit.texels = image_.fit(size.first, size.second);
        fit.solidAlpha = bestSolidAlpha(fit.texels, image_.samples());
        return fit;
    }

    const UsedImage& image_;
    const FormatOptions& options_;
    std::map<Size, Fit> fits_;
};

}  // namespace

Texture quantize(const FittedTexels& texels, TextureFormat format, Layer layer, int solidAlpha) {
    const FormatTraits traits = traitsOf(format);
    Texture texture{"", format, {texels.image}, {}};
    std::vector<Rgba>& pixels = texture.mips[0].pixels;
    if (layer == Layer::Cutout) {
        for (Rgba& pixel : pixels) pixel[3] = pixel[3] >= solidAlpha ? 255 : 0;
    }
    if (traits.paletteSize > 0) texture.palette = makePalette(pixels, texels.weights, traits.paletteSize);
    Numbering<Rgba> seen;
    std::vector<Rgba> nearest;
    for (Rgba& pixel : pixels) {
        pixel = roundTo(traits, pixel);
        if (texture.palette.empty()) continue;
        const std::uint32_t index = seen(pixel);
        if (index == nearest.size()) nearest.push_back(nearestIn(texture.palette, pixel));
        pixel = nearest[index];
    }
    return texture;
}

std::vector<ChosenTexture> inEachFormat(const FittedTexels& texels, const SurfaceSamples& samples,
                                        int mostBytes) {
    const int solidAlpha = bestSolidAlpha(texels, samples);
    std::vector<ChosenTexture> candidates;
    for (const TextureFormat format : competingFormats(samples.layer())) {
        const FormatTraits traits = traitsOf(format);
        if (traits.rowBytes(texels.image.width) * texels.image.height >
            std::min(traits.tmemBytes(), mostBytes))
            continue;
        candidates.push_back(measured(texels, format, samples, solidAlpha));
    }
    return candidates;
}

ChosenTexture smallestOfTheBest(std::vector<ChosenTexture> candidates) {
    keepTheBest(candidates, errorLimit(candidates));
    return std::move(*std::ranges::min_element(candidates, {}, &ChosenTexture::bytes));
}

ChosenTexture chooseTexture(const UsedImage& image, const FormatOptions& options) {
    Chooser chooser(image, options);
    std::vector<ChosenTexture> candidates;
    for (const TextureFormat format :
         options.format ? std::vector{*options.format} : competingFormats(image.samples().layer())) {
        if (auto candidate =
                chooser.attempt(format, std::min(traitsOf(format).tmemBytes(), options.mostBytes)))
            candidates.push_back(std::move(*candidate));
    }
    const double limit = errorLimit(candidates);
    keepTheBest(candidates, limit);

    for (ChosenTexture& candidate : candidates) {
        while (!options.keepSize) {
            std::optional<ChosenTexture> smaller = chooser.attempt(
                candidate.texture.format, candidate.texture.bytes() * (options.mipmaps ? 3 : 2) / 4);
            if (!smaller || smaller->error > limit) break;
            candidate = std::move(*smaller);
        }
    }
    ChosenTexture best = std::move(*std::ranges::min_element(candidates, {}, &ChosenTexture::bytes));
    if (options.mipmaps) chooser.addMipmaps(best.texture);
    return best;
}

}  // namespace n64opt::passes
