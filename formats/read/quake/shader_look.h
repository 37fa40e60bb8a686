// A shader's stages, flattened into the one image and one blend mode that the RDP draws in a pass.
#pragma once

#include "formats/read/quake/shader_library.h"
#include "lib/scene/mesh.h"

namespace n64opt::formats::quake {

struct Look {
    enum class Light : std::uint8_t { None, Vertices, Lightmap };

    Material material;
    glm::mat3 uvTransform{1};  ///< From a vertex's coordinates to the image's.
    glm::vec4 color{1};        ///< In place of an image that would be of one colour.
    Light light = Light::None;
    std::string lightmapImage;  ///< A page that the shader names, in place of the face's own.
    bool vertexAlpha = false;
};

/// Empty if it draws nothing.
[[nodiscard]] std::optional<Look> lookOf(const Shader& shader, const std::string& name,
                                         ShaderLibrary& library);

/// The colour on the screen once a stage has drawn `texel` over `target`. It is not clamped.
[[nodiscard]] glm::vec3 drawStage(const Stage& stage, glm::vec4 texel, glm::vec3 target);

}  // namespace n64opt::formats::quake
