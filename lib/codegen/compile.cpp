#include "lib/codegen/compile.h"

#include <fmt/core.h>

#include "lib/codegen/level_choice.h"
#include "lib/codegen/mesh_lists.h"

namespace n64opt::codegen {

Compiled compile(const Mesh& mesh, const gbi::Microcode& microcode) {
    Compiled compiled;
    compiled.program.microcode = &microcode;
    TextureTable textures(compiled.program);
    compiled.levels.push_back(writeMesh(mesh, "", textures, compiled));
    compiled.textureBytes = textures.bytes();
    return compiled;
}

Compiled compile(const Scene& scene, const gbi::Microcode& microcode) {
    if (!scene.camera) return compile(scene.mesh, microcode);
    Compiled compiled;
    compiled.program.microcode = &microcode;
    TextureTable textures(compiled.program);
    compiled.levels.push_back(writeMesh(scene.mesh, "", textures, compiled));
    for (const Lod& lod : scene.lods) {
        compiled.levels.push_back(
            writeMesh(lod.mesh, fmt::format("lod{}_", compiled.levels.size()), textures, compiled));
        compiled.levels.back().maxPixels = lod.maxPixels;
    }
    writeLodBranches(scene.bounds, *scene.camera, compiled);
    std::optional<ImpostorLists> impostor;
    if (scene.impostor) {
        impostor = writeImpostor(*scene.impostor, textures, compiled.program);
        compiled.materials.push_back({impostor->begin, "impostor"});
    }
    writeRuntimeTables(scene, impostor, compiled);
    if (impostor) compiled.levels.push_back(impostor->firstView);
    compiled.textureBytes = textures.bytes();
    return compiled;
}

}  // namespace n64opt::codegen
