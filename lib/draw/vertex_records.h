// From the corners of faces to the RSP's vertex records.
#pragma once

#include <span>
#include <vector>

#include "lib/targets/f3dex/gbi/records.h"
#include "lib/scene/indexing.h"
#include "lib/scene/scene.h"

namespace n64opt::codegen {

/// A vertex as it should be once loaded, and the state that it must be loaded in.
struct Record {
    gbi::Vertex vertex;
    std::uint16_t shading = 0;  ///< A `Shading`, as wide as leaves no padding.
    std::uint16_t bone = 0;
};

struct RecordedFaces {
    Numbering<Record> records;
    std::vector<Indices> triangles;  ///< A flat one starts at the vertex that carries its shade.
    std::vector<bool> flat;
};

/// Quantises corners and welds those that come out equal. Where the plan allows flat shading, a face of one
/// shade takes it from one corner, and shares the other two with whatever is at the same place.
[[nodiscard]] RecordedFaces recordFaces(const Mesh& mesh, std::span<const std::uint32_t> faces);

/// The s10.5 coordinate of `uv` along an axis of a material's texture, before it is rounded.
[[nodiscard]] float texCoordOf(const Material& material, glm::vec2 uv, int axis);

}  // namespace n64opt::codegen
