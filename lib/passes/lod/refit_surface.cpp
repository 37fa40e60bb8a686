#include "lib/passes/lod/refit_surface.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "lib/image/palette.h"
#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

/// How far, in pixels, a passing LOD's surface strays from the full one's.
constexpr float kReach = 2;
/// Colours this close count as one when a face takes its commonest.
constexpr float kLikeColor = 0.2F;
/// Each change of primitive colour is a command, and parts a pair of triangles.
constexpr int kMostFaceColors = 24;

struct Sample {
    glm::vec3 weights;
    glm::vec3 normal;
    glm::vec3 color;
};

std::vector<Sample> samplesOver(const Face& face, const rays::Tracer& full, float pixel) {
    const glm::vec3 out = normalOf(face);
    const auto count =
        static_cast<unsigned>(std::clamp(2 * std::sqrt(areaOf(face)) / pixel + 2, 4.0F, 16.0F));
    const float reach = std::min(kReach * pixel, full.diagonal() / 20);
    std::vector<Sample> samples;
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec3 weights = spreadPoint(i);
        const glm::vec3 above = cornerAt(face, weights).position + out * reach;
        // The surface nearest to the face, since another part may lie just over it.
        std::optional<rays::Hit> best;
        const auto gap = [&](const rays::Hit& hit) { return std::abs(hit.distance - 0.9F * reach); };
        static_cast<void>(full.first(above, -out, 2 * reach, [&](const rays::Hit& hit) {
            if ((hit.front || hit.face->twoSided) && (!best || gap(hit) < gap(*best))) best = hit;
            return hit.distance > 0.9F * reach && best;
        }));
        if (best)
            samples.push_back({weights, cornerAt(*best->face, best->weights).normal, full.colorAt(*best)});
    }
    return samples;
}

/// The mean would be a colour that the model does not have, which shows on a face of many pixels.
glm::vec3 commonestColor(const std::vector<Sample>& samples) {
    glm::vec4 best{};
    for (const Sample& sample : samples) {
        glm::vec4 sum{};
        for (const Sample& other : samples) {
            if (glm::distance(sample.color, other.color) < kLikeColor) sum += glm::vec4(other.color, 1);
        }
        if (sum.a > best.a) best = sum;
    }
    return glm::vec3(best) / best.a;
}

/// The mean of a value, leaning towards one corner or, with none, over the whole face.
glm::vec3 meanOf(const std::vector<Sample>& samples, glm::vec3 Sample::* value, std::optional<int> corner) {
    glm::vec4 sum{};
    for (const Sample& sample : samples)
        sum += glm::vec4(sample.*value, 1) * (corner ? std::pow(sample.weights[*corner], 3.0F) + 1e-4F : 1);
    return glm::vec3(sum) / sum.a;
}

/// Gives corners at one point their mean, where their values are within `tolerance`, so they become one
/// vertex.
template <class ValueOf>
void weldAlike(std::vector<Face>& faces, float tolerance, ValueOf valueOf) {
    const Welded<glm::vec3> welded = weldPositions(faces);
    const Groups around({welded.triangles.front().data(), 3 * faces.size()}, welded.vertices.size());
    std::vector<glm::vec4> sums;
    std::vector<std::size_t> groups;
    for (std::size_t point = 0; point < around.size(); ++point) {
        sums.clear();
        groups.clear();
        for (const std::uint32_t corner : around[point]) {
            const glm::vec3 value = valueOf(faces[corner / 3].corners[corner % 3]);
            const auto alike = [&](const glm::vec4& sum) {
                return glm::distance(glm::vec3(sum) / sum.a, value) <= tolerance;
            };
            groups.push_back(std::ranges::find_if(sums, alike) - sums.begin());
            if (groups.back() == sums.size()) sums.emplace_back(0);
            sums[groups.back()] += glm::vec4(value, 1) * (areaOf(faces[corner / 3]) + 1e-20F);
        }
        for (std::size_t i = 0; i < groups.size(); ++i) {
            auto& value = valueOf(faces[around[point][i] / 3].corners[around[point][i] % 3]);
            for (int axis = 0; axis < 3; ++axis) value[axis] = sums[groups[i]][axis] / sums[groups[i]].a;
        }
    }
}

bool isPlain(const Material& material) {
    return !material.image && material.layer == Layer::Opaque;
}

void reduceFaceColors(Mesh& mesh) {
    std::vector<Face*> faces;
    std::vector<Rgba> colors;
    std::vector<float> areas;
    for (Face& face : mesh.faces) {
        if (!isPlain(mesh.materials[face.material]) || mesh.materials[face.material].shading != Shading::Lit)
            continue;
        faces.push_back(&face);
        colors.push_back(roundColor(face.corners[0].color * 255.0F));
        areas.push_back(areaOf(face) + 1e-20F);
    }
    if (faces.empty()) return;
    const std::vector<Rgba> palette =
        makePalette(colors, areas, std::min(kMostFaceColors, 4 + static_cast<int>(faces.size() / 8)));
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const glm::vec4 color = toVector(nearestIn(palette, colors[i])) / 255.0F;
        for (Corner& corner : faces[i]->corners) corner.color = color;
    }
}

}  // namespace

void refitSurface(Mesh& mesh, const rays::Tracer& full, const RefitOptions& options) {
    if (mesh.faces.empty()) return;
    const bool flat = options.creaseAngle == 0;
    bool anyFaceColors = false;
    for (Face& face : mesh.faces) {
        const Material& material = mesh.materials[face.material];
        anyFaceColors = anyFaceColors || material.shading == Shading::Lit;
        std::vector<Sample> samples = samplesOver(face, full, options.pixel);
        if (samples.empty()) samples.push_back({glm::vec3(1.0F / 3), normalOf(face), face.corners[0].color});
        const bool large = areaOf(face) > 4 * options.pixel * options.pixel;
        const glm::vec3 color = large ? commonestColor(samples) : meanOf(samples, &Sample::color, {});
        for (int i = 0; i < 3; ++i) {
            Corner& corner = face.corners[i];
            corner.normal = unitOr(meanOf(samples, &Sample::normal, flat ? std::nullopt : std::optional(i)),
                                   normalOf(face));
            if (isPlain(material))
                corner.color = {
                    flat || material.shading == Shading::Lit ? color : meanOf(samples, &Sample::color, i), 1};
        }
    }
    if (!flat) {
        const float chord = 2 * std::sin(glm::radians(options.creaseAngle) / 2);
        weldAlike(mesh.faces, chord, [](Corner& corner) -> glm::vec3& { return corner.normal; });
        if (!anyFaceColors)
            weldAlike(mesh.faces, chord / 3, [](Corner& corner) -> glm::vec4& { return corner.color; });
        for (Face& face : mesh.faces) {
            for (Corner& corner : face.corners) corner.normal = unitOr(corner.normal, {0, 1, 0});
        }
    }
    reduceFaceColors(mesh);
}

}  // namespace n64opt::passes
