// Whether some faces can come in front of others.
#pragma once

#include <optional>
#include <span>

#include "lib/scene/mesh.h"

namespace n64opt::passes {

struct Outline {
    Box box;
    std::vector<glm::vec3> points;
    float area = 0;
    std::optional<Plane> plane;  ///< If the faces lie in one, and show only their fronts.
};

[[nodiscard]] Outline outlineOf(const Mesh& mesh, std::span<const std::uint32_t> faces, float metre);

/// False only if no eye in the box can see `front` over `back`.
[[nodiscard]] bool mayHide(const Outline& front, const Outline& back, const Box& eyes, float metre);

}  // namespace n64opt::passes
