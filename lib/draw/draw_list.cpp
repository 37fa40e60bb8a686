#include "lib/draw/draw_list.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "lib/draw/vertex_schedule.h"
#include "lib/draw/weld_faces.h"

namespace n64opt::draw {
namespace {

using Index = std::uint32_t;
constexpr Index kNone = ~0U;

/// Vertices that differ only in what can be changed once they are loaded share a slot: in their texture
/// coordinates or, where there are none and no light, in their colour.
Vertex slotKeyOf(Vertex vertex, bool textured) {
    if (!textured && vertex.shading == Shading::Unlit) {
        vertex.color = {};
        vertex.normal = {1, 0, 0};  // An unlit vertex has none, so this keeps the two kinds of key apart.
    } else {
        vertex.texCoords = {};
    }
    return vertex;
}

/// Within a run of state only these differ, and neither needs a sync, so faces of many colours can share the
/// vertices of one load.
struct StateKey {
    Index run = 0;
    std::uint32_t color = 0;
    unsigned switches = 0;  ///< Smooth shading and culling, as two bits.

    bool operator==(const StateKey&) const = default;
};

class DrawListBuilder {
public:
    /// The faces are in order of rank.
    DrawListBuilder(const Mesh& mesh, std::span<const Index> faces, std::span<const MaterialTraits> materials,
                    const TargetTraits& target)
        : mesh_(mesh),
          target_(target),
          changesVertices_(mesh.plan.modifyVertices && target.changesVertices),
          welded_(weldFaces(mesh, faces)),
          triangles_(welded_.triangles),
          slots_(target.vertexSlots) {
        findStates(faces, materials);
        slotOf_.resize(changesVertices_ ? shareSlots() : vertices().size());
        boneOf_.resize(slotOf_.size());
        for (std::size_t triangle = 0; triangle < triangles_.size(); ++triangle) {
            for (std::size_t i = 0; i < 3; ++i)
                boneOf_[triangles_[triangle][i]] = vertices()[welded_.triangles[triangle][i]].bone;
        }
    }

    DrawList run() {
        const ScheduleOptions options{.slots = target_.vertexSlots,
                                      .prices = target_.prices,
                                      .keepVertices = mesh_.plan.scheduleVertices,
                                      .bones = boneOf_};
        for (Batch& batch : scheduleVertices(triangles_, slotOf_.size(), runs_, options)) {
            sortByState(batch.triangles);
            if (!batch.vertices.empty()) load(batch);
            for (auto first = batch.triangles.begin(); first != batch.triangles.end();) {
                const auto last = std::find_if(first, batch.triangles.end(),
                                               [&](Index t) { return keys_[t] != keys_[*first]; });
                useStateOf(*first);
                draw({first, last});
                first = last;
            }
        }
        return std::move(list_);
    }

private:
    struct Slot {
        std::size_t stored = 0;  ///< Where in the list's vertices it was loaded from.
        Index vertex = kNone;    ///< What it holds. Until a triangle uses it, that is still open.
    };

    [[nodiscard]] const std::vector<Vertex>& vertices() const { return welded_.vertices.keys(); }

    void findStates(std::span<const Index> faces, std::span<const MaterialTraits> materials) {
        const MaterialTraits* previous = nullptr;
        for (Index i = 0; i < faces.size(); ++i) {
            const Face& face = mesh_.faces[faces[i]];
            const MaterialTraits& material = materials[face.material];
            if (previous == nullptr || material.rank != previous->rank) {
                const bool blends = mesh_.materials[face.material].layer == Layer::Translucent;
                runs_.push_back(
                    {.end = 0,
                     .ordered = blends || !mesh_.plan.scheduleVertices,
                     .newLoad = previous != nullptr && material.loadState != previous->loadState});
            }
            runs_.back().end = i + 1;
            previous = &material;

            UseState state{face.material, face.twoSided, welded_.flat[i], std::nullopt};
            if (material.faceColorMask) state.faceColor = colorOf(face) | *material.faceColorMask;
            states_.push_back(state);
            keys_.push_back({static_cast<Index>(runs_.size() - 1), state.faceColor.value_or(0),
                             (state.flat ? 0U : 2U) | (state.twoSided ? 0U : 1U)});
        }
    }

    /// Returns how many vertices are left to take slots.
    std::size_t shareSlots() {
        Numbering<Vertex> keys;
        for (Index t = 0; t < triangles_.size(); ++t) {
            const bool textured = mesh_.materials[states_[t].material].texture != nullptr;
            for (std::size_t i = 0; i < 3; ++i)
                triangles_[t][i] = keys(slotKeyOf(vertices()[welded_.triangles[t][i]], textured));
        }
        return keys.size();
    }

