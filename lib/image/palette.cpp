#include "lib/image/palette.h"

#include <algorithm>
#include <limits>

#include <glm/geometric.hpp>

#include "lib/base/numbering.h"
#include "lib/image/lanes.h"
#include "lib/image/texture.h"

namespace n64opt {
namespace {

constexpr int kLloydRounds = 6;
/// No colour is ever near enough to one of the other alpha.
constexpr float kAlphaScale = 4;
/// A texel that nothing is known to show still gets a colour of its own if there is one to spare.
constexpr float kLeastWeight = 1e-7F;

struct Point {
    glm::vec4 color;
    double weight;
};

struct Cluster {
    std::span<Point> points;
    glm::dvec4 mean{};
    glm::dvec4 spread{};  ///< The weighted sum of squared distances from the mean, along each axis.

    explicit Cluster(std::span<Point> members) : points(members) {
        double weight = 0;
        for (const Point& point : points) {
            mean += glm::dvec4(point.color) * point.weight;
            weight += point.weight;
        }
        mean /= weight;
        for (const Point& point : points)
            spread += (glm::dvec4(point.color) - mean) * (glm::dvec4(point.color) - mean) * point.weight;
    }
    [[nodiscard]] double error() const {
        return points.size() < 2 ? -1 : spread.x + spread.y + spread.z + spread.w;
    }
};

/// Splits the cluster with the most error, along its widest axis, where that lowers the error most (after Wu,
/// "Color quantization by dynamic programming and principal analysis", 1992).
std::vector<glm::vec4> splitIntoClusters(std::span<Point> points, std::size_t count) {
    std::vector<Cluster> clusters{Cluster(points)};
    while (clusters.size() < count) {
        Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        const std::span<Point> members = worst.points;
        const int axis = std::ranges::max({0, 1, 2, 3}, {}, [&](int i) { return worst.spread[i]; });
        std::ranges::stable_sort(members, {}, [&](const Point& point) { return point.color[axis]; });

        double total = 0;
        for (const Point& point : members) total += point.weight;
        glm::dvec4 offset{};
        double weight = 0;
        double bestGain = -1;
        std::size_t cut = 1;
        for (std::size_t i = 0; i + 1 < members.size(); ++i) {
            offset += (glm::dvec4(members[i].color) - worst.mean) * members[i].weight;
            weight += members[i].weight;
            const double gain =
                glm::dot(offset, offset) / (weight * std::max(total - weight, double{kLeastWeight}));
            if (gain > bestGain) {
                bestGain = gain;
                cut = i + 1;
            }
        }
        worst = Cluster(members.first(cut));
        clusters.emplace_back(members.subspan(cut));
    }
    std::vector<glm::vec4> means;
    means.reserve(clusters.size());
    for (const Cluster& cluster : clusters) means.emplace_back(cluster.mean);
    return means;
}

Rgba toPaletteColor(glm::vec4 color) {
    return roundToRgba16(roundColor(color / glm::vec4(1, 1, 1, kAlphaScale)));
}

std::size_t nearestIndex(std::span<const Rgba> palette, Rgba color) {
    const Int4 wanted = toLanes(color);
    std::size_t best = 0;
    int least = std::numeric_limits<int>::max();
    for (std::size_t i = 0; i < palette.size(); ++i) {
        const Int4 d = toLanes(palette[i]) - wanted;
        const Int4 squares = d * d;
        const int distance = squares[0] + squares[1] + squares[2] + 16 * squares[3];
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

}  // namespace

std::uint8_t roundChannel(int value, int bits) {
    return widen(static_cast<unsigned>((value * ((1 << bits) - 1) + 127) / 255), static_cast<unsigned>(bits));
}

Rgba roundToRgba16(Rgba color) {
    return {roundChannel(color[0], 5), roundChannel(color[1], 5), roundChannel(color[2], 5),
            roundChannel(color[3], 1)};
}

Rgba nearestIn(std::span<const Rgba> palette, Rgba color) {
    return palette[nearestIndex(palette, color)];
}

std::vector<Rgba> makePalette(std::span<const Rgba> colors, std::span<const float> weights, int size) {
    Numbering<Rgba> distinct;
    std::vector<Point> points;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const Rgba rounded = roundToRgba16(colors[i]);
        const std::uint32_t index = distinct(rounded);
        if (index == points.size())
            points.push_back({toVector(rounded) * glm::vec4(1, 1, 1, kAlphaScale), 0});
        points[index].weight += weights[i] + kLeastWeight;
    }
    if (std::ssize(points) <= size) return distinct.keys();

    std::vector<Rgba> palette;
    for (const glm::vec4& mean : splitIntoClusters(points, size)) palette.push_back(toPaletteColor(mean));
    for (int round = 0; round < kLloydRounds; ++round) {
        std::vector<glm::dvec4> sums(palette.size());
        std::vector<double> totals(palette.size());
        for (const Point& point : points) {
            const std::size_t nearest = nearestIndex(palette, toPaletteColor(point.color));
            sums[nearest] += glm::dvec4(point.color) * point.weight;
            totals[nearest] += point.weight;
        }
        const std::vector<Rgba> before = palette;
        for (std::size_t i = 0; i < palette.size(); ++i) {
            if (totals[i] > 0) palette[i] = toPaletteColor(sums[i] / totals[i]);
        }
        if (palette == before) break;
    }
    Numbering<Rgba> unique;
    for (const Rgba& color : palette) unique(color);
    return unique.keys();
}

}  // namespace n64opt
