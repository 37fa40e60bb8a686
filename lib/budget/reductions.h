// Ways to make a built asset cheaper at some cost to its look.
#pragma once

#include <map>

#include "lib/passes/lod/lod_search.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/settings.h"

namespace n64opt::budget {

using Content = std::variant<Model, Level>;

void setAntialiasing(Content& content, Antialiasing mode);

/// A texture of the mesh, made again at this size in the best of these formats.
[[nodiscard]] std::shared_ptr<const Texture> remade(const Mesh& mesh,
                                                    const std::shared_ptr<const Texture>& texture,
                                                    glm::ivec2 size, std::span<const TextureFormat> formats);

using Replacements = std::map<std::shared_ptr<const Texture>, std::shared_ptr<const Texture>>;
void replaceTextures(Content& content, const Replacements& replacements);

/// Makes coarser versions of a model's meshes, always from its full one. The asset and the settings must
/// outlive it.
class Coarsener {
public:
    Coarsener(const pipeline::Asset& asset, const pipeline::Settings& settings);

    /// Brings one LOD to at most so many triangles, and drops those below it that then have more. Returns
    /// whether it could.
    bool coarsen(Model& model, std::size_t lod, std::size_t triangles);

private:
    passes::Reference reference_;
    passes::LodSearch search_;
};

}  // namespace n64opt::budget
