#include "lib/rays/tracer.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "lib/base/error.h"
#include "lib/rays/embree.h"
#include "lib/scene/geometry.h"
#include "lib/scene/sampling.h"

namespace n64opt::rays {
namespace {

RTCScene newScene() {
    // Wider instruction sets are a little faster, and each rounds differently.
    static auto* const kDevice = rtcNewDevice("isa=sse2");
    if (kDevice == nullptr) throw Error("Embree could not start");
    return rtcNewScene(kDevice);
}

Hit hitOf(const Mesh& mesh, const RTCRay& ray, const RTCHit& hit) {
    return {&mesh.faces[hit.primID],
            {1 - hit.u - hit.v, hit.u, hit.v},
            ray.tfar,
            hit.Ng_x * ray.dir_x + hit.Ng_y * ray.dir_y + hit.Ng_z * ray.dir_z < 0};
}

/// Rays are traced one at a time, and a packet of one is laid out as a single ray is.
Hit hitIn(const Mesh& mesh, const RTCFilterFunctionNArguments* call) {
    return hitOf(mesh, *reinterpret_cast<const RTCRay*>(call->ray),
                 *reinterpret_cast<const RTCHit*>(call->hit));
}

RTCRay rayOf(glm::vec3 origin, glm::vec3 direction, float from, float to) {
    return {origin.x, origin.y, origin.z, from, direction.x, direction.y, direction.z, 0, to, ~0U, 0, 0};
}

std::optional<Hit> intersect(RTCScene scene, const Mesh& mesh, const RTCRay& ray, embree::Context& context,
                             RTCFilterFunctionN filter) {
    RTCRayHit query{ray, {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    embree::intersect(scene, query, context, filter);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return hitOf(mesh, query.ray, query.hit);
}

}  // namespace

Tracer::Tracer(const Mesh& mesh) : mesh_(mesh), scene_(newScene(), rtcReleaseScene) {
    const Box bounds = boundsOf(mesh);
    diagonal_ = bounds.diagonal();
    clearance_ = diagonal_ * 2e-5F + glm::length(bounds.center()) * 4e-7F;

    RTCDevice device = rtcGetSceneDevice(scene_.get());
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    const std::size_t count = mesh.faces.size();
    auto* positions = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), count * 3));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) *positions++ = corner.position;
    }
    std::iota(indices, indices + count * 3, 0U);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcReleaseDevice(device);
    // Otherwise rays leak through the edges between faces.
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST | embree::kAllowFilters);
    rtcCommitScene(scene_.get());
}

std::optional<Hit> Tracer::nearest(glm::vec3 origin, glm::vec3 direction, float from, float to) const {
    embree::Context context;
    return intersect(scene_.get(), mesh_, rayOf(origin, direction, from, to), context, nullptr);
}

std::optional<Hit> Tracer::nearestOf(glm::vec3 origin, glm::vec3 direction,
                                     const std::function<bool(const Hit&)>& accept, float to) const {
    struct Filtering : embree::Context {
        const Mesh& mesh;
        const std::function<bool(const Hit&)>& accept;
    } context{{}, mesh_, accept};
    const auto filter = [](const RTCFilterFunctionNArguments* call) {
        const auto& filtering = *static_cast<const Filtering*>(call->context);
        if (!filtering.accept(hitIn(filtering.mesh, call))) call->valid[0] = 0;
    };
    return intersect(scene_.get(), mesh_, rayOf(origin, direction, 0, to), context, filter);
}

bool Tracer::separates(glm::vec3 a, glm::vec3 b) const {
    embree::Context context;
    return embree::isOccluded(scene_.get(), rayOf(a, b - a, 0, 1), context, nullptr);
}

bool Tracer::hides(glm::vec3 eye, glm::vec3 point) const {
    struct Filtering : embree::Context {
        const Mesh& mesh;
    } context{{}, mesh_};
    const auto filter = [](const RTCFilterFunctionNArguments* call) {
        const Mesh& mesh = static_cast<const Filtering*>(call->context)->mesh;
        const Hit hit = hitIn(mesh, call);
        if ((!hit.front && !hit.face->twoSided) || mesh.materials[hit.face->material].layer != Layer::Opaque)
            call->valid[0] = 0;
    };
    return embree::isOccluded(scene_.get(), rayOf(eye, point - eye, 0, 1), context, filter);
}

glm::vec4 Tracer::colorAt(const Hit& hit) const {
    return n64opt::colorAt(mesh_.materials[hit.face->material], cornerAt(*hit.face, hit.weights));
}

glm::vec3 directionAround(glm::vec3 normal, unsigned index) {
    // A point on a sphere that rests on the surface. These steps are unrelated to those of `spreadPoint`.
    const auto fraction = [&](double step) { return static_cast<float>(glm::fract(0.5 + step * index)); };
    const float height = 1 - 2 * fraction(std::numbers::phi);
    const float angle = 2 * std::numbers::pi_v<float> * fraction(std::numbers::sqrt2);
    const float radius = std::sqrt(1 - height * height);
    return glm::normalize(normal * 1.0001F +
                          glm::vec3(radius * std::cos(angle), height, radius * std::sin(angle)));
}

}  // namespace n64opt::rays
