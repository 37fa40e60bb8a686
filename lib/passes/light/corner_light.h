#pragma once

#include <functional>
#include <optional>

#include "lib/scene/indexing.h"

namespace n64opt::passes {

/// The light at each corner: the least-squares fit to samples all over the faces. A corner's own point would
/// often be buried in a neighbouring solid, and come out black.
class CornerLight {
public:
    struct Sample {
        glm::vec3 weights;
        glm::vec3 light;
    };
    /// Gives the samples of a face. It is called from several threads.
    using Sampler = std::function<std::vector<Sample>(std::size_t face)>;

    /// Corners start at `guess`, and come nearer to the fit in each round.
    CornerLight(const std::vector<Face>& faces, const Sampler& sampler, glm::vec3 guess, int rounds);

    [[nodiscard]] glm::vec3 at(std::size_t face, std::size_t corner) const {
        return lights_[welded_.triangles[face][corner]];
    }
    [[nodiscard]] std::span<const Sample> samplesOf(std::size_t face) const { return samples_[face]; }
    /// What the fit lacks there.
    [[nodiscard]] glm::vec3 missAt(std::size_t face, const Sample& sample) const;
    [[nodiscard]] float meanError(std::size_t face) const;

    /// Multiplies it into the colours of a face.
    void applyTo(Face& face, std::size_t index) const;

private:
    std::vector<std::vector<Sample>> samples_;
    Welded<std::pair<glm::vec3, glm::ivec3>> welded_;
    std::vector<glm::vec3> lights_;
};

}  // namespace n64opt::passes
