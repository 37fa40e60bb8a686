#include "lib/codegen/compile.h"

#include <fmt/core.h>

#include "lib/codegen/level_lists.h"
#include "lib/codegen/lod_choice.h"
#include "lib/codegen/mesh_lists.h"

namespace n64opt::codegen {
namespace {

/// The levels after the full mesh, and the means to choose among them.
void writeLevels(const Scene& scene, const GameCamera& camera, TextureTable& textures, Compiled& compiled) {
    for (const Lod& lod : scene.lods) {
        compiled.levels.push_back(
            writeMesh(lod.mesh, fmt::format("lod{}_", compiled.levels.size()), textures, compiled));
        compiled.levels.back().maxPixels = lod.maxPixels;
    }
    writeLodBranches(scene.bounds, camera, compiled);
    std::optional<ImpostorLists> impostor;
    if (scene.impostor) {
        impostor = writeImpostor(*scene.impostor, textures, compiled.program);
        compiled.materials.push_back({impostor->begin, "impostor"});
    }
    writeRuntimeTables(scene, impostor, compiled);
    if (impostor) compiled.levels.push_back(impostor->firstView);
}

/// `scene`, if there is one, is the one that the mesh belongs to.
Compiled compileProgram(const Mesh& mesh, const Scene* scene, const gbi::Microcode& microcode) {
    Compiled compiled;
    compiled.program.microcode = &microcode;
    TextureTable textures(compiled.program);
    const Level* level = scene != nullptr && scene->level ? &*scene->level : nullptr;
    compiled.levels.push_back(level != nullptr ? writeLevel(mesh, *level, textures, compiled)
                                               : writeMesh(mesh, "", textures, compiled));
    const std::optional<GameCamera> camera = scene != nullptr ? scene->camera : std::nullopt;
    if (camera) writeLevels(*scene, *camera, textures, compiled);
    compiled.textureBytes = textures.bytes();
    return compiled;
}

}  // namespace

Compiled compile(const Mesh& mesh, const gbi::Microcode& microcode) {
    return compileProgram(mesh, nullptr, microcode);
}

Compiled compile(const Scene& scene, const gbi::Microcode& microcode) {
    return compileProgram(scene.mesh, &scene, microcode);
}

}  // namespace n64opt::codegen
