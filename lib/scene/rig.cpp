#include "lib/scene/rig.h"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_transform.hpp>

namespace n64opt {
namespace {

glm::dquat quaternionOf(glm::dvec4 v) {
    return glm::normalize(glm::dquat(v.w, v.x, v.y, v.z));
}

glm::dvec4 vectorOf(glm::dquat q) {
    return {q.x, q.y, q.z, q.w};
}

}  // namespace

glm::dmat4 Joint::matrix() const {
    const Joint& joint = *this;
    return glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(joint[Channel::Translation])) *
                          glm::mat4_cast(quaternionOf(joint[Channel::Rotation])),
                      glm::dvec3(joint[Channel::Scale]));
}

Bone Bone::at(std::string name, int parent, const glm::dmat4& local) {
    const glm::dmat3 axes(local);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale = -scale;
    const glm::dmat3 turn(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z);
    if (!(glm::determinant(turn) > 1 - 1e-7)) return {std::move(name), parent, local};
    return {std::move(name),
            parent,
            glm::dmat4(1),
            {{vectorOf(glm::quat_cast(turn)), {glm::dvec3(local[3]), 0}, {scale, 0}}}};
}

glm::dvec4 Track::at(double seconds) const {
    const auto next = std::ranges::upper_bound(keys, seconds, {}, &Key::seconds);
    if (next == keys.begin()) return next->value;
    const Key& last = next[-1];
    if (next == keys.end()) return last.value;
    const double share = (seconds - last.seconds) / (next->seconds - last.seconds);
    if (channel != Channel::Rotation) return glm::mix(last.value, next->value, share);
    return vectorOf(glm::slerp(quaternionOf(last.value), quaternionOf(next->value), share));
}

std::vector<double> Clip::moments(double rate) const {
    constexpr double kMostSteps = 8192;
    const auto steps = static_cast<int>(std::min(std::ceil(seconds * rate - 1e-3), kMostSteps));
    std::vector<double> moments{0};
    for (int i = 1; i <= steps; ++i) moments.push_back(seconds * i / steps);
    return moments;
}

std::vector<Joint> Rig::poseAt(const Clip* clip, double seconds) const {
    std::vector<Joint> pose(bones.size());
    std::ranges::transform(bones, pose.begin(), &Bone::rest);
    if (clip == nullptr) return pose;
    for (const Track& track : clip->tracks) pose[track.bone][track.channel] = track.at(seconds);
    return pose;
}

std::vector<glm::dmat4> Rig::placesOf(std::span<const Joint> pose) const {
    std::vector<glm::dmat4> places(bones.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
        places[i] = bones[i].offset * pose[i].matrix();
        if (bones[i].parent >= 0) places[i] = places[bones[i].parent] * places[i];
    }
    return places;
}

std::vector<glm::dmat4> Rig::inverseRest() const {
    const std::vector<glm::dmat4> places = placesOf(poseAt());
    std::vector<glm::dmat4> inverses;
    inverses.reserve(matrices.size());
    // A bone that is flat at rest has flattened its faces for good.
    for (const std::uint32_t bone : matrices)
        inverses.push_back(std::abs(glm::determinant(places[bone])) > 1e-30 ? glm::inverse(places[bone])
                                                                            : glm::dmat4(1));
    return inverses;
}

std::vector<glm::dmat4> Rig::movesOf(std::span<const Joint> pose,
                                     std::span<const glm::dmat4> inverseRest) const {
    const std::vector<glm::dmat4> places = placesOf(pose);
    std::vector<glm::dmat4> moves(matrices.size());
    for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = places[matrices[i]] * inverseRest[i];
    return moves;
}

void Rig::scale(double factor) {
    for (Bone& bone : bones) {
        bone.offset[3] *= glm::dvec4(factor, factor, factor, 1);
        bone.rest[Channel::Translation] *= factor;
    }
    for (Clip& clip : clips) {
        for (Track& track : clip.tracks) {
            for (Key& key : track.keys) key.value *= track.channel == Channel::Translation ? factor : 1;
        }
    }
    for (SkinVertex& vertex : skin) {
        for (SkinVertex::Pull& pull : vertex.pulls) pull.place *= factor;
    }
}

}  // namespace n64opt
