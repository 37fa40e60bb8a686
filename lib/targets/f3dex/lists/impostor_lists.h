// The lists that draw an impostor. Many instances share one beginning and one end.
#pragma once

#include "lib/scene/host.h"
#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/lists/texture_layout.h"

namespace n64opt::f3dex {

struct ImpostorLists {
    struct View {
        gbi::Address list;
        std::uint8_t loadCommands;  ///< At its start. They may be skipped while its picture is in TMEM.
    };
    gbi::Address begin;  ///< Assumes no state, and loads the palette.
    gbi::Address end;    ///< Leaves the standard state.
    std::vector<View> views;
    CompiledMesh firstView;  ///< With the beginning and the end.
};

[[nodiscard]] ImpostorLists writeImpostor(const Impostor& impostor, const Host& host, TextureTable& textures,
                                          gbi::Program& program);

}  // namespace n64opt::f3dex
