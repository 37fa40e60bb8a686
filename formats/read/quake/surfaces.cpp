#include "formats/read/quake/surfaces.h"

#include <algorithm>

#include "formats/read/source_builder.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats::quake {
namespace {

using Vertex = Bsp::Vertex;
using Curve = std::array<glm::vec3, 3>;

constexpr int kMostSteps = 8;

/// How many straight steps bring a quadratic curve within `error`.
int stepsFor(const Curve& curve, float error) {
    const glm::vec3 along = unitOr(curve[2] - curve[0], {});
    const glm::vec3 bulge = (curve[1] - (curve[0] + curve[2]) / 2.0F) / 2.0F;
    const float height = glm::length(bulge - along * glm::dot(bulge, along));
    // A thin pipe is within the error as a square, and would show it.
    const int least = height > error / 4 ? 2 : 1;
    return std::clamp(static_cast<int>(std::ceil(std::sqrt(height / error))), least, kMostSteps);
}

/// The same, to the bit, from either end.
Vertex pointOn(const Vertex& a, const Vertex& b, const Vertex& c, int step, int steps) {
    const float to = static_cast<float>(step) / static_cast<float>(steps);
    const float from = static_cast<float>(steps - step) / static_cast<float>(steps);
    const auto blend = [&](auto first, auto middle, auto last) {
        return first * (from * from) + last * (to * to) + middle * (2 * (from * to));
    };
    return {blend(a.position, b.position, c.position), blend(a.uv, b.uv, c.uv),
            blend(a.lightUv, b.lightUv, c.lightUv), blend(a.normal, b.normal, c.normal),
            roundColor(blend(toVector(a.color), toVector(b.color), toVector(c.color)))};
}

/// A patch is a grid of pieces. A band is one column or one row of them, and has one number of steps.
struct Patch {
    std::size_t surface;
    std::span<const Vertex> points;
    std::array<std::size_t, 2> size;
    std::array<std::size_t, 2> firstBand;

    [[nodiscard]] std::size_t bands(std::size_t axis) const { return size[axis] / 2; }
    [[nodiscard]] const Vertex& at(std::size_t axis, std::size_t along, std::size_t across) const {
        return axis == 0 ? points[across * size[0] + along] : points[along * size[0] + across];
    }
    [[nodiscard]] Curve curve(std::size_t axis, std::size_t band, std::size_t across) const {
        return {at(axis, 2 * band, across).position + 0.0F, at(axis, 2 * band + 1, across).position + 0.0F,
                at(axis, 2 * band + 2, across).position + 0.0F};
    }
};

/// The steps of each band: what its curves need, or what those of a band that it shares a curve with do.
std::vector<int> stepsOfBands(std::span<const Patch> patches, std::size_t bandCount, float error) {
    std::vector<int> steps(bandCount, 1);
    DisjointSets joined(bandCount);
    Numbering<Curve> curves;
    std::vector<std::uint32_t> owners;
    const auto addCurve = [&](std::uint32_t band, Curve curve) {
        steps[band] = std::max(steps[band], stepsFor(curve, error));
        // Where a straight edge is cut makes no gap.
        if (stepsFor(curve, error / 64) == 1) return;
        if (std::tie(curve[2].x, curve[2].y, curve[2].z) < std::tie(curve[0].x, curve[0].y, curve[0].z))
            std::swap(curve[0], curve[2]);
        const std::uint32_t number = curves(curve);
        if (number == owners.size()) owners.push_back(band);
        joined.join(owners[number], band);
    };
    for (const Patch& patch : patches) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            for (std::size_t i = 0; i < patch.bands(axis) * patch.size[1 - axis]; ++i) {
                const std::size_t band = i % patch.bands(axis);
                addCurve(static_cast<std::uint32_t>(patch.firstBand[axis] + band),
                         patch.curve(axis, band, i / patch.bands(axis)));
            }
        }
    }
    for (std::uint32_t i = 0; i < bandCount; ++i)
        steps[joined.rootOf(i)] = std::max(steps[joined.rootOf(i)], steps[i]);
    for (std::uint32_t i = 0; i < bandCount; ++i) steps[i] = steps[joined.rootOf(i)];
    return steps;
}

void addPiece(const Patch& patch, std::size_t column, std::size_t row, glm::ivec2 steps,
              Triangles& triangles) {
    const auto point = [&](int x, int y) {
        const auto onRow = [&](std::size_t i) {
            return pointOn(patch.at(0, 2 * column, 2 * row + i), patch.at(0, 2 * column + 1, 2 * row + i),
                           patch.at(0, 2 * column + 2, 2 * row + i), x, steps.x);
        };
        return pointOn(onRow(0), onRow(1), onRow(2), y, steps.y);
    };
    for (int y = 0; y < steps.y; ++y) {
        for (int x = 0; x < steps.x; ++x) {
            triangles.insert(triangles.end(), {point(x, y), point(x, y + 1), point(x + 1, y), point(x + 1, y),
                                               point(x, y + 1), point(x + 1, y + 1)});
        }
    }
}

}  // namespace

std::vector<Triangles> triangulate(const Bsp& bsp, float error) {
    std::vector<Triangles> result(bsp.surfaces.size());
    std::vector<Patch> patches;
    std::size_t bandCount = 0;
    for (std::size_t i = 0; i < bsp.surfaces.size(); ++i) {
        const Bsp::Surface& surface = bsp.surfaces[i];
        if (surface.type == Bsp::Surface::kPatch) {
            patches.push_back(
                {i,
                 std::span(bsp.vertices).subspan(surface.vertices.first, surface.vertices.count),
                 {surface.patchWidth, surface.patchHeight},
                 {bandCount, bandCount + surface.patchWidth / 2}});
            bandCount += surface.patchWidth / 2 + surface.patchHeight / 2;
        } else if (surface.type == Bsp::Surface::kPlanar || surface.type == Bsp::Surface::kMesh) {
            for (std::uint32_t k = 0; k < surface.indices.count; ++k)
                result[i].push_back(
                    bsp.vertices[surface.vertices.first + bsp.indices[surface.indices.first + k]]);
        }
    }
    const std::vector<int> steps = stepsOfBands(patches, bandCount, error);
    std::size_t count = 0;
    for (const Patch& patch : patches) {
        for (std::size_t row = 0; row < patch.bands(1); ++row) {
            for (std::size_t column = 0; column < patch.bands(0); ++column) {
                const glm::ivec2 cuts(steps[patch.firstBand[0] + column], steps[patch.firstBand[1] + row]);
                checkTriangleCount(count += static_cast<std::size_t>(2 * cuts.x * cuts.y));
                addPiece(patch, column, row, cuts, result[patch.surface]);
            }
        }
    }
    return result;
}

}  // namespace n64opt::formats::quake
