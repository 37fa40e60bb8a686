#include "lib/passes/texture/atlas.h"

#include <algorithm>
#include <cmath>

#include <stb_rect_pack.h>

#include "lib/base/bytes.h"
#include "lib/image/edit.h"
#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

constexpr int kLongestSide = 256;
/// A texel is not worth its bytes unless it takes this much off the mean squared error.
constexpr double kLeastGainPerTexel = 0.002;
constexpr double kSamples = 40000;

/// The RDP takes the coordinates of a pixel on a triangle's edge from a point outside the triangle, so a
/// chart has a texel to spare on each side. One that is all one texel has two alike, and is sampled between
/// them.
int withBorder(int texels) {
    return texels == 1 ? 2 : texels + 2;
}

struct Layout {
    glm::ivec2 size{};
    std::vector<glm::ivec2> texels;  ///< Of each chart.
    std::vector<glm::ivec2> places;  ///< Of its border's first texel.
};

/// The size of a chart that is best when a texel costs `price`.
glm::ivec2 sizeAtPrice(const Chart& chart, double price) {
    glm::ivec2 best{};
    double least = std::numeric_limits<double>::max();
    for (const Chart::Choice& across : chart.choices[0]) {
        for (const Chart::Choice& down : chart.choices[1]) {
            const double cost =
                across.error + down.error + price * withBorder(across.texels) * withBorder(down.texels);
            if (cost < least) {
                least = cost;
                best = {across.texels, down.texels};
            }
        }
    }
    return best;
}

/// The smallest packing within `mostTexels`, among widths that fill whole words of TMEM in any format.
std::optional<Layout> pack(std::vector<glm::ivec2> texels, int mostTexels) {
    constexpr int kWidthStep = 16;
    std::vector<stbrp_rect> rectangles(texels.size());
    int area = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        rectangles[i].w = withBorder(texels[i].x);
        rectangles[i].h = withBorder(texels[i].y);
        area += rectangles[i].w * rectangles[i].h;
    }
    std::optional<Layout> best;
    std::vector<stbrp_node> nodes(kLongestSide);
    for (int width = kWidthStep; width <= kLongestSide && area <= mostTexels; width += kWidthStep) {
        stbrp_context context;
        stbrp_init_target(&context, width, std::min(mostTexels / width, kLongestSide), nodes.data(), width);
        if (stbrp_pack_rects(&context, rectangles.data(), static_cast<int>(rectangles.size())) == 0) continue;
        best = {{width, 0}, texels, {}};
        for (const stbrp_rect& rectangle : rectangles) {
            best->places.emplace_back(rectangle.x, rectangle.y);
            best->size.y = std::max(best->size.y, rectangle.y + rectangle.h);
        }
        mostTexels = best->size.x * best->size.y - 1;
    }
    return best;
}

/// Raises the price of a texel until the charts fit.
std::optional<Layout> layOut(std::span<const Chart> charts, double area, int mostTexels) {
    const auto atPrice = [&](double logPrice) {
        std::vector<glm::ivec2> texels(charts.size());
        std::ranges::transform(charts, texels.begin(), [&](const Chart& chart) {
            return sizeAtPrice(chart, kLeastGainPerTexel * area * std::exp2(logPrice));
        });
        return pack(std::move(texels), mostTexels);
    };
    std::optional<Layout> best = atPrice(0);
    if (best) return best;
    double tooCheap = 0;
    double enough = 24;
    for (int step = 0; step < 9; ++step) {
        const double middle = (tooCheap + enough) / 2;
        std::optional<Layout> layout = atPrice(middle);
        (layout ? enough : tooCheap) = middle;
        if (layout) best = std::move(layout);
    }
    return best;
}

/// Sets each chart's texels from `colorOf`, which is asked only for those within its border.
void paint(Image& image, const Layout& layout,
           const std::function<Rgba(std::size_t chart, glm::ivec2 texel)>& colorOf) {
    for (std::size_t i = 0; i < layout.texels.size(); ++i) {
        const glm::ivec2 texels = layout.texels[i];
        for (int y = 0; y < withBorder(texels.y); ++y) {
            for (int x = 0; x < withBorder(texels.x); ++x) {
                image.at(layout.places[i].x + x, layout.places[i].y + y) =
                    colorOf(i, glm::clamp(glm::ivec2(x, y) - 1, glm::ivec2(0), texels - 1));
            }
        }
    }
}

/// Gives the texels outside every chart the colour of the nearest inside one.
void fillGaps(Image& image, const Layout& layout) {
    Image inside(image.width, image.height);
    paint(inside, layout, [](std::size_t, glm::ivec2) { return Rgba{1, 1, 1, 1}; });
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            // Packing pushes charts up and to the left, so there is always one that way.
            if (inside.at(x, y)[3] == 0)
                image.at(x, y) = y > 0 ? image.at(x, y - 1) : image.at(std::max(x - 1, 0), y);
        }
    }
}

