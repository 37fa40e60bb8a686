// The one place that knows which meshoptimizer this is.
#pragma once

#include <string>
#include <vector>

#include "lib/scene/indexing.h"

namespace n64opt::passes {

[[nodiscard]] std::string simplifierVersion();

struct SimplifierVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4 color;
    glm::vec2 uv;
    std::array<glm::vec3, 2> motion;  ///< How far two poses move it, as shares of the diagonal.
    std::uint32_t material;
    std::uint32_t twoSided;
    std::uint32_t bone;
};

struct SimplifierMesh {
    std::vector<SimplifierVertex> vertices;
    std::vector<Indices> triangles;
    bool moves = false;
};

/// A weight of 1 makes a change of 1 over a patch as bad as moving the patch by its own width.
struct SimplifierOptions {
    float normalWeight = 0;
    float colorWeight = 0;
    float uvWeight = 0;
    bool moveVertices = true;
    bool prune = false;  ///< Drop small separate pieces whole.
};

/// Aims for so many triangles. It collapses across seams of normal and colour, but only along those of
/// material and UV. Before 0.25, meshoptimizer goes by shape alone, and keeps the seams of colour that
/// `colorWeight` makes large.
[[nodiscard]] SimplifierMesh simplify(SimplifierMesh mesh, std::size_t triangles,
                                      const SimplifierOptions& options);

/// Aims for so many triangles, by shape alone, and keeps the open edges and the vertices as they are. Returns
/// how far the surface moved, which is at most `mostError`.
float simplifyInside(std::vector<Indices>& triangles, std::span<const glm::vec3> positions,
                     std::size_t target, float mostError);

}  // namespace n64opt::passes
