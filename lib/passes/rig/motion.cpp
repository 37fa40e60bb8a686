#include "lib/passes/rig/motion.h"

#include <algorithm>
#include <utility>

#include "lib/base/parallel.h"

namespace n64opt::passes {
namespace {

using Moves = std::vector<glm::dmat4>;

constexpr std::size_t kMostPoses = 12;
constexpr std::size_t kMostCandidates = 400;

Box boundsIn(std::span<const glm::dmat4> moves, std::span<const Box> boxes) {
    Box bounds;
    for (std::size_t i = 0; i < 8 * boxes.size(); ++i)
        bounds.add(glm::vec3(moves[i / 8] * glm::dvec4(cornerOf(boxes[i / 8], i % 8), 1)));
    return bounds;
}

/// The bones that were kept for the game to move: no clip does.
std::vector<bool> freeBones(const Rig& rig) {
    std::vector<bool> free(rig.bones.size(), true);
    free[0] = false;
    for (const Clip& clip : rig.clips) {
        for (const Track& track : clip.tracks) free[track.bone] = false;
    }
    return free;
}

/// Around a pose, however its free bones are turned.
Box reachOf(const Rig& rig, std::span<const Joint> pose, const Moves& inverseRest, std::span<const Box> boxes,
            const std::vector<bool>& free) {
    const Moves places = rig.placesOf(pose);
    Box bounds;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::array move{places[rig.matrices[i]] * inverseRest[i]};
        Box box = boundsIn(move, boxes.subspan(i, 1));
        glm::vec3 center = box.center();
        float radius = box.diagonal() / 2;
        for (auto bone = static_cast<int>(rig.matrices[i]); bone >= 0; bone = rig.bones[bone].parent) {
            if (!free[bone]) continue;
            const glm::vec3 pivot(places[bone][3]);
            radius += glm::distance(std::exchange(center, pivot), pivot);
            box = {pivot - radius, pivot + radius};
        }
        bounds.add(box);
    }
    return bounds;
}

std::vector<std::vector<Joint>> candidatePoses(const Rig& rig) {
    std::vector<std::pair<const Clip*, double>> moments;
    const std::vector<bool> free = freeBones(rig);
    for (const Clip& clip : rig.clips) {
        for (const double seconds : clip.moments(6)) moments.emplace_back(&clip, seconds);
    }
    std::vector<std::vector<Joint>> poses{rig.poseAt(), rig.poseAt()};
    for (std::size_t bone = 1; bone < free.size(); ++bone) {
        glm::dvec4& rotation = poses[1][bone][Channel::Rotation];
        const glm::dquat turned =
            glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z) * glm::dquat(glm::dvec3(0.4, 0.8, 0));
        if (free[bone]) rotation = {turned.x, turned.y, turned.z, turned.w};
    }
    for (std::size_t i = 0; i < moments.size(); i += 1 + moments.size() / kMostCandidates)
        poses.push_back(rig.poseAt(moments[i].first, moments[i].second));
    return poses;
}

}  // namespace

std::vector<Box> boxesOfMatrices(const Mesh& mesh, const Rig& rig) {
    std::vector<Box> boxes(rig.matrices.size());
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) boxes[corner.bone].add(corner.position);
    }
    return boxes;
}

double gapBetween(std::span<const glm::dmat4> a, std::span<const glm::dmat4> b, std::span<const Box> boxes) {
    double most = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const glm::dmat4 difference = a[i] - b[i];
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::dvec3 gap = difference * glm::dvec4(cornerOf(boxes[i], corner), 1);
            most = std::max(most, glm::dot(gap, gap));
        }
    }
    return std::sqrt(most);
}

Box boundsInMotion(const Rig& rig, std::span<const Box> boxes) {
    const Moves inverseRest = rig.inverseRest();
    const std::vector<bool> free = freeBones(rig);
    std::vector<Box> ofClips(rig.clips.size());
    parallelFor(ofClips.size(), [&](std::size_t i) {
        for (const double seconds : rig.clips[i].moments(120))
            ofClips[i].add(reachOf(rig, rig.poseAt(&rig.clips[i], seconds), inverseRest, boxes, free));
    });
    Box bounds = reachOf(rig, rig.poseAt(), inverseRest, boxes, free);
    for (const Box& box : ofClips) bounds.add(box);
    return bounds;
}

Poses samplePoses(const Rig& rig, std::span<const Box> boxes, ClipFormat format) {
    const Moves inverseRest = rig.inverseRest();
    const Box rest = boundsIn(Moves(boxes.size(), glm::dmat4(1)), boxes);
    std::vector<Moves> candidates;
    for (const std::vector<Joint>& pose : candidatePoses(rig)) {
        Moves moves = rig.movesOf(pose, inverseRest);
        const Box bounds = boundsIn(moves, boxes);
        // One that has burst apart, or shrunk to nothing, shows little of the mesh.
        if (!(bounds.diagonal() < 2 * rest.diagonal() && bounds.diagonal() > rest.diagonal() / 3)) continue;
        for (glm::dmat4& move : moves) move[3] += glm::dvec4(rest.center() - bounds.center(), 0);
        candidates.push_back(std::move(moves));
    }
    Poses poses{format, {Moves(boxes.size(), glm::dmat4(1))}};
    std::vector<double> gaps(candidates.size(), HUGE_VAL);
    while (poses.moves.size() < kMostPoses && !gaps.empty()) {
        for (std::size_t i = 0; i < gaps.size(); ++i)
            gaps[i] = std::min(gaps[i], gapBetween(candidates[i], poses.moves.back(), boxes));
        const auto farthest = std::ranges::max_element(gaps);
        if (*farthest < rest.diagonal() / 100) break;
        poses.moves.push_back(candidates[farthest - gaps.begin()]);
    }
    return poses;
}

}  // namespace n64opt::passes
