#pragma once

#include <map>

#include <glm/mat3x2.hpp>

#include "formats/read/gltf_document.h"
#include "formats/read/source_builder.h"

namespace n64opt::formats {

/// A glTF material, reduced to one texture and one colour.
struct GltfMaterial {
    Material material;
    glm::dvec4 factor{1};  ///< Linear.
    glm::vec4 tint{1};     ///< As a display shows it.
    glm::bvec4 usesVertexColor{true};
    bool twoSided = false;
    bool turnedOver = false;  ///< Only its back is drawn.
    int uvSet = 0;
    glm::dmat3x2 uvTransform{1};
};

class GltfMaterials {
public:
    GltfMaterials(const GltfDocument& document, SourceBuilder& builder)
        : document_(document), builder_(builder) {}

    /// An index of -1 gives glTF's default material.
    [[nodiscard]] const GltfMaterial& operator[](int index);

private:
    struct TextureUse;
    [[nodiscard]] GltfMaterial read(int index);
    [[nodiscard]] std::shared_ptr<const SourceImage> blenderImage(const std::string& name);
    void useTexture(GltfMaterial& into, const TextureUse& use);
    [[nodiscard]] std::shared_ptr<const SourceImage> image(int index);

    const GltfDocument& document_;
    SourceBuilder& builder_;
    std::map<int, std::shared_ptr<const SourceImage>> images_;
    std::map<int, GltfMaterial> materials_;
};

}  // namespace n64opt::formats
