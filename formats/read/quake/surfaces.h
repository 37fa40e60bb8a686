// A map's polygons, meshes and Bezier patches, as triangles.
#pragma once

#include "formats/read/quake/bsp_file.h"

namespace n64opt::formats::quake {

/// Three vertices to a triangle, clockwise.
using Triangles = std::vector<Bsp::Vertex>;

/// One list for each of the map's surfaces. A patch is cut only where it curves, until it is within `error`
/// of the true surface, and patches that share a curve cut it at the same points.
[[nodiscard]] std::vector<Triangles> triangulate(const Bsp& bsp, float error);

}  // namespace n64opt::formats::quake
