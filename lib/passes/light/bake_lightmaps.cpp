#include "lib/passes/light/bake_lightmaps.h"

#include <map>

#include <glm/gtx/component_wise.hpp>

#include "lib/passes/light/corner_light.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/rays/tracer.h"
#include "lib/scene/cut_edges.h"
#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

using Sample = CornerLight::Sample;

/// A lightmap has about four texels to a square metre.
constexpr float kSamplesPerSquareMetre = 2;
constexpr float kMostSamples = 150'000;
/// Of the error at corners alone: half, with a little to spare, since the error is itself sampled.
constexpr double kGoal = 0.48;
/// An error that is good enough whatever the corners' was.
constexpr double kSmallError = 0.04;
/// One above this is worth some of the budget, even if the corners' was twice as large. It is
/// 15%, with the same to spare.
constexpr double kLargeError = 0.148;
constexpr std::size_t kShareForLargeErrors = 2;
constexpr int kMostRounds = 40;

/// Few cuts in a round choose best, and many take fewer rounds. So their number grows by an eighth of the
/// faces added so far, from a start that lets a large map spend its budget within `kMostRounds`.
std::size_t cutsInRound(std::size_t facesAtFirst, std::size_t added) {
    constexpr std::size_t kLeastCuts = 24;
    constexpr std::size_t kFacesPerFirstCut = 400;
    return kLeastCuts + added / 8 + facesAtFirst / kFacesPerFirstCut;
}

/// The mean error over the mean light, both by area.
class ErrorSum {
public:
    void add(const Face& face, std::span<const Sample> samples, const glm::mat3& corners) {
        for (const Sample& sample : samples) {
            const double area = areaOf(face) / static_cast<double>(samples.size());
            error_ += area * glm::compAdd(glm::abs(sample.light - corners * sample.weights));
            light_ += area * glm::compAdd(sample.light);
        }
    }
    [[nodiscard]] double share() const { return light_ > 0 ? error_ / light_ : 0; }

private:
    double error_ = 0;
    double light_ = 0;
};

float samplesPerArea(const Mesh& light, float metre) {
    float area = 0;
    for (const Face& face : light.faces) area += areaOf(face);
    return std::min(kSamplesPerSquareMetre / (metre * metre), kMostSamples / area);
}

/// Each `series` has other points.
std::vector<Sample> samplesOn(const Face& face, float density, unsigned series, const auto& lightAt) {
    std::vector<Sample> samples;
    const unsigned count = 6 + static_cast<unsigned>(std::min(areaOf(face) * density, kMostSamples));
    for (unsigned i = 0; i < count; ++i) {
        const glm::vec3 weights = spreadPoint(series * count + i);
        if (const std::optional<glm::vec3> light = lightAt(weights)) samples.push_back({weights, *light});
    }
    return samples;
}

glm::mat3 lightAtCorners(const Mesh& light, const Face& face) {
    const auto at = [&](std::size_t i) {
        return glm::vec3(colorAt(light.materials[face.material], face.corners[i]));
    };
    return {at(0), at(1), at(2)};
}

double errorAtCorners(const Mesh& light, float metre) {
    const float density = samplesPerArea(light, metre);
    ErrorSum sum;
    for (const Face& face : light.faces) {
        const auto lightAt = [&](glm::vec3 weights) {
            return std::optional<glm::vec3>(colorAt(light.materials[face.material], cornerAt(face, weights)));
        };
        sum.add(face, samplesOn(face, density, 0, lightAt), lightAtCorners(light, face));
    }
    return sum.share();
}

class LightBaker {
public:
    LightBaker(Mesh& mesh, const Mesh& light, float metre)
        : mesh_(mesh), tracer_(light), metre_(metre), density_(samplesPerArea(light, metre)) {}

    [[nodiscard]] CornerLight fit(unsigned series) const {
        return {mesh_.faces, [&](std::size_t face) { return sample(mesh_.faces[face], series); },
                glm::vec3(0.5F), 24};
    }

    /// Against the samples of `reference`, which need not be those that it was fitted to.
    [[nodiscard]] double errorOf(const CornerLight& light, const CornerLight& reference) const {
        ErrorSum sum;
        for (std::size_t i = 0; i < mesh_.faces.size(); ++i)
            sum.add(mesh_.faces[i], reference.samplesOf(i), {light.at(i, 0), light.at(i, 1), light.at(i, 2)});
        return sum.share();
    }

