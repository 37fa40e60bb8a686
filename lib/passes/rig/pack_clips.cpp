#include "lib/passes/rig/pack_clips.h"

#include <algorithm>

#include "lib/base/parallel.h"
#include "lib/passes/rig/motion.h"
#include "lib/passes/rig/reduce_keys.h"

namespace n64opt::passes {
namespace {

/// Not a multiple of any usual rate of keys, so that it falls between them.
constexpr double kCheckRate = 113;
constexpr int kMostTries = 6;
/// Errors add up along a chain of bones, so one track begins with this share of the tolerance.
constexpr double kFirstShare = 0.8;
/// Each later try aims a tenth inside the tolerance, and tightens the share by a factor within these.
constexpr double kAim = 0.9;
constexpr double kTightestFactor = 0.2;
constexpr double kLoosestFactor = 0.8;

struct PackedKeys {
    Bytes bytes;
    double error = 0;
};

/// Tightens each track's share of the error until the runtime, run over the whole clip, is within the
/// tolerance.
PackedKeys packKeys(const Clip& clip, const Motion& motion, const targets::ClipCodec& codec,
                    double tolerance) {
    const Rig& rig = motion.rig;
    const std::vector<glm::dmat4> inverseRest = rig.inverseRest();
    const std::vector<double> moments = clip.moments(kCheckRate);
    std::vector<std::vector<glm::dmat4>> wanted;
    wanted.reserve(moments.size());
    for (const double seconds : moments)
        wanted.push_back(rig.movesOf(rig.poseAt(&clip, seconds), inverseRest));

    double share = kFirstShare;
    for (int tries = 1;; ++tries) {
        PackedKeys keys{codec.packKeys(reduceKeys(clip, rig, motion.boxes, share * tolerance))};
        for (std::size_t i = 0; i < moments.size(); ++i)
            keys.error = std::max(
                keys.error, gapBetween(codec.playKeys(keys.bytes, moments[i]), wanted[i], motion.boxes));
        if (keys.error <= tolerance || tries == kMostTries) return keys;
        share *= std::clamp(kAim * tolerance / keys.error, kTightestFactor, kLoosestFactor);
    }
}

}  // namespace

void packClips(Model& model, const targets::Target& target, double tolerance) {
    Motion& motion = *model.motion;
    const std::unique_ptr<targets::ClipCodec> codec = target.clipCodec(motion.rig);
    const double diagonal = model.bounds.diagonal();
    const bool asKeys = model.mesh.poses->format == ClipFormat::Keys;
    motion.clips.resize(motion.rig.clips.size());
    parallelFor(motion.clips.size(), [&](std::size_t i) {
        const Clip& clip = motion.rig.clips[i];
        const PackedKeys keys = packKeys(clip, motion, *codec, tolerance * diagonal);
        motion.clips[i] = {.name = clip.name,
                           .seconds = clip.seconds,
                           .bytes = asKeys ? keys.bytes : codec->packFrames(clip, model.mesh.grid),
                           .bytesAsKeys = keys.bytes.size(),
                           .bytesAsFrames = codec->bytesAsFrames(clip),
                           .keyError = keys.error / diagonal};
    });
}

}  // namespace n64opt::passes
