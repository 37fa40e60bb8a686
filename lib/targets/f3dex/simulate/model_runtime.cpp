#include "lib/targets/f3dex/simulate/model_runtime.h"

#include <algorithm>

#include "lib/runtime/n64opt_lod_table.h"

namespace n64opt::f3dex {

N64optCamera runtimeCamera(const Camera& camera) {
    N64optCamera result{{},
                        {},
                        {},
                        {},
                        static_cast<float>(camera.focalLength()),
                        kScreenWidth / 2.0F,
                        kScreenHeight / 2.0F,
                        static_cast<float>(camera.far)};
    const auto [right, up, back] = camera.axes();
    for (int i = 0; i < 3; ++i) {
        result.eye[i] = static_cast<float>(camera.eye[i]);
        result.right[i] = static_cast<float>(right[i]);
        result.up[i] = static_cast<float>(up[i]);
        result.back[i] = static_cast<float>(back[i]);
    }
    return result;
}

bool holdsRuntimeTables(ByteView binary, RuntimeOffsets offsets) {
    if (std::size_t{offsets.table} + LOD_SIZES > binary.size()) return false;
    const std::uint8_t* table = &binary[offsets.table];
    // An instance holds its LOD, plus one, in a byte.
    const bool hasMeshes = table[LOD_MESHES] > 0 && table[LOD_MESHES] < 255;
    const bool hasRows = table[LOD_YAWS] == 0 || table[LOD_ROWS] > 0;
    return hasMeshes && hasRows && std::size_t{offsets.table} + lod_table_bytes(table) <= binary.size() &&
           offsets.calls + std::size_t{8} * lod_call_count(table) <= binary.size();
}

ModelDrawing runtimeDrawing(ByteView binary, RuntimeOffsets offsets, const Camera& camera,
                            std::optional<std::size_t> lod) {
    const N64optAsset asset{&binary[offsets.table], &binary[offsets.calls], 0};
    N64optInstance instance{&asset, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}},
                            0,      static_cast<std::uint8_t>(lod ? *lod + 1 : 0),
                            0,      0};
    const N64optCamera seenFrom = runtimeCamera(camera);
    N64optScratch scratch{};
    std::array<std::uint8_t, std::size_t{8} * N64OPT_MOST_COMMANDS(1)> list{};
    const N64optResult result =
        n64opt_draw(&seenFrom, &instance, 1, &scratch, list.data(), N64OPT_MOST_COMMANDS(1));

    // With no matrix and no segment to set, all but the end are calls.
    ModelDrawing drawing{{}, static_cast<std::size_t>(std::max(instance.shown - 1, 0))};
    for (std::size_t at = 0; at + 8 < result.bytes; at += 8)
        drawing.commands.emplace_back(gbi::CallList{{loadBig<std::uint32_t>(&list[at + 4])}});
    return drawing;
}

}  // namespace n64opt::f3dex
