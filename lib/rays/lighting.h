#pragma once

#include <vector>

#include "lib/rays/tracer.h"

namespace n64opt::rays {

struct LightRig {
    std::vector<Light> lights;
    glm::vec3 ambient{};
};

/// The light on a surface with this normal if nothing is in the way. Like the RSP, it adds display colours.
[[nodiscard]] glm::vec3 unshadowedLight(const LightRig& rig, glm::vec3 position, glm::vec3 normal);

/// Light on a mesh, with shadows and ambient occlusion. The mesh and the rig must outlive it.
class Lighting {
public:
    Lighting(const Mesh& mesh, const LightRig& rig) : tracer_(mesh), rig_(rig) {}

    [[nodiscard]] glm::vec3 ambient() const { return rig_.ambient; }

    /// Empty at a point that is buried in a solid. Different seeds use different rays.
    [[nodiscard]] std::optional<glm::vec3> at(const Face& face, glm::vec3 weights, unsigned seed) const;

private:
    Tracer tracer_;
    const LightRig& rig_;
};

/// The light that frames give models.
[[nodiscard]] LightRig standardLights();

}  // namespace n64opt::rays
