#include "lib/targets/f3dex/lists/compile.h"

#include <fmt/core.h>

#include "lib/targets/f3dex/engines/engine.h"
#include "lib/targets/f3dex/lists/level_lists.h"
#include "lib/targets/f3dex/lists/lod_choice.h"
#include "lib/targets/f3dex/lists/mesh_lists.h"
#include "lib/targets/f3dex/lists/rig_tables.h"

namespace n64opt::f3dex {
namespace {

/// The full mesh and those for a distance.
std::vector<CompiledMesh> writeChain(const Model& model, decltype(writeMesh)& write, TextureTable& textures,
                                     Compiled& compiled) {
    std::vector<CompiledMesh> lods{write(model.mesh, "", textures, compiled)};
    for (const Lod& lod : model.lods) {
        lods.push_back(write(lod.mesh, fmt::format("lod{}_", lods.size()), textures, compiled));
        lods.back().maxPixels = lod.maxPixels;
    }
    return lods;
}

void writeModel(const Model& model, TextureTable& textures, Compiled& compiled) {
    gbi::Program& program = compiled.program;
    compiled.lods = writeChain(model, writeMesh, textures, compiled);
    if (model.motion) {
        compiled.posed = {program.add({"rig", rigTable(model.motion->rig, model.mesh.grid), true}),
                          writeChain(model, writePosedMesh, textures, compiled), std::nullopt};
    }
    engineOf(compiled.host).addLists(model, compiled);
    if (!model.camera) return;

    writeLodBranches("lod_", compiled.lods, model.bounds, *model.camera, program);
    std::optional<ImpostorLists> impostor;
    if (model.impostor) {
        impostor = writeImpostor(*model.impostor, compiled.host, textures, program);
        compiled.materials.push_back({impostor->begin, "impostor"});
    }
    compiled.runtime = writeRuntimeTables(model, compiled.lods, impostor, false, program);
    if (std::optional<CompiledPoses>& posed = compiled.posed) {
        writeLodBranches("posed_lod_", posed->lods, model.bounds, *model.camera, program);
        posed->runtime = writeRuntimeTables(model, posed->lods, impostor, true, program);
    }
    if (impostor) compiled.lods.push_back(impostor->firstView);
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

Compiled compile(const Mesh& mesh, const gbi::Microcode& microcode, const Host& host) {
    return compileWith(microcode, host, [&](TextureTable& textures, Compiled& compiled) {
        compiled.lods = {(mesh.poses ? writePosedMesh : writeMesh)(mesh, "", textures, compiled)};
    });
}

Compiled compile(const Model& model, const gbi::Microcode& microcode, const Host& host) {
    return compileWith(microcode, host, [&](TextureTable& textures, Compiled& compiled) {
        writeModel(model, textures, compiled);
    });
}

Compiled compile(const Level& level, const gbi::Microcode& microcode, const Host& host) {
    return compileWith(microcode, host, [&](TextureTable& textures, Compiled& compiled) {
        compiled.lods = {writeLevel(level, textures, compiled)};
    });
}

}  // namespace n64opt::f3dex
