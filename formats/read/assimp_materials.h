#pragma once

#include <map>

#include <assimp/scene.h>

#include "formats/read/source_builder.h"

namespace n64opt::formats {

/// A material of a format that Assimp reads, reduced to one texture and one colour.
struct AssimpMaterial {
    Material material;
    glm::vec4 color{1};
    bool twoSided = false;
    unsigned uvSet = 0;
};

/// A layer that is all zero, alpha too, was never painted.
[[nodiscard]] bool hasColors(const aiMesh& mesh);

class AssimpMaterials {
public:
    /// `extension` is the model's. `linear` says that its colours, like glTF's, are not yet display colours.
    AssimpMaterials(const aiScene& scene, std::string extension, bool linear, SourceBuilder& builder)
        : scene_(scene), extension_(std::move(extension)), linear_(linear), builder_(builder) {}

    /// The material as a mesh with or without UVs and vertex colours shows it.
    [[nodiscard]] AssimpMaterial read(const aiMesh& mesh);

private:
    void readTextures(const aiMaterial& source, AssimpMaterial& into);
    [[nodiscard]] std::shared_ptr<const SourceImage> image(const aiString& path);

    const aiScene& scene_;
    std::string extension_;
    bool linear_;
    SourceBuilder& builder_;
    std::map<const aiTexture*, std::shared_ptr<const SourceImage>> embedded_;
};

}  // namespace n64opt::formats
