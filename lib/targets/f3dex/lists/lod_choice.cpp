#include "lib/targets/f3dex/lists/lod_choice.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "lib/runtime/n64opt_lod_table.h"
#include "lib/targets/f3dex/lists/table_bytes.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

constexpr float kLargestCoordinate = 32767;

/// What the branch compares for a vertex this far in front of the camera.
U32 branchDepth(double distance, const GameCamera& camera, const Microcode& microcode) {
    if (microcode.branch == DepthTest::ClipW)
        return static_cast<U32>(std::min<double>(std::ceil(distance), kLargestCoordinate));
    const double depth = camera.far / (camera.far - camera.near) * (1 - camera.near / distance);
    const int viewportScale = microcode.maxScreenZ() / 2;
    return static_cast<U32>(std::ceil(std::clamp(depth, 0.0, 1.0) * 2 * viewportScale * 65536)) + 1;
}

}  // namespace

void writeLodBranches(const std::string& prefix, std::span<const CompiledMesh> meshes, const Box& bounds,
                      const GameCamera& camera, Program& program) {
    const glm::vec3 center = glm::round(bounds.center());
    const bool hasVertex = glm::all(glm::lessThanEqual(glm::abs(center), glm::vec3(kLargestCoordinate)));
    const std::size_t last = hasVertex ? meshes.size() - 1 : 0;
    CommandList list;
    if (last > 0) {
        Vertex vertex;
        vertex.position = {static_cast<std::int16_t>(center.x), static_cast<std::int16_t>(center.y),
                           static_cast<std::int16_t>(center.z)};
        list.emplace_back(LoadVertices{program.add({prefix + "vtx", VertexArray{vertex}}), 1, 0});
    }
    for (std::size_t lod = 0; lod < last; ++lod) {
        const double distance = distanceFor(meshes[lod + 1].maxPixels, bounds, camera);
        list.emplace_back(Half1{meshes[lod].entry});
        list.emplace_back(BranchIfNearer{0, branchDepth(distance, camera, *program.microcode)});
    }
    list.emplace_back(CallList{meshes[last].entry, true});
    program.add({prefix + "dl", std::move(list), true});
}

RuntimeTables writeRuntimeTables(const Model& model, std::span<const CompiledMesh> meshes,
                                 const std::optional<ImpostorLists>& impostor, bool posed, Program& program) {
    // The runtime culls by the diagonal, so a model that moves gets a longer one, and sizes to match.
    const glm::vec3 center = model.bounds.center();
    double growth = 1;
    if (posed) {
        const Box& reach = model.motion->bounds;
        growth = 2 * glm::length(glm::max(reach.high - center, center - reach.low)) / model.bounds.diagonal();
    }
    const bool translucent =
        std::ranges::count(model.mesh.materials, Layer::Translucent, &Material::layer) > 0;
    const ViewGrid views = model.impostor ? model.impostor->views : ViewGrid{0, 0};
    Bytes table(LOD_CENTER);
    table[LOD_MESHES] = static_cast<std::uint8_t>(meshes.size());
    table[LOD_YAWS] = static_cast<std::uint8_t>(views.yaws);
    table[LOD_ROWS] = static_cast<std::uint8_t>(views.rows);
    if (translucent) table[LOD_FLAGS] |= LOD_TRANSLUCENT;
    if (program.microcode->isF3dex3()) table[LOD_FLAGS] |= LOD_INVERTED_LOAD_FLAG;
    if (posed) table[LOD_FLAGS] |= LOD_POSED;
    for (int axis = 0; axis < 3; ++axis) appendFloat(table, center[axis]);
    appendFloat(table, model.bounds.diagonal() * growth);
    CommandList calls;
    for (const CompiledMesh& lod : meshes) {
        appendFloat(table, lod.maxPixels * growth);
        calls.emplace_back(CallList{lod.entry});
    }
    if (impostor) {
        appendFloat(table, impostor->firstView.maxPixels * growth);
        for (int edge = 0; edge <= views.rows; ++edge) {
            const double sine = std::sin(glm::radians(views.pitchAt(edge)));
            appendFloat(table, sine * std::abs(sine));
        }
        for (int yaw = 0; yaw < views.yaws; ++yaw) {
            appendFloat(table, std::sin(glm::radians(views.yawAt(yaw))));
            appendFloat(table, std::cos(glm::radians(views.yawAt(yaw))));
        }
        calls.insert(calls.end(), {CallList{impostor->begin}, CallList{impostor->end}});
        for (const ImpostorLists::View& view : impostor->views) {
            table.push_back(view.loadCommands);
            calls.emplace_back(CallList{view.list});
        }
    }
    calls.emplace_back(EndList{});
    table.resize(roundUp(table.size(), 8));
    const std::string prefix = posed ? "posed_" : "lod_";
    return {program.add({prefix + "table", std::move(table), true}),
            program.add({prefix + "calls", std::move(calls), true})};
}

}  // namespace n64opt::f3dex
