#include "lib/passes/rig/bind_rig.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/base/error.h"

namespace n64opt::passes {
namespace {

bool sameName(const std::string& a, const std::string& b) {
    return folded(a) == folded(b);
}

/// Exporters write a track for every bone, with the noise of their floats.
bool moves(const Track& track, const Bone& bone) {
    const glm::dvec4 rest = bone.rest[track.channel];
    return std::ranges::any_of(track.keys, [&](const Key& key) {
        const double sign = track.channel == Channel::Rotation && glm::dot(key.value, rest) < 0 ? -1 : 1;
        return glm::distance(key.value * sign, rest) > 1e-5 * glm::length(rest) + 1e-7;
    });
}

std::vector<bool> bonesToKeep(const Mesh& mesh, const Rig& rig, std::span<const std::string> movable,
                              Diagnostics& diagnostics) {
    std::vector<bool> kept(rig.bones.size());
    for (const std::string& name : movable) {
        const auto found = std::find_if(rig.bones.begin() + 1, rig.bones.end(),
                                        [&](const Bone& bone) { return sameName(bone.name, name); });
        if (found == rig.bones.end())
            diagnostics.warn(fmt::format("has no node \"{}\" to keep movable", name));
        if (found != rig.bones.end()) kept[found - rig.bones.begin()] = true;
    }
    std::vector<bool> followed = kept;
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) followed[corner.bone] = true;
    }
    for (std::size_t i = rig.bones.size() - 1; i > 0; --i) {
        if (followed[i]) followed[rig.bones[i].parent] = true;
    }
    for (const Clip& clip : rig.clips) {
        for (const Track& track : clip.tracks) {
            if (followed[track.bone] && moves(track, rig.bones[track.bone])) kept[track.bone] = true;
        }
    }
    const auto count = static_cast<std::size_t>(std::ranges::count(kept, true));
    if (count < kMostBones) return kept;
    diagnostics.warn(fmt::format("moves {} nodes, and the limit is {}; it was built in its rest pose", count,
                                 kMostBones - 1));
    return std::vector<bool>(kept.size());
}

}  // namespace

void keepClips(Rig& rig, std::span<const std::string> names, Diagnostics& diagnostics) {
    std::string known;
    for (const Clip& clip : rig.clips) known += (known.empty() ? "" : ", ") + clip.name;
    std::erase_if(rig.clips, [&](const Clip& clip) {
        return std::ranges::none_of(names,
                                    [&](const std::string& name) { return sameName(name, clip.name); });
    });
    for (const std::string& name : names) {
        if (known.empty() ||
            std::ranges::any_of(rig.clips, [&](const Clip& clip) { return sameName(name, clip.name); }))
            continue;
        if (rig.clips.empty()) throw Error(fmt::format("has no clip \"{}\"; it has {}", name, known));
        diagnostics.warn(fmt::format("has no clip \"{}\"", name));
    }
}

SkinError measureSkin(const Rig& source) {
    constexpr double kRate = 8;
    constexpr std::size_t kMostSamples = 2'000'000;
    std::vector<std::pair<const Clip*, double>> moments;
    for (const Clip& clip : source.clips) {
        for (const double seconds : clip.moments(kRate)) moments.emplace_back(&clip, seconds);
    }
    if (moments.empty() || source.skin.empty()) return {};
    const auto blended = [](const SkinVertex& vertex, std::span<const glm::dmat4> places) {
        glm::dvec4 sum(0);
        for (const SkinVertex::Pull& pull : vertex.pulls)
            sum += places[pull.bone] * glm::dvec4(pull.place, 1) * pull.weight;
        return sum;
    };
    const std::vector<glm::dmat4> rest = source.placesOf(source.poseAt());
    std::vector<glm::dvec4> held;
    held.reserve(source.skin.size());
    for (const SkinVertex& vertex : source.skin)
        held.push_back(glm::inverse(rest[vertex.pulls[0].bone]) * blended(vertex, rest));

    SkinError error;
    double count = 0;
    const std::size_t stride =
        1 + moments.size() * (source.skin.size() + 8 * source.bones.size()) / kMostSamples;
    for (std::size_t i = 0; i < moments.size(); i += stride) {
        const std::vector<glm::dmat4> places =
            source.placesOf(source.poseAt(moments[i].first, moments[i].second));
        for (std::size_t k = 0; k < held.size(); ++k, ++count) {
            const SkinVertex& vertex = source.skin[k];
            const double gap = glm::distance(blended(vertex, places), places[vertex.pulls[0].bone] * held[k]);
            if (std::isfinite(gap)) error = {error.mean + gap, std::max(error.most, gap)};
        }
    }
    return {error.mean / count, error.most};
}

std::optional<Rig> bindRig(Mesh& mesh, const Rig& source, std::span<const std::string> movable,
                           Diagnostics& diagnostics) {
    const std::vector<bool> kept = bonesToKeep(mesh, source, movable, diagnostics);
    // For each of the source's bones: the kept one that it goes with, and its own place in that.
    Rig rig;
    std::vector<std::uint32_t> owners(kept.size());
    std::vector<glm::dmat4> places{source.bones[0].offset};
    places.reserve(kept.size());
    for (std::size_t i = 1; i < kept.size(); ++i) {
        const Bone& bone = source.bones[i];
        const glm::dmat4 offset = places[bone.parent] * bone.offset;
        owners[i] = kept[i] ? static_cast<std::uint32_t>(rig.bones.size()) : owners[bone.parent];
        places.push_back(kept[i] ? glm::dmat4(1) : offset * bone.rest.matrix());
        if (kept[i])
            rig.bones.push_back({bone.name, static_cast<int>(owners[bone.parent]), offset, bone.rest});
    }
    for (const Clip& clip : source.clips) {
        Clip& own = rig.clips.emplace_back(Clip{clip.name, clip.seconds, {}});
        for (const Track& track : clip.tracks) {
            if (kept[track.bone] && moves(track, source.bones[track.bone]))
                own.tracks.emplace_back(track).bone = owners[track.bone];
        }
    }

    std::vector<int> matrixOf(rig.bones.size(), -1);
    for (const Face& face : mesh.faces) {
        for (const Corner& corner : face.corners) matrixOf[owners[corner.bone]] = 0;
    }
    for (std::uint32_t bone = 0; bone < matrixOf.size(); ++bone) {
        if (matrixOf[bone] < 0) continue;
        matrixOf[bone] = static_cast<int>(rig.matrices.size());
        rig.matrices.push_back(bone);
    }
    for (Face& face : mesh.faces) {
        for (Corner& corner : face.corners) corner.bone = matrixOf[owners[corner.bone]];
    }
    return rig.bones.size() > 1 ? std::optional(std::move(rig)) : std::nullopt;
}

}  // namespace n64opt::passes
