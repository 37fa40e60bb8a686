// From faces to vertex loads and triangle commands.
#pragma once

#include <span>
#include <vector>

#include "lib/scene/host.h"
#include "lib/scene/scene.h"
#include "lib/targets/f3dex/lists/encoder.h"
#include "lib/targets/f3dex/lists/state_writer.h"

namespace n64opt::f3dex {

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
    draw::TargetTraits target_;
    gbi::Address vertexSymbol_;
    // Of each material.
    std::vector<RenderState> states_;
    std::vector<draw::MaterialTraits> materials_;
};

}  // namespace n64opt::f3dex
