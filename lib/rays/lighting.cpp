#include "lib/rays/lighting.h"

#include <algorithm>

#include "lib/scene/geometry.h"
#include "lib/scene/host.h"

namespace n64opt::rays {
namespace {

constexpr unsigned kOcclusionRays = 16;
/// Of the mesh's diagonal. What is further away takes no ambient light, so a closed room is not black.
constexpr float kOcclusionReach = 0.2F;

struct Arrival {
    glm::vec3 direction;
    float distance;
    glm::vec3 light;
};

Arrival arrivalOf(const Light& light, glm::vec3 position, glm::vec3 normal) {
    Arrival arrival{light.direction, std::numeric_limits<float>::infinity(), light.color};
    if (light.kind != Light::Kind::Directional) {
        arrival.direction = unitOr(light.position - position, normal);
        arrival.distance = glm::distance(light.position, position);
        // The inverse square of linear light is about the plain inverse of a display colour.
        arrival.light *= std::min(light.reach / std::max(arrival.distance, 1e-9F), 16.0F);
    }
    if (light.kind == Light::Kind::Spot) {
        arrival.light *= std::clamp((glm::dot(arrival.direction, light.direction) - light.outerCosine) /
                                        std::max(light.innerCosine - light.outerCosine, 1e-3F),
                                    0.0F, 1.0F);
    }
    arrival.light *= std::max(glm::dot(normal, arrival.direction), 0.0F);
    return arrival;
}

}  // namespace

glm::vec3 unshadowedLight(const LightRig& rig, glm::vec3 position, glm::vec3 normal) {
    glm::vec3 sum = rig.ambient;
    for (const Light& light : rig.lights) sum += arrivalOf(light, position, normal).light;
    return glm::min(sum, 1.0F);
}

std::optional<glm::vec3> Lighting::at(const Face& face, glm::vec3 weights, unsigned seed) const {
    const Corner point = cornerAt(face, weights);
    const glm::vec3 flat = normalOf(face);
    const glm::vec3 normal = unitOr(point.normal, flat);
    const glm::vec3 origin = point.position + flat * tracer_.clearance();
    const auto solid = [&](const Hit& hit) {
        return tracer_.mesh().materials[hit.face->material].layer == Layer::Opaque ||
               tracer_.colorAt(hit).a > 0.5F;
    };

    const float reach = tracer_.diagonal() * kOcclusionReach;
    float open = 0;
    unsigned backs = 0;
    for (unsigned i = 0; i < kOcclusionRays; ++i) {
        const std::optional<Hit> hit = tracer_.first(origin, directionAround(flat, seed * kOcclusionRays + i),
                                                     std::numeric_limits<float>::infinity(), solid);
        open += hit ? std::min(hit->distance / reach, 1.0F) : 1;
        backs += hit && !hit->front && !hit->face->twoSided ? 1 : 0;
    }
    if (backs > kOcclusionRays * 3 / 4) return std::nullopt;

    glm::vec3 sum = rig_.ambient * (open / kOcclusionRays);
    for (const Light& light : rig_.lights) {
        const Arrival arrival = arrivalOf(light, point.position, normal);
        if (arrival.light == glm::vec3(0)) continue;
        // A smooth surface is lit a little past where its flat faces turn away, and must not shadow itself
        // there.
        const float lift = glm::dot(flat, normal) < 0.999F ? tracer_.diagonal() * 0.01F : 0;
        if (!tracer_.first(origin + normal * lift, arrival.direction, arrival.distance, solid))
            sum += arrival.light;
    }
    return glm::min(sum, 1.0F);
}

LightRig standardLights() {
    Light light;
    light.color = glm::vec3(StandardLight::kDirect / 255.0F);
    light.direction = glm::normalize(glm::vec3(StandardLight::kDirection));
    return {{light}, glm::vec3(StandardLight::kAmbient / 255.0F)};
}

}  // namespace n64opt::rays
