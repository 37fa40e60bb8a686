#include "lib/targets/f3dex/lists/impostor_lists.h"

#include <fmt/core.h>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/lists/face_writer.h"
#include "lib/targets/f3dex/lists/lights.h"

namespace n64opt::f3dex {

ImpostorLists writeImpostor(const Impostor& impostor, const Host& host, TextureTable& textures,
                            gbi::Program& program) {
    using namespace gbi;
    const Mesh& mesh = impostor.mesh;
    const auto add = [&](const std::string& name, CommandList commands) {
        commands.emplace_back(EndList{});
        return program.add({"impostor_" + name, std::move(commands)});
    };
    const Address vertices = program.add({"impostor_vtx", VertexArray{}});
    std::optional<Address> matrix;
    if (!mesh.grid.isGameUnits())
        matrix = program.add({"impostor_mtx", Matrix::from(gridToModel(mesh.grid))});
    FaceWriter writer(mesh, *program.microcode, host, textures, vertices);

    StateWriter begun(*program.microcode, host);
    begun.use(stateOf(mesh.materials.front(), {}, mesh.plan.antialiasing, host, textures));

    if (mesh.materials.front().lit()) setLights(host.lights, begun.commands, program);

    ImpostorLists lists;
    lists.begin = add("begin", begun.commands);
    StateWriter ended = begun.withOtherTexels();
    ended.use(restingState(host));
    lists.end = add("end", ended.commands);

    std::vector<std::vector<std::uint32_t>> facesOfViews(mesh.parts.size());
    for (std::uint32_t i = 0; i < mesh.faces.size(); ++i) facesOfViews[mesh.faces[i].part].push_back(i);
    for (const std::vector<std::uint32_t>& faces : facesOfViews) {
        ListWriter list{begun.withOtherTexels(), {}};
        CommandList& commands = list.state.commands;
        if (!faces.empty()) list.state.use(writer.firstStateOf(faces));
        const auto loadCommands = static_cast<std::uint8_t>(commands.size());
        if (matrix) commands.emplace_back(SetMatrix{*matrix, SetMatrix::kMultiply | SetMatrix::kPush});
        if (!faces.empty()) writer.write(list, faces);
        if (matrix) commands.emplace_back(PopMatrix{});
        lists.views.push_back({add(fmt::format("view_{}", lists.views.size()), commands), loadCommands});
    }
    program.symbols[vertices.symbol].contents = std::move(writer.vertices);
    lists.firstView = {
        add("dl", {CallList{lists.begin}, CallList{lists.views.front().list}, CallList{lists.end}}),
        facesOfViews.front().size(), impostor.maxPixels};
    lists.firstView.impostor = true;
    program.symbols.back().exported = true;
    return lists;
}

}  // namespace n64opt::f3dex
