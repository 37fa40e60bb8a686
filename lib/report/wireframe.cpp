#include "lib/report/wireframe.h"

#include "lib/judge/turntable.h"
#include "lib/rays/tracer.h"
#include "lib/report/model_portrait.h"
#include "lib/scene/geometry.h"

namespace n64opt::report {

Image wireframeOf(const Mesh& mesh, const Box& bounds, double pixels, Direction direction) {
    constexpr int kScale = 2;
    const int side = kScale * judge::pictureSize(pixels);
    Image picture(side, side, kBackdrop);
    if (mesh.faces.empty()) return picture;
    const rays::Tracer tracer(mesh);
    const Camera camera = orbitCamera(bounds, pixels, direction);
    // An edge is wherever a pixel shows another face than the one before it, or the one above.
    std::vector<const Face*> above(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 ray = camera.rayThrough((glm::dvec2(x, y) + 0.5 - side / 2.0) / double{kScale});
            const std::optional<rays::Hit> hit =
                tracer.first(camera.eye, ray, HUGE_VALF,
                             [](const rays::Hit& one) { return one.front || one.face->twoSided; });
            const Face* face = hit ? hit->face : nullptr;
            if (face != above[x] || (x > 0 && face != above[x - 1])) {
                picture.at(x, y) = {24, 28, 40, 255};
            } else if (face != nullptr) {
                const float shade = 190 + 16 * std::round(4 * std::abs(glm::dot(normalOf(*face), ray)));
                picture.at(x, y) = roundColor({shade, shade, shade, 255});
            }
            above[x] = face;
        }
    }
    return picture;
}

}  // namespace n64opt::report
