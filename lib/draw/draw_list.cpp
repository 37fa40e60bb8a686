#include "lib/draw/draw_list.h"

#include <algorithm>
#include <utility>

namespace n64opt::codegen {
namespace {

using namespace gbi;
using Index = std::uint32_t;
constexpr Index kNone = ~0U;

/// Records that differ only in what one `gSPModifyVertex` can change share a slot: in their texture
/// coordinates or, where there are none and no light, in their colour.
Record slotKeyOf(Record record, bool textured) {
    if (!textured && record.shading == static_cast<std::uint16_t>(Shading::Unlit)) {
        record.vertex.shade = {};
        record.vertex.packedNormal = 1;
    } else {
        record.vertex.texCoords = {};
    }
    return record;
}

class BatchWriter {
public:
    BatchWriter(const FacesToDraw& faces, ListWriter& list, VertexArray& vertices, Address vertexSymbol)
        : faces_(faces),
          list_(list),
          vertices_(vertices),
          vertexSymbol_(vertexSymbol),
          triangles_(faces.recorded.triangles) {
        slotOf_.resize(faces.plan.modifyVertices ? shareSlots() : records().size());
        boneOf_.resize(slotOf_.size());
        for (std::size_t i = 0; i < 3 * triangles_.size(); ++i)
            boneOf_[triangles_[i / 3][i % 3]] = records()[faces.recorded.triangles[i / 3][i % 3]].bone;
    }

    void run() {
        for (Batch& batch : scheduleVertices(triangles_, slotOf_.size(), faces_.stages,
                                             {faces_.slots, faces_.plan.scheduleVertices, boneOf_})) {
            sortByState(batch.triangles);
            if (!batch.vertices.empty()) load(batch);
            for (auto first = batch.triangles.begin(); first != batch.triangles.end();) {
                const auto last = std::find_if(first, batch.triangles.end(),
                                               [&](Index t) { return stateKey(t) != stateKey(*first); });
                useStateOf(*first);
                draw({first, last});
                first = last;
            }
        }
    }

private:
    struct Slot {
        std::size_t stored = 0;  ///< Where in the vertex array it was loaded from.
        Index record = kNone;    ///< What it holds. Until a triangle uses it, that is still open.
    };

    [[nodiscard]] const std::vector<Record>& records() const { return faces_.recorded.records.keys(); }
    [[nodiscard]] auto stateKey(Index triangle) const -> std::tuple<Index, U32, U32> {
        const DrawnFace& state = faces_.states[triangle];
        return {state.stage, state.primitiveColor.value_or(0), state.geometry};
    }

    std::size_t shareSlots() {
        Numbering<Record> keys;
        for (Index t = 0; t < triangles_.size(); ++t) {
            const Indices& own = faces_.recorded.triangles[t];
            Indices& shared = triangles_[t];
            for (std::size_t i = 0; i < 3; ++i)
                shared[i] = keys(slotKeyOf(records()[own[i]], faces_.states[t].pipeline->texture != nullptr));
        }
        return keys.size();
    }

    /// Brings faces of one state together, beginning with the state that is already set.
    void sortByState(std::vector<Index>& triangles) const {
        const auto key = [&](Index triangle) {
            const auto [stage, color, geometry] = stateKey(triangle);
            if (faces_.stages[stage].ordered) return std::tuple(stage, 0U, 0U);
            return std::tuple(stage, color ^ std::get<1>(current_), geometry ^ std::get<2>(current_));
        };
        std::ranges::stable_sort(triangles, {}, key);
    }

    void useStateOf(Index triangle) {
        const DrawnFace& state = faces_.states[triangle];
        list_.state.use({*state.pipeline, state.geometry, state.primitiveColor});
        current_ = stateKey(triangle);
        if (list_.marks.empty() || list_.marks.back().material != state.material) {
            list_.marks.push_back({list_.state.commands.size(), state.material});
        }
    }

