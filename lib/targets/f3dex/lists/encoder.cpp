#include "lib/targets/f3dex/lists/encoder.h"

#include <algorithm>

namespace n64opt::f3dex {
namespace {

using namespace gbi;

Vertex recordOf(const draw::Vertex& vertex) {
    Vertex record{.position = vertex.position, .texCoords = vertex.texCoords, .shade = vertex.color};
    for (std::size_t axis = 0; axis < 3 && vertex.shading == Shading::Lit; ++axis)
        record.shade[axis] = static_cast<std::uint8_t>(vertex.normal[axis]);
    if (vertex.shading == Shading::LitAndColored) record.packedNormal = packNormal565(vertex.normal);
    // The texture scale is a shade under 1, which takes a step off each positive coordinate as it is loaded.
    for (std::int16_t& coordinate : record.texCoords) {
        if (coordinate > 0) ++coordinate;
    }
    return record;
}

/// Writes each step, and pairs the triangles.
class StepEncoder {
public:
    /// The list's first vertex will be at `vertices`.
    StepEncoder(std::span<const RenderState> states, ListWriter& list, Address vertices)
        : states_(states), list_(list), commands_(list.state.commands), vertices_(vertices) {}

    void operator()(const draw::UseState& step) {
        endTriangles();
        const RenderState& material = states_[step.material];
        const U32 without = (step.twoSided ? geometry::kCullBack : 0) | (step.flat ? geometry::kSmooth : 0);
        list_.state.use({material.pipeline, material.geometry & ~without, step.faceColor});
        if (list_.marks.empty() || list_.marks.back().material != step.material)
            list_.marks.push_back({commands_.size(), step.material});
    }

    void operator()(const draw::UseMatrix& step) {
        endTriangles();
        list_.state.useBone(step.bone);
    }

    void operator()(const draw::LoadVertices& step) {
        endTriangles();
        commands_.emplace_back(
            LoadVertices{vertices_.plus(step.first * Vertex::kBytes), step.count, step.slot});
    }

    void operator()(const draw::ChangeTexCoords& step) {
        const U32 both =
            static_cast<U32>(step.texCoords[0]) << 16U | static_cast<std::uint16_t>(step.texCoords[1]);
        modify({step.slot, ModifyVertex::TexCoords, both});
    }

    void operator()(const draw::ChangeColor& step) {
        modify({step.slot, ModifyVertex::Color, toRgba32(step.color)});
    }

    void operator()(const draw::DrawTriangle& step) {
        drawing_ = true;
        if (!waiting_) {
            last_ = step.slots;
            waiting_ = true;
            return;
        }
        // The microcode draws the second triangle of a pair first.
        commands_.emplace_back(TwoTriangles{step.slots, last_});
        waiting_ = false;
    }

    void endTriangles() {
        drawWaiting();
        if (drawing_) list_.state.drew();
        drawing_ = false;
    }

private:
    void drawWaiting() {
        if (waiting_) commands_.emplace_back(Triangle{last_});
        waiting_ = false;
    }

    /// A triangle can go on waiting for its pair unless it has this vertex.
    void modify(const ModifyVertex& command) {
        if (waiting_ && std::ranges::count(last_, command.slot) != 0) drawWaiting();
        commands_.emplace_back(command);
    }

    std::span<const RenderState> states_;
    ListWriter& list_;
    CommandList& commands_;
    Address vertices_;
    Slots last_{};
    bool waiting_ = false;  ///< The last triangle has yet to find its pair.
    bool drawing_ = false;  ///< There have been triangles that the state's writer does not know of.
};

}  // namespace

void encode(const draw::DrawList& drawing, std::span<const RenderState> states, ListWriter& list,
            VertexArray& vertices, Address vertexSymbol) {
    StepEncoder encoder(states, list, vertexSymbol.plus(static_cast<U32>(vertices.size()) * Vertex::kBytes));
    for (const draw::Step& step : drawing.steps) std::visit(encoder, step);
    encoder.endTriangles();
    for (const draw::Vertex& vertex : drawing.vertices) vertices.push_back(recordOf(vertex));
}

}  // namespace n64opt::f3dex
