#include "lib/passes/light/corner_light.h"

#include <cmath>

#include <glm/mat3x3.hpp>

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

/// A face's part of the normal equations.
struct Moments {
    glm::mat3 overlap{0};  ///< Of each corner's weight with each other's.
    glm::mat3 light{0};    ///< Times each corner's weight.
    glm::vec3 weight{0};
};

}  // namespace

CornerLight::CornerLight(const std::vector<Face>& faces, const Sampler& sampler, glm::vec3 guess, int rounds)
    : samples_(faces.size()),
      welded_(weld(faces,
                   [](const Face& /*face*/, const Corner& corner) {
                       return std::pair(corner.position, glm::ivec3(glm::round(corner.normal * 16.0F)));
                   })),
      lights_(welded_.vertices.size(), guess) {
    std::vector<Moments> moments(faces.size());
    parallelForChunks(faces.size(), [&](std::size_t face) {
        samples_[face] = sampler(face);
        const float area = areaOf(faces[face]);
        for (const Sample& sample : samples_[face]) {
            const glm::vec3 weights = sample.weights * (area / static_cast<float>(samples_[face].size()));
            moments[face].weight += weights;
            for (int i = 0; i < 3; ++i) {
                moments[face].overlap[i] += sample.weights * weights[i];
                moments[face].light[i] += sample.light * weights[i];
            }
        }
    });
    for (int round = 0; round < rounds; ++round) {
        std::vector<glm::vec4> pulls(lights_.size());
        for (std::size_t face = 0; face < faces.size(); ++face) {
            const Moments& own = moments[face];
            const glm::mat3 miss = own.light - glm::mat3(at(face, 0), at(face, 1), at(face, 2)) * own.overlap;
            for (int i = 0; i < 3; ++i)
                pulls[welded_.triangles[face][i]] += glm::vec4(miss[i], own.weight[i]);
        }
        for (std::size_t i = 0; i < lights_.size(); ++i) {
            if (pulls[i].w > 0)
                lights_[i] = glm::clamp(lights_[i] + glm::vec3(pulls[i]) / pulls[i].w, 0.0F, 1.0F);
        }
    }
}

glm::vec3 CornerLight::missAt(std::size_t face, const Sample& sample) const {
    return sample.light - glm::mat3(at(face, 0), at(face, 1), at(face, 2)) * sample.weights;
}

float CornerLight::meanError(std::size_t face) const {
    float sum = 0;
    for (const Sample& sample : samples_[face]) sum += glm::length(missAt(face, sample)) / std::sqrt(3.0F);
    return samples_[face].empty() ? 0 : sum / static_cast<float>(samples_[face].size());
}

void CornerLight::applyTo(Face& face, std::size_t index) const {
    for (std::size_t i = 0; i < 3; ++i) face.corners[i].color *= glm::vec4(at(index, i), 1);
}

}  // namespace n64opt::passes
