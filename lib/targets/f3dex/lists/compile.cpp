#include "lib/targets/f3dex/lists/compile.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/lists/engine_lists.h"
#include "lib/targets/f3dex/lists/level_lists.h"
#include "lib/targets/f3dex/lists/lod_choice.h"
#include "lib/targets/f3dex/lists/mesh_lists.h"
#include "lib/targets/f3dex/lists/rig_tables.h"

namespace n64opt::codegen {
namespace {

/// The full mesh and those for a distance.
std::vector<CompiledMesh> writeChain(const Scene& scene, decltype(writeMesh)& write, TextureTable& textures,
                                     Compiled& compiled) {
    std::vector<CompiledMesh> levels{write(scene.mesh, "", textures, compiled)};
    for (const Lod& lod : scene.lods) {
        levels.push_back(write(lod.mesh, fmt::format("lod{}_", levels.size()), textures, compiled));
        levels.back().maxPixels = lod.maxPixels;
    }
    return levels;
}

void writeModel(const Scene& scene, TextureTable& textures, Compiled& compiled) {
    gbi::Program& program = compiled.program;
    compiled.levels = writeChain(scene, writeMesh, textures, compiled);
    if (scene.rig) {
        compiled.posed = {program.add({"rig", rigTable(*scene.rig, scene.mesh.grid), true}),
                          writeChain(scene, writePosedMesh, textures, compiled), std::nullopt};
    }
    if (scene.host.engine == Engine::Oot) {
        writeBufferLists("", compiled.levels, scene, program);
        if (compiled.posed) writeBufferLists("posed_", compiled.posed->levels, scene, program);
    }
    if (!scene.camera) return;

    writeLodBranches("lod_", compiled.levels, scene.bounds, *scene.camera, program);
    std::optional<ImpostorLists> impostor;
    if (scene.impostor) {
        impostor = writeImpostor(*scene.impostor, scene.host, textures, program);
        compiled.materials.push_back({impostor->begin, "impostor"});
    }
    compiled.runtime = writeRuntimeTables(scene, compiled.levels, impostor, false, program);
    if (std::optional<CompiledPoses>& posed = compiled.posed) {
        writeLodBranches("posed_lod_", posed->levels, scene.bounds, *scene.camera, program);
        posed->runtime = writeRuntimeTables(scene, posed->levels, impostor, true, program);
    }
    if (impostor) compiled.levels.push_back(impostor->firstView);
}

Compiled compileWith(const gbi::Microcode& microcode, const Host& host, const auto& write) {
    Compiled compiled;
    compiled.host = host;
    compiled.program.microcode = &microcode;
    TextureTable textures(compiled.program);
    write(textures, compiled);
    compiled.textureBytes = textures.bytes();
    return compiled;
}

}  // namespace

Compiled compile(const Mesh& mesh, const gbi::Microcode& microcode) {
    return compileWith(microcode, {}, [&](TextureTable& textures, Compiled& compiled) {
        compiled.levels = {(mesh.poses ? writePosedMesh : writeMesh)(mesh, "", textures, compiled)};
    });
}

Compiled compile(const Scene& scene, const gbi::Microcode& microcode) {
    return compileWith(microcode, scene.host, [&](TextureTable& textures, Compiled& compiled) {
        if (!scene.level) return writeModel(scene, textures, compiled);
        compiled.levels = {writeLevel(scene.mesh, *scene.level, textures, compiled)};
    });
}

}  // namespace n64opt::codegen
