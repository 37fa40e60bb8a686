// Coarser versions of a mesh, for the judge to choose from.
#pragma once

#include "lib/passes/mesh/simplifier.h"

namespace n64opt::passes {

class Proposals {
public:
    /// With `foldTextures`, opaque textures become colours. Opaque untextured materials that shade alike
    /// merge.
    Proposals(const Mesh& mesh, bool foldTextures);

    [[nodiscard]] std::size_t triangles() const { return welded_.triangles.size(); }
    /// Its normals and colours are rough until `refitSurface` has run.
    [[nodiscard]] Mesh propose(std::size_t triangles, const SimplifierOptions& options) const;
    /// Makes later proposals quicker, by simplifying ahead to many times the most that they will ask for.
    void expectAtMost(std::size_t triangles);

private:
    /// The material that stands for untextured opaque ones of this shading.
    [[nodiscard]] static std::uint32_t plainMaterial(Shading shading) {
        return static_cast<std::uint32_t>(shading);
    }

    std::vector<Material> materials_;
    std::shared_ptr<const Poses> poses_;
    SimplifierMesh welded_;
};

}  // namespace n64opt::passes