std::vector<std::array<glm::vec2, 3>> uvsIn(const Layout& layout, std::span<const Chart> charts) {
    std::vector<std::array<glm::vec2, 3>> uvs;
    for (std::size_t i = 0; i < charts.size(); ++i) {
        const glm::vec2 steps = layout.texels[i] - 1;
        const glm::vec2 first = glm::vec2(layout.places[i]) +
                                glm::mix(glm::vec2(1.5F), glm::vec2(1), glm::equal(steps, glm::vec2(0)));
        const glm::vec2 perPixel = steps / glm::vec2(glm::max(charts[i].box.size(), 1));
        const auto uvOf = [&](glm::vec2 at) {
            return (first + (at - glm::vec2(charts[i].box.low)) * perPixel) / glm::vec2(layout.size);
        };
        for (const Chart::Member& member : charts[i].members)
            uvs.push_back({uvOf(member.at[0]), uvOf(member.at[1]), uvOf(member.at[2])});
    }
    return uvs;
}

double surfaceArea(std::span<const Chart> charts) {
    double area = 1e-20;
    for (const Chart& chart : charts) {
        for (const Chart::Member& member : chart.members) area += areaOf(*member.face);
    }
    return area;
}

glm::vec2 blend(const std::array<glm::vec2, 3>& corners, glm::vec3 weights) {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

}  // namespace

void sampleCharts(std::span<const Chart> charts,
                  const std::function<void(glm::vec3, std::size_t, Rgba, float)>& visit) {
    const double perArea = kSamples / surfaceArea(charts);
    std::size_t index = 0;
    for (const Chart& chart : charts) {
        const glm::vec2 size(chart.image->width, chart.image->height);
        for (const Chart::Member& member : chart.members) {
            // A face that spans few pixels needs few samples, however large it is.
            const float span = std::max(glm::distance(member.at[0], member.at[1]),
                                        glm::distance(member.at[0], member.at[2])) +
                               1;
            const double needed = chart.box.size().x == 0 || chart.box.size().y == 0 ? span : 8 * span * span;
            const float area = areaOf(*member.face) + 1e-20F;
            const auto count = static_cast<unsigned>(std::min(area * perArea, needed)) + 2;
            for (unsigned i = 0; i < count; ++i) {
                const glm::vec3 weights = spreadPoint(i);
                visit(weights, index,
                      roundColor(
                          sampleImage(*chart.image, (blend(member.at, weights) + 0.5F) / size, chart.wraps)),
                      area / static_cast<float>(count));
            }
            ++index;
        }
    }
}

std::optional<Atlas> makeAtlas(std::span<const Chart> charts, Layer layer, int mostBytes) {
    // With a palette, a byte holds one texel or two.
    const int mostWithPalette = std::min(mostBytes, traitsOf(TextureFormat::Ci8).tmemBytes());
    std::vector<Atlas> atlases;
    for (const int mostTexels : {2 * mostWithPalette, mostWithPalette}) {
        if (!atlases.empty() && std::ssize(atlases[0].image.pixels) <= mostTexels) break;
        const std::optional<Layout> layout = layOut(charts, surfaceArea(charts), mostTexels);
        if (!layout) break;
        Atlas& atlas = atlases.emplace_back();
        atlas.image = Image(layout->size.x, layout->size.y);
        atlas.uvs = uvsIn(*layout, charts);
        paint(atlas.image, *layout, [&](std::size_t chart, glm::ivec2 texel) {
            return charts[chart].texelAt(texel, layout->texels[chart]);
        });

        SurfaceSamples samples({Wrap::Clamp, Wrap::Clamp}, layer);
        sampleCharts(charts, [&](glm::vec3 weights, std::size_t member, Rgba color, float area) {
            samples.add(blend(atlas.uvs[member], weights), color, area);
        });
        FittedTexels fitted = samples.fit(atlas.image, true);
        paint(atlas.image, *layout, [&](std::size_t chart, glm::ivec2 texel) {
            const glm::ivec2 at = layout->places[chart] + texel + 1;
            return fitted.image.at(at.x, at.y);
        });
        fillGaps(atlas.image, *layout);
        fitted.image = atlas.image;
        atlas.chosen = smallestOfTheBest(inEachFormat(fitted, samples, mostBytes));
    }
    if (atlases.empty()) return std::nullopt;
    return std::move(
        *std::ranges::min_element(atlases, {}, [](const Atlas& atlas) { return atlas.chosen.error; }));
}

}  // namespace n64opt::passes
