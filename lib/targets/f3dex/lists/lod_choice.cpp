#include "lib/targets/f3dex/lists/lod_choice.h"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "lib/targets/f3dex/lists/table_bytes.h"

namespace n64opt::codegen {
namespace {

using namespace gbi;

constexpr double kHalfScreenHeight = 120;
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

double distanceFor(double pixels, const Box& bounds, const GameCamera& camera) {
    return bounds.diagonal() * (kHalfScreenHeight / std::tan(glm::radians(camera.fieldOfView) / 2)) / pixels;
}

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
    for (std::size_t level = 0; level < last; ++level) {
        const double distance = distanceFor(meshes[level + 1].maxPixels, bounds, camera);
        list.emplace_back(Half1{meshes[level].entry});
        list.emplace_back(BranchIfNearer{0, branchDepth(distance, camera, *program.microcode)});
    }
    list.emplace_back(CallList{meshes[last].entry, true});
    program.add({prefix + "dl", std::move(list), true});
}

RuntimeTables writeRuntimeTables(const Scene& scene, std::span<const CompiledMesh> meshes,
                                 const std::optional<ImpostorLists>& impostor, bool posed, Program& program) {
    // The runtime culls by the diagonal, so a model that moves gets a longer one, and sizes to match.
    const Box& reach = scene.boundsInMotion;
    const glm::vec3 center = scene.bounds.center();
    const double growth =
        posed ? 2 * glm::length(glm::max(reach.high - center, center - reach.low)) / scene.bounds.diagonal()
              : 1;
    const bool translucent =
        std::ranges::count(scene.mesh.materials, Layer::Translucent, &Material::layer) > 0;
    const ViewGrid views = scene.impostor ? scene.impostor->views : ViewGrid{0, 0};
    Bytes table{static_cast<std::uint8_t>(meshes.size()),
                static_cast<std::uint8_t>((translucent ? 1 : 0) + (program.microcode->isF3dex3() ? 2 : 0) +
                                          (posed ? 4 : 0)),
                static_cast<std::uint8_t>(views.yaws), static_cast<std::uint8_t>(views.rows)};
    for (int axis = 0; axis < 3; ++axis) appendFloat(table, center[axis]);
    appendFloat(table, scene.bounds.diagonal() * growth);
    CommandList calls;
    for (const CompiledMesh& level : meshes) {
        appendFloat(table, level.maxPixels * growth);
        calls.emplace_back(CallList{level.entry});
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

}  // namespace n64opt::codegen