    /// Cuts up to `count` edges, and at most one of each face.
    bool cutBestEdges(const CornerLight& light, std::size_t count) {
        Numbering<std::array<glm::vec3, 2>> edges;
        std::vector<Indices> edgesOf(mesh_.faces.size());
        std::vector<Gain> gains;
        for (std::size_t face = 0; face < mesh_.faces.size(); ++face) {
            const std::array<Corner, 3>& corners = mesh_.faces[face].corners;
            for (int from = 0; from < 3; ++from) {
                const std::uint32_t edge = edges(edgeKey(corners[from], corners[(from + 1) % 3]));
                edgesOf[face][from] = edge;
                gains.resize(edges.size());
                addGain(gains[edge], light, face, from);
            }
        }
        std::vector<std::pair<float, std::uint32_t>> ranked;
        for (std::uint32_t edge = 0; edge < gains.size(); ++edge) {
            const auto& [from, to] = edges.keys()[edge];
            if (gains[edge].merit() > 0 && glm::distance(from, to) > metre_)
                ranked.emplace_back(-gains[edge].merit(), edge);
        }
        std::ranges::sort(ranked);
        ranked.resize(std::min(ranked.size(), count));

        const Groups facesOf(edgesOf, edges.size());
        std::vector<bool> taken(mesh_.faces.size());
        std::vector<bool> chosen(edges.size());
        for (const auto& [merit, edge] : ranked) {
            if (std::ranges::any_of(facesOf[edge], [&](std::uint32_t face) { return taken[face]; })) continue;
            for (const std::uint32_t face : facesOf[edge]) taken[face] = true;
            chosen[edge] = true;
        }
        return cutEdges(mesh_.faces, [&](const Face& /*face*/, const Corner& from, const Corner& to) {
            return chosen[edges(edgeKey(from, to))] ? std::optional(0.5F) : std::nullopt;
        });
    }

private:
    /// What a vertex in the middle of an edge would take off the error.
    struct Gain {
        glm::vec3 pull{};
        float weight = 0;
        float left = 0;  ///< In faces whose longest edge it is: a cut may only pay after the next one.
        float faces = 0;

        [[nodiscard]] float merit() const {
            return weight > 0 ? (glm::dot(pull, pull) / weight + 0.02F * left) / faces : 0;
        }
    };

    void addGain(Gain& gain, const CornerLight& light, std::size_t index, int from) const {
        const Face& face = mesh_.faces[index];
        const int to = (from + 1) % 3;
        const bool longest =
            glm::distance(face.corners[from].position, face.corners[to].position) >= longestEdge(face);
        const float area = areaOf(face);
        gain.faces += 1;
        for (const Sample& sample : light.samplesOf(index)) {
            const float share = area / static_cast<float>(light.samplesOf(index).size());
            // The new vertex's weight, less what the face's own corners can already do.
            const float tent = 2 * std::min(sample.weights[from], sample.weights[to]) -
                               (sample.weights[from] + sample.weights[to]) / 2;
            const glm::vec3 miss = light.missAt(index, sample);
            gain.pull += miss * (tent * share);
            gain.weight += tent * tent * share;
            gain.left += longest ? glm::dot(miss, miss) * share : 0;
        }
    }

    /// Faces have been merged and cut since the lightmaps were laid on them, so the light is found by its
    /// place.
    [[nodiscard]] std::vector<Sample> sample(const Face& face, unsigned series) const {
        if (mesh_.parts[face.part].lightmap < 0) return {};
        const glm::vec3 normal = normalOf(face);
        const float reach = metre_ / 32;
        return samplesOn(face, density_, series, [&](glm::vec3 weights) -> std::optional<glm::vec3> {
            const glm::vec3 above = cornerAt(face, weights).position + normal * reach;
            std::optional<rays::Hit> hit = tracer_.first(above, -normal, 2 * reach, [&](const rays::Hit& h) {
                return h.front && h.face->part == face.part;
            });
            if (!hit) hit = tracer_.nearest(above, -normal, 0, 2 * reach);
            return hit ? std::optional<glm::vec3>(tracer_.colorAt(*hit)) : std::nullopt;
        });
    }

    Mesh& mesh_;
    rays::Tracer tracer_;
    float metre_;
    float density_;
};

}  // namespace

void removeVertexLight(Mesh& mesh) {
    for (Face& face : mesh.faces) {
        if (!mesh.materials[face.material].vertexColors) continue;
        for (Corner& corner : face.corners) corner.color = {1, 1, 1, corner.color.a};
    }
}

LightError sampleLightmaps(Mesh& mesh, const Mesh& light, float metre) {
    auto twin = light.faces.begin();
    for (Face& face : mesh.faces) {
        if (mesh.parts[face.part].lightmap < 0) continue;
        const glm::mat3 corners = lightAtCorners(light, *twin++);
        for (int i = 0; i < 3; ++i) face.corners[i].color *= glm::vec4(corners[i], 1);
    }
    const double error = errorAtCorners(light, metre);
    return {error, error, 0};
}

LightError bakeLightmaps(Mesh& mesh, const Mesh& light, float metre, std::size_t mostAdded) {
    const double atCorners = errorAtCorners(light, metre);
    const std::size_t before = mesh.faces.size();
    LightBaker baker(mesh, light, metre);
    for (int round = 0;; ++round) {
        const CornerLight fitted = baker.fit(0);
        const std::size_t added = mesh.faces.size() - before;
        const double goal = std::clamp(atCorners * kGoal, kSmallError,
                                       added < mostAdded / kShareForLargeErrors ? kLargeError : 1);
        // A fit flatters itself on its own samples, so the figure that counts is from others.
        double error = baker.errorOf(fitted, fitted);
        const std::size_t cutsLeft = round < kMostRounds ? (mostAdded - std::min(mostAdded, added)) / 2 : 0;
        if (error <= goal || cutsLeft == 0) error = baker.errorOf(fitted, baker.fit(1));
        if (error > goal && baker.cutBestEdges(fitted, std::min(cutsLeft, cutsInRound(before, added)))) {
            snapToGrid(mesh);
            continue;
        }
        for (std::size_t i = 0; i < mesh.faces.size(); ++i) {
            if (mesh.parts[mesh.faces[i].part].lightmap >= 0) fitted.applyTo(mesh.faces[i], i);
        }
        return {atCorners, error, added};
    }
}

}  // namespace n64opt::passes
