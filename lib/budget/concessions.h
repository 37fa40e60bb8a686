// Ways to make a built scene cheaper at some cost to its look.
#pragma once

#include <map>

#include "lib/passes/lod/lod_search.h"
#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

/// The full mesh, then the levels of detail, the impostor's and the sky.
[[nodiscard]] std::vector<Mesh*> meshesOf(Scene& scene);

/// Which of those, short of the impostor, is drawn at a size.
[[nodiscard]] std::size_t levelAt(const Scene& scene, double pixels);

void setAntialiasing(Scene& scene, Antialiasing mode);

/// A texture of the mesh, made again at this size in the best of these formats.
[[nodiscard]] std::shared_ptr<const Texture> remade(const Mesh& mesh,
                                                    const std::shared_ptr<const Texture>& texture,
                                                    glm::ivec2 size, std::span<const TextureFormat> formats);

using Replacements = std::map<std::shared_ptr<const Texture>, std::shared_ptr<const Texture>>;
void replaceTextures(Scene& scene, const Replacements& replacements);

/// Makes coarser versions of a model's meshes, always from its full one. The asset must outlive it.
class Coarsener {
public:
    explicit Coarsener(const Asset& asset);
    Coarsener(const Coarsener&) = delete;
    Coarsener& operator=(const Coarsener&) = delete;
    ~Coarsener() = default;

    /// Brings one level to at most so many triangles, and drops those below it that then have more. Returns
    /// whether it could.
    bool coarsen(Scene& scene, std::size_t level, std::size_t triangles);

private:
    Mesh full_;
    rays::Tracer tracer_;
    judge::Specimen specimen_;
    passes::Original original_;
    passes::LevelSearch search_;
};

}  // namespace n64opt::pipeline
