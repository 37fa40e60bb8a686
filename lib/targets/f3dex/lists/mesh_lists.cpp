#include "lib/targets/f3dex/lists/mesh_lists.h"

#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/lists/face_writer.h"
#include "lib/targets/f3dex/lists/lights.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;
using Faces = std::vector<std::uint32_t>;

class MeshLists {
public:
    MeshLists(const Mesh& mesh, const std::string& prefix, bool posed, TextureTable& textures, Compiled& into)
        : mesh_(mesh),
          posed_(posed),
          prefix_(posed ? prefix + "posed_" : prefix),
          into_(into),
          microcode_(*into.program.microcode),
          host_(into.host),
          vertexSymbol_(into.program.findOrAdd({prefix + "vtx", VertexArray{}})),
          faces_(mesh, microcode_, host_, textures, vertexSymbol_) {
        if (!posed && !mesh.grid.isGameUnits())
            gridMatrix_ = into.program.add({prefix + "scale_mtx", Matrix::from(gridToModel(mesh.grid))});
    }

    CompiledMesh run() {
        CompiledMesh compiled;
        std::map<Layer, Faces> layers;
        for (std::uint32_t i = 0; i < mesh_.faces.size(); ++i) {
            layers[mesh_.materials[mesh_.faces[i].material].layer].push_back(i);
            compiled.triangles += 1 + mesh_.parts[mesh_.faces[i].part].copies.size();
        }
        const auto nameOf = [](Layer layer) { return std::string(kLayerNames[layer]); };
        // The whole mesh is called as an opaque list is.
        const Layer first = layers.empty() ? Layer::Opaque : layers.begin()->first;
        if (layers.size() == 1 && restingState(host_, first).pipeline == restingState(host_).pipeline) {
            compiled.entry = compiled.layers[first] =
                exported("dl", first, [&](ListWriter& list) { writeLayer(list, layers[first]); });
            into_.program.aliases.push_back({prefix_ + nameOf(first) + "_dl", compiled.entry});
        } else {
            std::map<Layer, Address> bodies;
            for (const auto& [layer, faces] : layers) {
                ListWriter body = atRest(layer);
                writeLayer(body, faces);
                body.state.use(restingState(host_, layer));
                bodies[layer] = add(nameOf(layer) + "_faces", std::move(body));
                compiled.layers[layer] = exported(nameOf(layer) + "_dl", layer, [&](ListWriter& list) {
                    call(list, layer, bodies[layer]);
                });
            }
            compiled.entry = exported("dl", Layer::Opaque, [&](ListWriter& list) {
                for (const auto& [layer, body] : bodies) call(list, layer, body);
            });
        }
        into_.program.symbols[vertexSymbol_.symbol].contents = std::move(faces_.vertices);
        return compiled;
    }

private:
    [[nodiscard]] ListWriter atRest(Layer layer) const {
        StateWriter state(microcode_, host_);
        if (posed_) state.pushBone(mesh_.poses->format);
        state.use(restingState(host_, layer));
        state.commands.clear();
        return {state.forSublist(), {}};
    }

    void call(ListWriter& list, Layer layer, Address body) const {
        list.state.use(restingState(host_, layer));
        list.state.commands.emplace_back(CallList{body});
        list.state.drew();
    }

    Address add(const std::string& name, ListWriter list, bool isExported = false) {
        list.state.commands.emplace_back(EndList{});
        const Address address =
            into_.program.add({prefix_ + name, std::move(list.state.commands), isExported});
        for (const MaterialMark& mark : list.marks) {
            into_.materials.push_back(
                {address.plus(static_cast<U32>(mark.command * 8)), mesh_.materials[mark.material].name});
        }
        return address;
    }

