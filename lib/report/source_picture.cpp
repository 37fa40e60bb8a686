#include "lib/report/source_picture.h"

#include "lib/judge/turntable.h"
#include "lib/scene/geometry.h"

namespace n64opt::report {
namespace {

Rgba trace(const rays::Tracer& source, const rays::LightRig& rig, glm::vec3 eye, glm::vec3 direction,
           Rgba background) {
    glm::vec3 seen{};
    float through = 1;
    static_cast<void>(
        source.first(eye, direction, std::numeric_limits<float>::infinity(), [&](const rays::Hit& hit) {
            if (!hit.front && !hit.face->twoSided) return false;
            const glm::vec4 color = source.colorAt(hit);
            const Corner point = cornerAt(*hit.face, hit.weights);
            const bool lit = source.mesh().materials[hit.face->material].lit();
            seen += glm::vec3(color) *
                    (lit ? unshadowedLight(rig, point.position, unitOr(point.normal, {})) : glm::vec3(1)) *
                    (color.a * through);
            through *= 1 - color.a;
            return through == 0;
        }));
    return roundColor({seen * 255.0F + glm::vec3(toVector(background)) * through, 255});
}

}  // namespace

Image sourcePicture(const rays::Tracer& source, const Box& bounds, double pixels, Direction direction,
                    int supersample, Rgba background) {
    const Camera camera = orbitCamera(bounds, pixels, direction);
    const rays::LightRig rig = rays::standardLights();
    const int side = judge::pictureSize(pixels) * supersample;
    Image picture(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::dvec2 at = (glm::dvec2(x, y) + 0.5 - side / 2.0) / static_cast<double>(supersample);
            picture.at(x, y) = trace(source, rig, camera.eye, camera.rayThrough(at), background);
        }
    }
    return boxFilter(picture, supersample);
}

}  // namespace n64opt::report
