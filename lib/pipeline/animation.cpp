#include "lib/pipeline/animation.h"

#include "lib/base/parallel.h"
#include "lib/targets/f3dex/lists/rig_tables.h"
#include "lib/targets/f3dex/gbi/records.h"
#include "lib/targets/f3dex/simulate/posing.h"
#include "lib/passes/rig/bind_rig.h"
#include "lib/passes/rig/motion.h"
#include "lib/passes/rig/reduce_keys.h"
#include "lib/scene/geometry.h"

namespace n64opt::pipeline {
namespace {

/// Not a multiple of any usual rate of keys, so that it falls between them.
constexpr double kCheckRate = 113;
constexpr int kMostTries = 6;

/// Tightens each track's share of the error until the runtime, run over the whole clip, is within the
/// tolerance.
std::pair<Bytes, double> packKeys(const Clip& clip, const Rig& rig, std::span<const Box> boxes,
                                  double tolerance) {
    const Bytes table = codegen::rigTable(rig, {});
    const std::vector<glm::dmat4> inverseRest = rig.inverseRest();
    const std::vector<double> moments = clip.moments(kCheckRate);
    std::vector<std::vector<glm::dmat4>> wanted;
    wanted.reserve(moments.size());
    for (const double seconds : moments)
        wanted.push_back(rig.movesOf(rig.poseAt(&clip, seconds), inverseRest));

    double share = 0.8;
    for (int tries = 1;; ++tries) {
        Bytes bytes = codegen::clipOfKeys(passes::reduceKeys(clip, rig, boxes, share * tolerance));
        double error = 0;
        std::vector<glm::dmat4> moves(boxes.size());
        for (std::size_t i = 0; i < moments.size(); ++i) {
            const Bytes matrices = judge::posedMatrices(table, bytes, moments[i], glm::dmat4(1));
            for (std::size_t k = 0; k < moves.size(); ++k)
                moves[k] = gbi::Matrix::load(&matrices[k * gbi::Matrix::kBytes]).value();
            error = std::max(error, passes::gapBetween(moves, wanted[i], boxes));
        }
        if (error <= tolerance || tries == kMostTries) return {std::move(bytes), error};
        share *= std::clamp(0.9 * tolerance / error, 0.2, 0.8);
    }
}

}  // namespace

std::optional<Animation> prepareRig(Scene& scene, const Settings& settings, Diagnostics& diagnostics) {
    if (!scene.rig) return std::nullopt;
    Rig source = std::move(*scene.rig);
    const AnimationSettings wanted =
        scene.level ? AnimationSettings{std::vector<std::string>{}} : settings.animation;
    if (wanted.clips) passes::keepClips(source, *wanted.clips, diagnostics);
    scene.rig = passes::bindRig(scene.mesh, source, wanted.movable, diagnostics);
    if (!scene.rig) return std::nullopt;

    Rig& rig = *scene.rig;
    const passes::SkinError skin = passes::measureSkin(source);
    const double diagonal = boundsOf(scene.mesh).diagonal();
    Animation animation{source.bones.size() - 1,
                        skin.mean / diagonal,
                        skin.most / diagonal,
                        passes::boxesOfMatrices(scene.mesh, rig),
                        {}};
    const double scale = settings.scale.value_or(kModelScale);
    rig.scale(scale);
    for (Box& box : animation.boxes)
        box = {box.low * static_cast<float>(scale), box.high * static_cast<float>(scale)};
    scene.mesh.poses = std::make_shared<Poses>(passes::samplePoses(rig, animation.boxes, wanted.format));
    // With room for what the keys may be wrong by, and for the moments between the samples.
    scene.boundsInMotion = passes::boundsInMotion(rig, animation.boxes)
                               .grown(static_cast<float>((wanted.tolerance + 0.005) * diagonal * scale));
    return animation;
}

void buildClips(Animation& animation, const Scene& scene, const Rig& rig, const Settings& settings) {
    const double diagonal = scene.bounds.diagonal();
    animation.clips.resize(rig.clips.size());
    parallelFor(rig.clips.size(), [&](std::size_t i) {
        const Clip& clip = rig.clips[i];
        auto [keys, error] = packKeys(clip, rig, animation.boxes, settings.animation.tolerance * diagonal);
        BuiltClip& built = animation.clips[i] = {
            clip.name, clip.seconds, {}, keys.size(), codegen::bytesAsFrames(clip, rig), error / diagonal};
        built.bytes = settings.animation.format == ClipFormat::Keys
                          ? std::move(keys)
                          : codegen::clipOfFrames(clip, rig, scene.mesh.grid);
    });
}

}  // namespace n64opt::pipeline
