#pragma once

#include <map>

#include <glm/mat3x2.hpp>

#include "formats/read/gltf_document.h"
#include "formats/read/scene_builder.h"

namespace n64opt::formats {

/// A glTF material, reduced to one texture and one colour.
struct GltfMaterial {
    Material material;
    glm::dvec4 factor{1};  ///< Linear.
    bool twoSided = false;
    int uvSet = 0;
    glm::dmat3x2 uvTransform{1};
};

class GltfMaterials {
public:
    GltfMaterials(const GltfDocument& document, SceneBuilder& builder)
        : document_(document), builder_(builder) {}

    /// An index of -1 gives glTF's default material.
    [[nodiscard]] GltfMaterial read(int index);

private:
    struct TextureUse;
    void useTexture(GltfMaterial& into, const TextureUse& use);
    [[nodiscard]] std::shared_ptr<const SourceImage> image(int index);

    const GltfDocument& document_;
    SceneBuilder& builder_;
    std::map<int, std::shared_ptr<const SourceImage>> images_;
};

}  // namespace n64opt::formats
