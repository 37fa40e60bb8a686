#include "lib/passes/extract/extract_motion.h"

#include "lib/passes/rig/bind_rig.h"
#include "lib/passes/rig/motion.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {

std::optional<Motion> extractMotion(Mesh& mesh, Rig source, const MotionOptions& options, double scale,
                                    Diagnostics& diagnostics) {
    if (options.clips) keepClips(source, *options.clips, diagnostics);
    std::optional<Rig> rig = bindRig(mesh, source, options.movable, diagnostics);
    if (!rig) return std::nullopt;

    const SkinError skin = measureSkin(source);
    const double diagonal = boundsOf(mesh).diagonal();
    Motion motion;
    motion.rig = std::move(*rig);
    motion.boxes = boxesOfMatrices(mesh, motion.rig);
    motion.sourceNodes = source.bones.size() - 1;
    motion.meanSkinError = skin.mean / diagonal;
    motion.mostSkinError = skin.most / diagonal;

    motion.rig.scale(scale);
    for (Box& box : motion.boxes)
        box = {box.low * static_cast<float>(scale), box.high * static_cast<float>(scale)};
    mesh.poses = std::make_shared<Poses>(samplePoses(motion.rig, motion.boxes, options.format));
    // The bounds have room for what the keys may be wrong by, and for the moments between their samples.
    constexpr double kBetweenSamples = 0.005;
    const double margin = (options.tolerance + kBetweenSamples) * diagonal * scale;
    motion.bounds = boundsInMotion(motion.rig, motion.boxes).grown(static_cast<float>(margin));
    return motion;
}

}  // namespace n64opt::passes
