#pragma once

#include <span>
#include <vector>

#include "lib/draw/vertex.h"
#include "lib/scene/indexing.h"

namespace n64opt::draw {

struct WeldedFaces {
    Numbering<Vertex> vertices;
    std::vector<Indices> triangles;  ///< A flat one starts at its provoking vertex, which carries its shade.
    std::vector<bool> flat;
};

/// Quantises corners and welds those that come out equal. Where the plan allows flat shading, a face of one
/// shade takes it from one corner, and shares the other two with whatever is at the same place.
[[nodiscard]] WeldedFaces weldFaces(const Mesh& mesh, std::span<const std::uint32_t> faces);

}  // namespace n64opt::draw
