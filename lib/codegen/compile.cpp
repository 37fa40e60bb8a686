#include "lib/codegen/compile.h"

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
    return compile(scene.mesh, microcode);
}

}  // namespace n64opt::codegen