    /// A list that a game calls. It assumes no state but what the engine sets for the layer, and leaves the
    /// resting state whether it is culled or not.
    Address exported(const std::string& name, Layer layer, const auto& writeBody) {
        const RenderState rest = restingState(host_, layer);
        const bool culled = mesh_.plan.cullVolume;
        const auto push = [&](ListWriter& list) {
            list.state.commands.emplace_back(
                SetMatrix{gridMatrix_.value_or(Address{}), SetMatrix::kMultiply | SetMatrix::kPush});
        };
        ListWriter list{StateWriter(microcode_, host_), {}};
        list.state.enterLayer(layer);
        if (gridMatrix_ && !culled) push(list);
        if (posed_) list.state.pushBone(mesh_.poses->format);
        if (culled) {
            RenderState unlit = rest;
            unlit.geometry &= ~kLoadTimeBits;
            list.state.use(unlit);
            faces_.writeCull(list.state, rest.geometry, {}, true);
        }
        if (std::ranges::any_of(mesh_.materials, &Material::lit))
            setLights(host_.lights, list.state.commands, into_.program);
        writeBody(list);
        if (host_.restore) list.state.use(rest);
        if (gridMatrix_ && culled) {
            // Culling ends a list, so the matrix is popped by another one around it.
            const Address inner =
                add(name + "_if_seen", std::exchange(list, {StateWriter(microcode_, host_), {}}));
            push(list);
            list.state.commands.emplace_back(CallList{inner});
        }
        if (gridMatrix_ || posed_) list.state.commands.emplace_back(PopMatrix{});
        return add(name, std::move(list), true);
    }

    void writeLayer(ListWriter& list, const Faces& faces) {
        Faces together;
        std::map<std::uint32_t, Faces> apart;
        for (const std::uint32_t face : faces) {
            const std::uint32_t part = mesh_.faces[face].part;
            (mesh_.parts[part].culledAlone || !mesh_.parts[part].copies.empty() ? apart[part] : together)
                .push_back(face);
        }
        if (!together.empty()) faces_.write(list, together);
        for (const auto& [part, own] : apart) writePart(list, mesh_.parts[part], own);
    }

    /// A part's list ends in the state that it starts in, so it can be culled, or drawn again elsewhere.
    void writePart(ListWriter& list, const Part& part, const Faces& faces) {
        const RenderState state = faces_.firstStateOf(faces);
        list.state.use(state);
        ListWriter sublist{list.state.forSublist(), {}};
        if (part.culledAlone) faces_.writeCull(sublist.state, state.geometry, faces, false);
        faces_.write(sublist, faces);
        sublist.state.use(state);
        const std::string name = fmt::format("part_{}", partLists_++);
        const Address address = add(name, std::move(sublist));

        CommandList& commands = list.state.commands;
        commands.emplace_back(CallList{address});
        const glm::dmat4 toModel = gridToModel(mesh_.grid);
        for (std::size_t i = 0; i < part.copies.size(); ++i) {
            const Matrix matrix = Matrix::from(glm::inverse(toModel) * part.copies[i] * toModel);
            commands.emplace_back(
                SetMatrix{into_.program.add({fmt::format("{}{}_mtx_{}", prefix_, name, i), matrix}),
                          SetMatrix::kMultiply | SetMatrix::kPush});
            commands.emplace_back(CallList{address});
            commands.emplace_back(PopMatrix{});
        }
    }

    const Mesh& mesh_;
    bool posed_;
    std::string prefix_;
    Compiled& into_;
    const Microcode& microcode_;
    const Host& host_;
    Address vertexSymbol_;
    FaceWriter faces_;
    std::optional<Address> gridMatrix_;
    int partLists_ = 0;
};

}  // namespace

CompiledMesh writeMesh(const Mesh& mesh, const std::string& prefix, TextureTable& textures, Compiled& into) {
    return MeshLists(mesh, prefix, false, textures, into).run();
}

CompiledMesh writePosedMesh(const Mesh& mesh, const std::string& prefix, TextureTable& textures,
                            Compiled& into) {
    return MeshLists(mesh, prefix, true, textures, into).run();
}

}  // namespace n64opt::f3dex
