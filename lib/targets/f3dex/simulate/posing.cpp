#include "lib/targets/f3dex/simulate/posing.h"

#include "lib/targets/f3dex/gbi/records.h"
#include "lib/runtime/n64opt_rig_table.h"
#include "lib/runtime/n64opt_runtime.h"

namespace n64opt::judge {

Bytes posedMatrices(ByteView rig, ByteView clip, double seconds, const glm::dmat4& modelView) {
    const auto time = static_cast<float>(seconds);
    const int loop = time > n64opt_clip_seconds(clip.data()) * 1.0001F ? 1 : 0;
    const std::size_t bytes = std::size_t{gbi::Matrix::kBytes} * loadBig<std::uint32_t>(&rig[RIG_MATRICES]);
    if (loadBig<std::uint16_t>(&clip[CLIP_FRAMES]) != 0) {
        const ByteView frame = clip.subspan(n64opt_clip_frame(clip.data(), time, loop), bytes);
        return {frame.begin(), frame.end()};
    }
    std::vector<N64optJoint> pose(loadBig<std::uint32_t>(&rig[RIG_BONES]));
    std::vector<N64optPlace> bones(pose.size());
    N64optPlace model{};
    for (int i = 0; i < 16; ++i) model.m[i / 4][i % 4] = static_cast<float>(modelView[i / 4][i % 4]);
    Bytes matrices(bytes);
    n64opt_sample_clip(rig.data(), clip.data(), time, loop, pose.data());
    n64opt_place_bones(rig.data(), pose.data(), &model, bones.data());
    n64opt_write_matrices(rig.data(), bones.data(), matrices.data());
    return matrices;
}

}  // namespace n64opt::judge
