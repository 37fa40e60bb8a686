#include "lib/targets/f3dex/simulate/posing.h"

#include "lib/runtime/n64opt_rig_table.h"
#include "lib/runtime/n64opt_runtime.h"
#include "lib/targets/f3dex/gbi/records.h"

namespace n64opt::f3dex {

Bytes posedMatrices(ByteView rig, ByteView clip, double seconds, const glm::dmat4& modelView) {
    const auto time = static_cast<float>(seconds);
    // The clip's very end is its last pose, and not its first again, however its length was rounded.
    constexpr float kRounding = 1.0001F;
    const int loop = time > n64opt_clip_seconds(clip.data()) * kRounding ? 1 : 0;
    const std::size_t bytes = std::size_t{gbi::Matrix::kBytes} * loadBig<std::uint32_t>(&rig[RIG_MATRICES]);
    if (loadBig<std::uint16_t>(&clip[CLIP_FRAMES]) != 0) {
        const ByteView frame = clip.subspan(n64opt_clip_frame(clip.data(), time, loop), bytes);
        return {frame.begin(), frame.end()};
    }
    std::vector<N64optJoint> pose(loadBig<std::uint32_t>(&rig[RIG_BONES]));
    std::vector<N64optPlace> bones(pose.size());
    N64optPlace model{};
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) model.m[column][row] = static_cast<float>(modelView[column][row]);
    }
    Bytes matrices(bytes);
    n64opt_sample_clip(rig.data(), clip.data(), time, loop, pose.data());
    n64opt_place_bones(rig.data(), pose.data(), &model, bones.data());
    n64opt_write_matrices(rig.data(), bones.data(), matrices.data());
    return matrices;
}

}  // namespace n64opt::f3dex
