#pragma once

#include "lib/passes/level/cut_cells.h"
#include "lib/rays/tracer.h"

namespace n64opt::passes {

/// The space that a camera can fly to from some known places, without passing through a solid or a narrow
/// gap. What lies behind the scenes would see through the backs of walls, and so see everything.
class CameraSpace {
public:
    static constexpr std::size_t kExtremes = 26;

    /// The cells and the solid must outlive it.
    CameraSpace(const CutCells& cells, const Mesh& solid, std::span<const glm::vec3> seeds, float metre);

    [[nodiscard]] const CutCells& cells() const { return cells_; }
    /// Places all over a cell, then at its extremes. None, if it cannot be reached.
    [[nodiscard]] std::span<const glm::vec3> eyesIn(std::size_t cell) const { return eyes_[cell]; }
    [[nodiscard]] std::span<const std::uint32_t> neighboursOf(std::size_t cell) const {
        return neighbours_[cell];
    }

    [[nodiscard]] bool canMove(glm::vec3 from, glm::vec3 to) const { return !solid_.separates(from, to); }
    /// It may miss a place that is hidden from the cell's nearest eyes.
    [[nodiscard]] bool holds(glm::vec3 point) const;
    [[nodiscard]] bool startsInSolid(glm::vec3 origin, glm::vec3 direction) const;

private:
    struct Step;

    void flood(std::span<const glm::vec3> seeds);
    [[nodiscard]] std::vector<Step> stepsFrom(glm::vec3 place, std::uint32_t seed) const;
    [[nodiscard]] std::size_t zoneOf(int cell, glm::vec3 point) const;
    [[nodiscard]] bool hasRoom(glm::vec3 from, glm::vec3 to) const;
    /// As far as the way is clear, up to `length`.
    [[nodiscard]] glm::vec3 advance(glm::vec3 from, glm::vec3 direction, float length) const;
    void addExtremes(int cell);

    const CutCells& cells_;
    rays::Tracer solid_;
    float metre_;
    std::vector<std::vector<glm::vec3>> eyes_;
    std::vector<std::vector<std::uint32_t>> neighbours_;
};

/// Places for a scene with no spawn points to be flooded from: those of `eyes` that are not inside a solid,
/// and the corners of the box.
[[nodiscard]] std::vector<glm::vec3> openPlaces(const Mesh& solid, std::span<const glm::vec3> eyes,
                                                const Box& box);

}  // namespace n64opt::passes
