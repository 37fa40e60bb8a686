// From a `DrawList` to F3DEX's commands.
#pragma once

#include <span>
#include <vector>

#include "lib/draw/draw_list.h"
#include "lib/targets/f3dex/lists/state_writer.h"

namespace n64opt::f3dex {

/// From this command of a list on, triangles are of this material.
struct MaterialMark {
    std::size_t command;
    std::uint32_t material;
};

/// A list in the making.
struct ListWriter {
    StateWriter state;
    std::vector<MaterialMark> marks;
};

/// `states` has the state of each material. The vertices go on the end of `vertices`, which will be at
/// `vertexSymbol`.
void encode(const draw::DrawList& drawing, std::span<const RenderState> states, ListWriter& list,
            gbi::VertexArray& vertices, gbi::Address vertexSymbol);

}  // namespace n64opt::f3dex
