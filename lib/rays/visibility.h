#pragma once

#include "lib/rays/tracer.h"

namespace n64opt::rays {

/// Whether a camera could ever see a face: from outside the mesh, or from a space inside it, such as a room.
class Visibility {
public:
    Visibility(const Mesh& mesh, float unitsPerMetre);

    /// By sampling, so a face that shows through a gap of well under a pixel may be taken for hidden.
    [[nodiscard]] bool canBeSeen(const Face& face, bool back) const;

private:
    struct Sight {
        bool open;  ///< Nothing blocks the ray.
        std::optional<glm::vec3>
            space;  ///< Otherwise the middle of its first stretch, if a camera might fit there.
    };

    [[nodiscard]] Sight look(const Face& face, glm::vec3 normal, glm::vec3 weights, glm::vec3 direction,
                             float reach = std::numeric_limits<float>::infinity()) const;
    [[nodiscard]] bool blocks(const Hit& hit) const;
    [[nodiscard]] bool holdsCamera(glm::vec3 point) const;

    Tracer tracer_;
    float cameraRadius_;
    float personRadius_;
    float raysPerArea_;
    std::vector<glm::vec3> cameras_;  ///< Some places inside the mesh that are known to hold one.
};

}  // namespace n64opt::rays
