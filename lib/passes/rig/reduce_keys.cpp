#include "lib/passes/rig/reduce_keys.h"

#include <algorithm>

namespace n64opt::passes {
namespace {

/// Keeps the search for each key short.
constexpr std::size_t kMostSkipped = 128;

/// How far a change of 1 in each of a joint's channels moves what follows the bone.
std::vector<glm::dvec3> leversOf(const Rig& rig, std::span<const Box> boxes) {
    const std::vector<glm::dmat4> places = rig.placesOf(rig.poseAt());
    std::vector<double> reaches(rig.bones.size());
    for (std::size_t i = 0; i < 8 * boxes.size(); ++i) {
        double& reach = reaches[rig.matrices[i / 8]];
        reach = std::max(reach, glm::distance(glm::dvec3(cornerOf(boxes[i / 8], i % 8)),
                                              glm::dvec3(places[rig.matrices[i / 8]][3])));
    }
    // A bone with no faces may hold something of the game's.
    const double least = std::ranges::max(reaches) / 8;
    std::vector<glm::dvec3> levers(rig.bones.size());
    for (std::size_t i = rig.bones.size() - 1; i > 0; --i) {
        const Bone& bone = rig.bones[i];
        const double reach = std::max(reaches[i], least);
        // A limb may be straightened.
        reaches[bone.parent] =
            std::max(reaches[bone.parent], reach + glm::distance(places[i][3], places[bone.parent][3]));
        levers[i] = {2 * reach, glm::length((places[bone.parent] * bone.offset)[0]),
                     reach / std::max(glm::length(bone.rest[Channel::Scale]) / 1.7, 1e-9)};
    }
    return levers;
}

/// The track's own keys, with enough between them that a straight blend turns evenly.
std::vector<Key> denseKeys(const Track& track) {
    std::vector<Key> keys;
    for (Key key : track.keys) {
        if (track.channel == Channel::Rotation && !keys.empty()) {
            const Key last = keys.back();
            const auto near = [&](glm::dvec4 value) {
                return glm::dot(value, last.value) < 0 ? -value : value;
            };
            key.value = near(key.value);
            const int steps = key.seconds > last.seconds
                                  ? 1 + static_cast<int>(12 * glm::distance(key.value, last.value))
                                  : 1;
            for (int i = 1; i < steps; ++i) {
                const double seconds = std::lerp(last.seconds, key.seconds, static_cast<double>(i) / steps);
                keys.push_back({seconds, near(track.at(seconds))});
            }
        }
        keys.push_back(key);
    }
    return keys;
}

bool spans(std::span<const Key> keys, Channel channel, double error) {
    const Key& first = keys.front();
    const Key& last = keys.back();
    if (channel == Channel::Rotation && glm::dot(first.value, last.value) < 0.1) return false;
    return std::ranges::all_of(keys.subspan(1, keys.size() - 2), [&](const Key& key) {
        const double share = (key.seconds - first.seconds) / std::max(last.seconds - first.seconds, 1e-30);
        const glm::dvec4 blend = glm::mix(first.value, last.value, share);
        return glm::distance(channel == Channel::Rotation ? glm::normalize(blend) : blend, key.value) <=
               error;
    });
}

}  // namespace

Clip reduceKeys(const Clip& clip, const Rig& rig, std::span<const Box> boxes, double error) {
    const std::vector<glm::dvec3> levers = leversOf(rig, boxes);
    Clip reduced{clip.name, clip.seconds, {}};
    for (const Track& track : clip.tracks) {
        const double allowed = error / levers[track.bone][static_cast<int>(track.channel)];
        const std::vector<Key> keys = denseKeys(track);
        const auto staysAt = [&](glm::dvec4 value) {
            return std::ranges::all_of(
                keys, [&](const Key& key) { return glm::distance(key.value, value) <= allowed / 2; });
        };
        if (staysAt(rig.bones[track.bone].rest[track.channel])) continue;
        std::vector<Key>& kept =
            reduced.tracks.emplace_back(Track{track.bone, track.channel, {keys[0]}}).keys;
        if (staysAt(keys[0].value)) continue;
        for (std::size_t from = 0, to = 1; to < keys.size(); from = to++) {
            while (to + 1 < keys.size() && to - from < kMostSkipped &&
                   spans(std::span(keys).subspan(from, to + 2 - from), track.channel, allowed))
                ++to;
            kept.push_back(keys[to]);
        }
    }
    return reduced;
}

}  // namespace n64opt::passes
