// A Fast64 material's colour combiner, run on the host.
#pragma once

#include <array>

#include "formats/read/gltf_document.h"

namespace n64opt::formats {

/// Blender saves a property only once it has been set, and a menu's choice as its position.
[[nodiscard]] int settingOf(const tinygltf::Value& group, const std::string& name, int fallback);
/// A colour property, from 0 to 1 as a display shows it.
[[nodiscard]] glm::vec4 colorOf(const tinygltf::Value& group, const std::string& name);

class Fast64Combiner {
public:
    explicit Fast64Combiner(const tinygltf::Value& f3d);

    [[nodiscard]] glm::vec4 operator()(const std::array<glm::vec4, 2>& texels, glm::vec4 shade) const;
    [[nodiscard]] bool readsTexture(std::size_t index) const;

private:
    /// A to D, for colour and then for alpha.
    std::vector<std::array<int, 8>> cycles_;
    glm::vec4 primitive_;
    glm::vec4 environment_;
    float lodFraction_;
};

}  // namespace n64opt::formats