    void load(const Batch& batch) {
        // State goes first, so that the RDP loads a texture while the RSP transforms.
        if (!batch.triangles.empty()) useStateOf(batch.triangles.front());
        for (U32 i = 0, first = 0; i < batch.vertices.size(); ++i) {
            slotOf_[batch.vertices[i]] = batch.firstSlot + i;
            slots_[batch.firstSlot + i] = {vertices_.size(), kNone};
            vertices_.emplace_back();
            const Index bone = boneOf_[batch.vertices[i]];
            if (i + 1 < batch.vertices.size() && boneOf_[batch.vertices[i + 1]] == bone) continue;
            const U32 count = i + 1 - first;
            list_.state.useBone(bone);
            list_.state.commands.emplace_back(LoadVertices{
                vertexSymbol_.plus((static_cast<U32>(vertices_.size()) - count) * Vertex::kBytes), count,
                batch.firstSlot + first});
            first = i + 1;
        }
    }

    [[nodiscard]] int changesFor(Index triangle) const {
        int changes = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Index held = slots_[slotOf_[triangles_[triangle][i]]].record;
            changes += held != kNone && held != faces_.recorded.triangles[triangle][i] ? 1 : 0;
        }
        return changes;
    }

    void draw(std::span<Index> triangles) {
        const bool reorder =
            faces_.plan.modifyVertices && !faces_.stages[faces_.states[triangles[0]].stage].ordered;
        for (auto next = triangles.begin(); next != triangles.end(); ++next) {
            if (reorder && changesFor(*next) > 0) {
                const auto cheapest = std::ranges::min_element(next, triangles.end(), {},
                                                               [&](Index t) { return changesFor(t); });
                std::rotate(next, cheapest, cheapest + 1);
            }
            Slots slots{};
            for (std::size_t i = 0; i < 3; ++i) {
                slots[i] = slotOf_[triangles_[*next][i]];
                hold(slots[i], faces_.recorded.triangles[*next][i]);
            }
            // The microcode draws the second triangle of a pair first.
            if (waiting_) {
                list_.state.commands.emplace_back(TwoTriangles{slots, *waiting_});
                waiting_.reset();
            } else {
                waiting_ = slots;
            }
        }
        drawWaiting();
        list_.state.drew();
    }

    void drawWaiting() {
        if (waiting_) list_.state.commands.emplace_back(Triangle{*waiting_});
        waiting_.reset();
    }

    void hold(U32 index, Index record) {
        Slot& slot = slots_[index];
        const Index held = std::exchange(slot.record, record);
        const Vertex& vertex = records()[record].vertex;
        if (held == kNone) {
            // The texture scale is a shade under 1, which takes a step off each positive coordinate.
            vertices_[slot.stored] = vertex;
            for (std::int16_t& coordinate : vertices_[slot.stored].texCoords)
                coordinate = static_cast<std::int16_t>(coordinate + int{coordinate > 0});
        } else if (held != record) {
            if (waiting_ && std::ranges::count(*waiting_, index) != 0) drawWaiting();
            const U32 texCoords = static_cast<U32>(vertex.texCoords[0]) << 16U |
                                  static_cast<std::uint16_t>(vertex.texCoords[1]);
            list_.state.commands.emplace_back(
                vertex.texCoords != records()[held].vertex.texCoords
                    ? ModifyVertex{index, ModifyVertex::TexCoords, texCoords}
                    : ModifyVertex{index, ModifyVertex::Color, toRgba32(vertex.shade)});
        }
    }

    const FacesToDraw& faces_;
    ListWriter& list_;
    VertexArray& vertices_;
    Address vertexSymbol_;
    std::vector<Indices> triangles_;  ///< Of the vertices that take slots.
    std::vector<U32> slotOf_;
    std::vector<Index> boneOf_;
    std::array<Slot, kMostVertexSlots> slots_{};
    std::tuple<Index, U32, U32> current_{};
    std::optional<Slots> waiting_;  ///< A triangle that has yet to find its pair.
};

}  // namespace

void writeBatches(const FacesToDraw& faces, ListWriter& list, VertexArray& vertices, Address vertexSymbol) {
    BatchWriter(faces, list, vertices, vertexSymbol).run();
}

}  // namespace n64opt::codegen
