// Posed vertices, from the lists and from the source apart.
#pragma once

#include "lib/pipeline/asset.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

/// The farthest that the runtime and the posed list put a vertex from where a glTF's own skin, with each
/// vertex on its strongest bone, puts it. That is worked out here from the file, with none of the tool's rig.
/// The result is a share of the diagonal, over several moments of each clip.
[[nodiscard]] double distanceFromSkin(const pipeline::Asset& asset, const Path& gltf);

[[nodiscard]] const Motion& motionOf(const pipeline::Asset& asset);

[[nodiscard]] ByteView rigTableOf(const pipeline::Asset& asset);

/// A frame of the full mesh at a moment of a clip, posed by the runtime.
[[nodiscard]] rdp::Result simulatePosed(const pipeline::Asset& asset, std::size_t clip, double seconds,
                                        Direction direction = {60, 15});

}  // namespace n64opt::test