    /// Brings faces of one state together, beginning with the state that is already set.
    void sortByState(std::vector<Index>& triangles) const {
        std::ranges::stable_sort(triangles, {}, [&](Index triangle) {
            const StateKey& key = keys_[triangle];
            if (runs_[key.run].ordered) return std::tuple(key.run, 0U, 0U);
            return std::tuple(key.run, key.color ^ current_.color, key.switches ^ current_.switches);
        });
    }

    void useStateOf(Index triangle) {
        list_.steps.emplace_back(states_[triangle]);
        current_ = keys_[triangle];
    }

    /// It takes one load for each run of vertices with the same matrix.
    void load(const Batch& batch) {
        // State goes first, so that the RDP loads a texture while the RSP transforms.
        if (!batch.triangles.empty()) useStateOf(batch.triangles.front());
        for (Index i = 0; i < batch.vertices.size(); ++i) {
            const Index vertex = batch.vertices[i];
            const Index slot = batch.firstSlot + i;
            const auto stored = static_cast<Index>(list_.vertices.size());
            if (i == 0 || boneOf_[vertex] != boneOf_[batch.vertices[i - 1]]) {
                list_.steps.emplace_back(UseMatrix{boneOf_[vertex]});
                list_.steps.emplace_back(LoadVertices{.first = stored, .count = 0, .slot = slot});
            }
            ++std::get<LoadVertices>(list_.steps.back()).count;
            slotOf_[vertex] = slot;
            slots_[slot] = {stored, kNone};
            list_.vertices.emplace_back();
        }
    }

    [[nodiscard]] int changesFor(Index triangle) const {
        int changes = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Index held = slots_[slotOf_[triangles_[triangle][i]]].vertex;
            changes += held != kNone && held != welded_.triangles[triangle][i] ? 1 : 0;
        }
        return changes;
    }

    /// Where the order is free, those that need no vertex changed go first.
    void draw(std::span<Index> triangles) {
        const bool reorder = changesVertices_ && !runs_[keys_[triangles[0]].run].ordered;
        for (auto next = triangles.begin(); next != triangles.end(); ++next) {
            if (reorder && changesFor(*next) > 0) {
                const auto cheapest = std::ranges::min_element(next, triangles.end(), {},
                                                               [&](Index t) { return changesFor(t); });
                std::rotate(next, cheapest, cheapest + 1);
            }
            DrawTriangle triangle;
            for (std::size_t i = 0; i < 3; ++i) {
                triangle.slots[i] = slotOf_[triangles_[*next][i]];
                hold(triangle.slots[i], welded_.triangles[*next][i]);
            }
            list_.steps.emplace_back(triangle);
        }
    }

    /// The first vertex that a slot must hold is the one that is loaded into it. Later ones are changes.
    void hold(Index slot, Index wanted) {
        const Index held = std::exchange(slots_[slot].vertex, wanted);
        if (held == wanted) return;
        const Vertex& vertex = vertices()[wanted];
        if (held == kNone) {
            list_.vertices[slots_[slot].stored] = vertex;
        } else if (vertex.texCoords != vertices()[held].texCoords) {
            list_.steps.emplace_back(ChangeTexCoords{slot, vertex.texCoords});
        } else {
            list_.steps.emplace_back(ChangeColor{slot, vertex.color});
        }
    }

    const Mesh& mesh_;
    const TargetTraits& target_;
    bool changesVertices_;
    WeldedFaces welded_;
    std::vector<StateRun> runs_;

    // By triangle.
    std::vector<Indices> triangles_;  ///< Of the vertices that take slots.
    std::vector<UseState> states_;
    std::vector<StateKey> keys_;
    // By vertex that takes a slot.
    std::vector<Index> slotOf_;
    std::vector<Index> boneOf_;

    std::vector<Slot> slots_;
    StateKey current_;
    DrawList list_;
};

}  // namespace

DrawList drawListOf(const Mesh& mesh, std::vector<std::uint32_t> faces,
                    std::span<const MaterialTraits> materials, const TargetTraits& target) {
    std::ranges::stable_sort(faces, {},
                             [&](Index face) { return materials[mesh.faces[face].material].rank; });
    return DrawListBuilder(mesh, faces, materials, target).run();
}

}  // namespace n64opt::draw
