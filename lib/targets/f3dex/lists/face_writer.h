// From faces to vertex loads and triangle commands.
#pragma once

#include <span>
#include <vector>

#include "lib/targets/f3dex/lists/state_writer.h"
#include "lib/scene/scene.h"

namespace n64opt::codegen {

/// From this command of a list on, triangles are of this material.
struct MaterialMark {
    std::size_t command;
    std::uint32_t material;
};

/// A list in the making.
struct ListWriter {
    StateWriter state;
    std::vector<MaterialMark> marks;
};

/// Writes a mesh's faces, and gathers the vertices that they load.
class FaceWriter {
public:
    /// The vertices will be the symbol at `vertexSymbol`.
    FaceWriter(const Mesh& mesh, const gbi::Microcode& microcode, const Host& host, TextureTable& textures,
               gbi::Address vertexSymbol);

    /// The faces must be of one layer. They are sorted by material, and by load where the plan says so.
    void write(ListWriter& list, std::vector<std::uint32_t> faces);

    /// The state that `write` would begin with, less the primitive colour.
    [[nodiscard]] RenderState firstStateOf(std::span<const std::uint32_t> faces) const;

    /// Ends the list if the box is out of view. The geometry mode is the same either way.
    void writeCull(StateWriter& state, gbi::U32 geometry, std::span<const std::uint32_t> faces,
                   bool withCopies);

    gbi::VertexArray vertices;

private:
    const Mesh& mesh_;
    const gbi::Microcode& microcode_;
    DrawPlan plan_;
    gbi::Address vertexSymbol_;
    std::vector<RenderState> states_;   ///< Of each material.
    std::vector<std::uint32_t> ranks_;  ///< Materials are drawn by rank, and those of one rank together.
};

}  // namespace n64opt::codegen
