#include "sample_data/generator/fish.h"

#include <cmath>
#include <numbers>

#include "lib/scene/geometry.h"
#include "sample_data/generator/shapes.h"

namespace n64opt::samples {
namespace {

enum BoneNumber : std::uint8_t { Body = 1, Back, Stem, Tail, LeftFin, RightFin };

/// Where along Z the back, the stem and the tail begin.
constexpr std::array kSpine{0.0F, -0.25F, -0.48F};

std::uint32_t boneAt(float z) {
    return Body +
           static_cast<std::uint32_t>(std::ranges::count_if(kSpine, [&](float start) { return z < start; }));
}

void follow(std::span<Face> faces, std::optional<std::uint32_t> bone = {}) {
    for (Face& face : faces) {
        for (Corner& corner : face.corners) corner.bone = bone.value_or(boneAt(corner.position.z));
    }
}

Mesh body() {
    Material scales;
    scales.name = "scales";
    scales.image = paintImage("scales", 32, 64, [](glm::vec2 uv) {
        const float stripe = std::abs(glm::fract(uv.y * 3 + 0.15F + 0.06F * std::sin(uv.x * 12.566F)) - 0.5F);
        return stripe < 0.12F   ? glm::vec4(1)
               : stripe < 0.17F ? glm::vec4(0.1F, 0.1F, 0.1F, 1)
                                : glm::vec4(1, 0.45F, 0.1F, 1);
    });
    Mesh mesh = emptyMesh(scales);
    mesh.parts[0].name = "fish";
    const std::array<glm::vec2, 9> outline{{{0, -0.58F},
                                            {0.06F, -0.5F},
                                            {0.11F, -0.36F},
                                            {0.19F, -0.18F},
                                            {0.25F, -0.02F},
                                            {0.26F, 0.14F},
                                            {0.22F, 0.3F},
                                            {0.13F, 0.43F},
                                            {0, 0.5F}}};
    // Laid along Z, and narrower than it is tall.
    transformFaces(addLathe(mesh, outline, 10, true), glm::dmat3(0.6, 0, 0, 0, 0, 1, 0, -1, 0));
    follow(mesh.faces);

    mesh.materials.emplace_back().name = "fins";
    const auto addFin = [&](const std::array<glm::vec3, 4>& corners, std::optional<std::uint32_t> bone) {
        const std::span<Face> fin = addQuad(mesh, corners);
        setColor(fin, {1, 0.6F, 0.2F, 1});
        follow(fin, bone);
        for (Face& face : fin) face.twoSided = true;
    };
    addFin({{{0, 0, -0.5F}, {0, -0.22F, -0.8F}, {0, 0, -0.72F}, {0, 0.22F, -0.8F}}}, Tail);
    addFin({{{0, 0.22F, 0.2F}, {0, 0.12F, -0.3F}, {0, 0.3F, -0.3F}, {0, 0.38F, 0.02F}}}, std::nullopt);
    for (const float side : {1.0F, -1.0F}) {
        addFin({{{0.13F * side, -0.06F, 0.22F},
                 {0.13F * side, -0.06F, 0.1F},
                 {0.33F * side, -0.14F, 0},
                 {0.33F * side, -0.14F, 0.14F}}},
               side > 0 ? LeftFin : RightFin);
    }
    mesh.materials.emplace_back().name = "eyes";
    for (const float side : {1.0F, -1.0F}) {
        const std::span<Face> eye = addSphere(mesh, 0.04F, 6);
        translate(eye, {0.1F * side, 0.07F, 0.33F});
        setColor(eye, {0.05F, 0.05F, 0.1F, 1});
        follow(eye, Body);
    }
    mesh.materials[1].vertexColors = mesh.materials[2].vertexColors = true;
    return mesh;
}

/// Seventeen keys, with `value` of each share of the clip.
Track trackOf(std::uint32_t bone, Channel channel, double seconds, const auto& value) {
    Track track{bone, channel, {}};
    for (int i = 0; i <= 16; ++i) track.keys.push_back({seconds * i / 16, value(i / 16.0)});
    return track;
}

Track swing(std::uint32_t bone, glm::dvec3 axis, double angle, double lag, double seconds) {
    return trackOf(bone, Channel::Rotation, seconds, [&](double share) {
        const double half = angle * std::sin(2 * std::numbers::pi * (share - lag)) / 2;
        return glm::dvec4(axis * std::sin(half), std::cos(half));
    });
}

}  // namespace

RiggedMesh fish() {
    Rig rig;
    const auto addBone = [&](const char* name, int parent, glm::dvec3 place) {
        rig.bones.push_back({name, parent});
        rig.bones.back().rest[Channel::Translation] = {place, 0};
    };
    addBone("body", 0, {});
    addBone("back", Body, {0, 0, kSpine[0]});
    addBone("stem", Back, {0, 0, kSpine[1] - kSpine[0]});
    addBone("tail", Stem, {0, 0, kSpine[2] - kSpine[1]});
    addBone("fin.L", Body, {0.13, -0.06, 0.16});
    addBone("fin.R", Body, {-0.13, -0.06, 0.16});
    const glm::dvec3 across(1, 0, 0);
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 along(0, 0, 1);
    rig.clips.push_back({"swim",
                         1,
                         {swing(Body, up, 0.12, 0, 1), swing(Back, up, 0.3, 0.2, 1),
                          swing(Stem, up, 0.35, 0.35, 1), swing(Tail, up, 0.5, 0.5, 1),
                          swing(LeftFin, along, 0.6, 0, 1), swing(RightFin, along, -0.6, 0, 1)}});
    rig.clips.push_back({"leap",
                         1.5,
                         {trackOf(Body, Channel::Translation, 1.5,
                                  [](double t) { return glm::dvec4(0, 1.6 * t * (1 - t), 0, 0); }),
                          swing(Body, across, -0.7, 0, 1.5), swing(Back, across, 0.3, 0.1, 1.5),
                          swing(Stem, across, 0.3, 0.2, 1.5)}});
    return {body(), rig};
}

}  // namespace n64opt::samples
