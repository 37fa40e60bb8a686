#include "lib/targets/f3dex/lists/rig_tables.h"

#include <fmt/core.h>
#include <glm/gtx/component_wise.hpp>

#include "lib/base/error.h"
#include "lib/runtime/n64opt_rig_table.h"
#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/gbi/records.h"
#include "lib/targets/f3dex/lists/table_bytes.h"

namespace n64opt::f3dex {
namespace {

void appendFine(Bytes& bytes, double value) {
    appendBig(bytes, floatWord(value, 1e-12));
}

void appendMatrix(Bytes& bytes, const glm::dmat4& matrix) {
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 3; ++row) appendFine(bytes, matrix[column][row]);
    }
}

void appendShort(Bytes& bytes, auto value) {
    appendBig(bytes, static_cast<std::uint16_t>(value));
}

int widthOf(Channel channel) {
    return channel == Channel::Rotation ? 4 : 3;
}

Bytes clipHeader(const Clip& clip, std::size_t frames, std::size_t count) {
    Bytes bytes;
    appendFloat(bytes, clip.seconds);
    appendShort(bytes, frames);
    appendShort(bytes, count);
    return bytes;
}

}  // namespace

Bytes rigTable(const Rig& rig, const Grid& grid) {
    Bytes bytes;
    appendBig(bytes, static_cast<std::uint32_t>(rig.bones.size()));
    appendBig(bytes, static_cast<std::uint32_t>(rig.matrices.size()));
    for (const Bone& bone : rig.bones) {
        appendShort(bytes, std::max(bone.parent, 0));
        appendShort(bytes, bone.offset != glm::dmat4(1));
        for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
            for (int i = 0; i < widthOf(channel); ++i) appendFine(bytes, bone.rest[channel][i]);
        }
        appendMatrix(bytes, bone.offset);
    }
    const std::vector<glm::dmat4> inverseRest = rig.inverseRest();
    for (std::size_t i = 0; i < rig.matrices.size(); ++i) {
        appendBig(bytes, rig.matrices[i]);
        appendMatrix(bytes, inverseRest[i] * gridToModel(grid));
    }
    bytes.resize(roundUp(bytes.size(), 8));
    return bytes;
}

Bytes clipOfKeys(const Clip& clip) {
    Bytes bytes = clipHeader(clip, 0, clip.tracks.size());
    for (const Track& track : clip.tracks) {
        if (track.keys.size() > 0xFFFF)
            throw Error(fmt::format(
                "clip \"{}\" needs over 65,535 keys for one bone; leave it out with --clips", clip.name));
        double largest = 1e-7;
        for (const Key& key : track.keys) largest = std::max(largest, glm::compMax(glm::abs(key.value)));
        appendShort(bytes, 4 * track.bone + static_cast<std::uint32_t>(track.channel));
        appendShort(bytes, track.keys.size());
        appendFine(bytes, largest / 32767);
        // A step must have happened by its own time, so times round down.
        for (const Key& key : track.keys)
            appendShort(bytes,
                        clip.seconds > 0
                            ? std::clamp(key.seconds / clip.seconds * int{CLIP_TICKS} - 0.05, 0.0, 65535.0)
                            : 0);
        for (const Key& key : track.keys) {
            for (int i = 0; i < widthOf(track.channel); ++i)
                appendShort(bytes, std::lround(key.value[i] / largest * 32767));
        }
        bytes.resize(roundUp(bytes.size(), 4));
    }
    bytes.resize(roundUp(bytes.size(), 8));
    return bytes;
}

Bytes clipOfFrames(const Clip& clip, const Rig& rig, const Grid& grid) {
    const std::vector<double> moments = clip.moments(kFramesPerSecond);
    const std::vector<glm::dmat4> inverseRest = rig.inverseRest();
    Bytes bytes = clipHeader(clip, moments.size(), rig.matrices.size());
    for (const double seconds : moments) {
        for (const glm::dmat4& move : rig.movesOf(rig.poseAt(&clip, seconds), inverseRest))
            gbi::Matrix::from(move * gridToModel(grid)).appendTo(bytes);
    }
    return bytes;
}

std::size_t bytesAsFrames(const Clip& clip, const Rig& rig) {
    return CLIP_RECORDS + clip.moments(kFramesPerSecond).size() * rig.matrices.size() * gbi::Matrix::kBytes;
}

}  // namespace n64opt::f3dex
