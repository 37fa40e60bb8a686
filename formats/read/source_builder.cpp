#include "formats/read/source_builder.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "formats/read/model.h"
#include "lib/base/error.h"
#include "lib/scene/geometry.h"

namespace n64opt::formats {
namespace {

/// A cut-out with no texture is either all there or all gone.
void settleUntexturedCutouts(Mesh& mesh) {
    std::erase_if(mesh.faces, [&](const Face& face) {
        const Material& material = mesh.materials[face.material];
        return material.layer == Layer::Cutout &&
               std::ranges::all_of(face.corners,
                                   [&](const Corner& corner) { return corner.color.a < material.cutoff; });
    });
    for (Material& material : mesh.materials) {
        if (material.layer == Layer::Cutout && !material.image && !material.vertexColors)
            material.layer = Layer::Opaque;
    }
}

}  // namespace

void checkTriangleCount(std::size_t triangles) {
    if (triangles > kMostTriangles)
        throw Error(fmt::format("has more than {} triangles, which is the limit", kMostTriangles));
}

void SourceBuilder::enterNode(int depth) {
    if (depth > kDeepestNesting)
        throw Error(fmt::format("its nodes nest more than {} deep, or form a loop", kDeepestNesting));
    if (++nodes_ > kMostNodes)
        throw Error(fmt::format("has more than {} nodes, which is the limit", kMostNodes));
}

std::uint32_t SourceBuilder::addBone(Bone bone) {
    glm::dvec4& rotation = bone.rest[Channel::Rotation];
    rotation = glm::length(rotation) > 0 ? glm::normalize(rotation) : Joint{}[Channel::Rotation];
    places_.push_back(places_[bone.parent] * (bone.offset * bone.rest.matrix()));
    rig.bones.push_back(std::move(bone));
    return static_cast<std::uint32_t>(places_.size() - 1);
}

void SourceBuilder::setRoot(const glm::dmat4& axes) {
    places_[0] = rig.bones[0].offset = axes;
}

void SourceBuilder::skin(Primitive& primitive, std::span<const SkinJoint> joints,
                         std::span<const SkinWeight> weights, const SkinJoint& fallback) {
    std::vector<glm::dmat4> atRest;
    atRest.reserve(joints.size());
    for (const SkinJoint& joint : joints) atRest.push_back(places_[joint.bone] * joint.fromMesh);
    std::vector<glm::dmat4> blends(primitive.vertices.size(), glm::dmat4(0));
    std::vector<SkinVertex> pulled(blends.size());
    for (const auto& [vertex, joint, weight] : weights) {
        if (!(weight > 0)) continue;
        if (vertex >= blends.size() || joint >= joints.size())
            throw Error("has a skin that refers to a joint or a vertex that is not there");
        blends[vertex] += atRest[joint] * weight;
        pulled[vertex].pulls.push_back(
            {joints[joint].bone, weight,
             joints[joint].fromMesh * glm::dvec4(primitive.vertices[vertex].position, 1)});
    }
    for (std::size_t i = 0; i < blends.size(); ++i) {
        std::vector<SkinVertex::Pull>& pulls = pulled[i].pulls;
        // Ties go the same way for each copy of a vertex, whatever order it lists its joints in.
        std::ranges::sort(pulls, {},
                          [](const SkinVertex::Pull& pull) { return std::pair(-pull.weight, pull.bone); });
        const glm::dmat4 blend =
            pulls.empty() ? places_[fallback.bone] * fallback.fromMesh : blends[i] / blends[i][3][3];
        // Skinning blends matrices, and turns normals by the blend itself.
        Corner& vertex = primitive.vertices[i];
        vertex.position = blend * glm::dvec4(vertex.position, 1);
        vertex.normal = blend * glm::dvec4(vertex.normal, 0);
        vertex.bone = pulls.empty() ? fallback.bone : pulls[0].bone;
        for (SkinVertex::Pull& pull : pulls) pull.weight /= blends[i][3][3];
        if (!pulls.empty()) rig.skin.push_back(std::move(pulled[i]));
    }
}

void SourceBuilder::countKeys(std::size_t keys) {
    keys_ += keys;
    if (keys_ > kMostKeys) throw Error(fmt::format("is past the limit of {} keys in a file", kMostKeys));
}

void SourceBuilder::addClip(std::string name, const std::function<void(Clip&)>& fill) {
    Clip clip{name.empty() ? std::to_string(rig.clips.size()) : std::move(name), 0, {}};
    try {
        fill(clip);
        std::erase_if(clip.tracks, [](const Track& track) { return track.keys.empty(); });
        for (Track& track : clip.tracks) {
            for (Key& key : track.keys) {
                key.value = track.channel == Channel::Rotation ? glm::normalize(key.value)
                                                               : glm::dvec4(glm::dvec3(key.value), 0);
                if (!(std::abs(key.seconds) < 1e9 && glm::length(key.value) < 1e12))
                    throw Error("has a key that is not a usable number");
                clip.seconds = std::max(clip.seconds, key.seconds);
            }
            std::ranges::stable_sort(track.keys, {}, &Key::seconds);
        }
        rig.clips.push_back(std::move(clip));
    } catch (const Error& error) {
        diagnostics.warn(fmt::format("clip \"{}\" was left out: it {}", clip.name, error.what()));
    }
}

void SourceBuilder::beginPart(Part part, std::uint32_t bone) {
    partBone_ = bone;
    source.mesh.parts.push_back(std::move(part));
}

void SourceBuilder::add(const Primitive& primitive) {
    std::vector<Face>& faces = source.mesh.faces;
    const Part& part = source.mesh.parts.back();
    const std::size_t first = faces.size();
    checkTriangleCount(first + primitive.triangles.size());
    for (const Indices& triangle : primitive.triangles) {
        Face face{.corners = {},
                  .material = primitive.material,
                  .part = static_cast<std::uint32_t>(source.mesh.parts.size() - 1),
                  .twoSided = primitive.twoSided};
        for (std::size_t i = 0; i < 3; ++i) {
            if (triangle[i] >= primitive.vertices.size()) {
                throw Error(fmt::format("\"{}\" uses vertex {} and has only {}", part.name, triangle[i],
                                        primitive.vertices.size()));
            }
            face.corners[i] = primitive.vertices[triangle[i]];
            if (face.corners[i].bone == 0) face.corners[i].bone = partBone_;
        }
        faces.push_back(face);
    }
    transformFaces(std::span(faces).subspan(first), part.placement);
}

Source SourceBuilder::finish() {
    Mesh& mesh = source.mesh;
    if (mesh.faces.empty()) throw Error("has no triangles");
    for (Face& face : mesh.faces) {
        const bool textured = mesh.materials[face.material].image != nullptr;
        for (Corner& corner : face.corners) {
            if (!textured) corner.uv = {};
            if (!isFinite(corner.position) || !isFinite(corner.uv) || !isFinite(corner.color)) {
                throw Error(
                    fmt::format("\"{}\" has a vertex whose position, UV or colour is not a finite number",
                                mesh.parts[face.part].name));
            }
            corner.color = glm::clamp(corner.color, 0.0F, 1.0F);
            if (corner.normal == glm::vec3(0)) corner.normal = normalOf(face);
        }
    }
    settleUntexturedCutouts(mesh);
    if (mesh.faces.empty()) throw Error("shows nothing: all its faces are cut out by their alpha");
    source.rig = std::move(rig);
    return std::move(source);
}

}  // namespace n64opt::formats
