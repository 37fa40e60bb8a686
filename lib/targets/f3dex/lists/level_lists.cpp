#include "lib/targets/f3dex/lists/level_lists.h"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/lists/face_writer.h"
#include "lib/targets/f3dex/lists/level_table.h"
#include "lib/targets/f3dex/lists/lights.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;
using Faces = std::vector<std::uint32_t>;

/// All the small lists lie in one array, so that one address from the linker finds them all.
class LevelLists {
public:
    LevelLists(const Level& level, TextureTable& textures, Compiled& into)
        : level_(level),
          textures_(textures),
          into_(into),
          microcode_(*into.program.microcode),
          mesh_(level.mesh),
          ownFaces_(static_cast<std::uint32_t>(level.mesh.faces.size())) {
        for (const Block& block : level.blocks)
            mesh_.faces.insert(mesh_.faces.end(), block.distant.begin(), block.distant.end());
    }

    CompiledMesh run() {
        Program& program = into_.program;
        const Address vertices = program.add({"vtx", VertexArray{}});
        FaceWriter faces(mesh_, microcode_, into_.host, textures_, vertices);
        writeBeginAndEnd();
        writeBlocks(faces);
        const std::map<int, std::vector<BlockLists>> movers = writeMovers(faces);
        program.symbols[vertices.symbol].contents = std::move(faces.vertices);
        writeSky();
        base_ = program.add({"blocks", std::move(commands_)});
        for (const auto& [list, name] : marks_) into_.materials.push_back({addressOf(list), name});

        CompiledLevel& compiled = into_.level.emplace();
        std::vector<BlockLists> all;
        for (const BlockKind kind : {BlockKind::Opaque, BlockKind::Translucent}) {
            for (std::size_t i = 0; i < level_.blocks.size(); ++i) {
                if (level_.blocks[i].kind == kind) all.push_back(lists_.drawings[i]);
            }
            if (kind != BlockKind::Opaque) continue;
            for (const auto& [mover, drawings] : movers) {
                compiled.movers[mover] = addExported(fmt::format("mover_{}_dl", mover), drawings);
                all.insert(all.end(), drawings.begin(), drawings.end());
            }
        }
        compiled.blocks = lists_.drawings.size();
        compiled.tables = {
            program.add({"level_table", levelTable(level_, mesh_.grid, lists_, microcode_), true}),
            program.add({"level_calls", CommandList{CallList{base_}, EndList{}}, true})};
        if (microcode_.occlusionPlane && !level_.occluders.empty())
            program.add({"occlusion_planes", occlusionPlaneCandidates(level_.occluders), true});
        const auto drawn = std::count_if(mesh_.faces.begin(), mesh_.faces.begin() + ownFaces_,
                                         [&](const Face& face) { return isSurface(face); });
        return {addExported("dl", all), static_cast<std::size_t>(drawn)};
    }

private:
    [[nodiscard]] Address addressOf(U32 list) const { return base_.plus(8 * list); }
    [[nodiscard]] bool isSurface(const Face& face) const {
        return mesh_.materials[face.material].role == Role::Surface;
    }

    U32 add(const CommandList& list) {
        const auto start = static_cast<U32>(commands_.size());
        commands_.insert(commands_.end(), list.begin(), list.end());
        commands_.emplace_back(EndList{});
        return start;
    }

    void writeBeginAndEnd() {
        StateWriter end(microcode_, into_.host);
        end.use(restingState(into_.host));
        CommandList begin;
        if (std::ranges::any_of(mesh_.materials, &Material::lit))
            setLights(into_.host.lights, begin, into_.program);
        if (!mesh_.grid.isGameUnits()) {
            begin.emplace_back(
                SetMatrix{into_.program.add({"scale_mtx", Matrix::from(gridToModel(mesh_.grid))}),
                          SetMatrix::kMultiply | SetMatrix::kPush});
            end.commands.emplace_back(PopMatrix{});
        }
        lists_.begin = add(begin);
        lists_.end = add(end.commands);
    }

    /// A material's list assumes no state. A block's assumes its material's, and leaves it.
    BlockLists write(FaceWriter& writer, const Mesh& mesh, const Faces& faces) {
        const RenderState state = writer.firstStateOf(faces);
        auto material = std::ranges::find_if(materials_, [&](const auto& known) {
            return known.first.pipeline == state.pipeline && known.first.geometry == state.geometry;
        });
        if (material == materials_.end()) {
            StateWriter fresh(microcode_, into_.host);
            fresh.use(state);
            const U32 tested = add(fresh.commands);
            RenderState painting = state;
            painting.pipeline.low &= ~low::kDepthCompare;
            StateWriter untested(microcode_, into_.host);
            untested.use(painting);
            const Material& source = mesh.materials[mesh.faces[faces[0]].material];
            const bool paints =
                !level_.painted.empty() && source.layer == Layer::Opaque && source.role == Role::Surface;
            lists_.materials.push_back({tested, paints ? add(untested.commands) : tested});
            material = materials_.insert(material, {state, fresh.forSublist()});
        }
        ListWriter list{material->second, {}};
        writer.write(list, faces);
        list.state.use(state);
        const U32 start = add(list.state.commands);
        const std::string& name = mesh.materials[mesh.faces[faces[0]].material].name;
        if (marks_.empty() || marks_.back().second != name) marks_.emplace_back(start, name);
        return {static_cast<U32>(material - materials_.begin()), start};
    }

    void writeBlocks(FaceWriter& writer) {
        std::uint32_t nextDistant = ownFaces_;
        for (const Block& block : level_.blocks) {
            BlockLists& drawing = lists_.drawings.emplace_back();
            if (block.kind != BlockKind::Window) drawing = write(writer, mesh_, block.faces);
            if (block.distant.empty()) continue;
            Faces distant(block.distant.size());
            std::iota(distant.begin(), distant.end(), nextDistant);
            nextDistant += distant.size();
            drawing.distantList = write(writer, mesh_, distant).list;
        }
    }

    std::map<int, std::vector<BlockLists>> writeMovers(FaceWriter& writer) {
        std::map<std::tuple<int, Layer, std::uint32_t>, Faces> groups;
        for (std::uint32_t i = 0; i < ownFaces_; ++i) {
            const Face& face = mesh_.faces[i];
            const int mover = mesh_.parts[face.part].mover;
            if (mover != 0 && isSurface(face))
                groups[{mover, mesh_.materials[face.material].layer, face.material}].push_back(i);
        }
        std::map<int, std::vector<BlockLists>> movers;
        for (const auto& [key, faces] : groups)
            movers[std::get<0>(key)].push_back(write(writer, mesh_, faces));
        return movers;
    }

    void writeSky() {
        const Mesh& sky = level_.sky;
        if (sky.faces.empty()) return;
        const Address vertices = into_.program.add({"sky_vtx", VertexArray{}});
        FaceWriter writer(sky, microcode_, into_.host, textures_, vertices);
        std::vector<Faces> tiles(sky.parts.size());
        for (std::uint32_t i = 0; i < sky.faces.size(); ++i) tiles[sky.faces[i].part].push_back(i);
        for (const Faces& tile : tiles) lists_.drawings.push_back(write(writer, sky, tile));
        into_.program.symbols[vertices.symbol].contents = std::move(writer.vertices);
    }

    Address addExported(const std::string& name, const std::vector<BlockLists>& drawings) {
        CommandList list{CallList{addressOf(lists_.begin)}};
        for (std::size_t i = 0; i < drawings.size(); ++i) {
            if (i == 0 || drawings[i].material != drawings[i - 1].material)
                list.emplace_back(CallList{addressOf(lists_.materials[drawings[i].material][0])});
            list.emplace_back(CallList{addressOf(drawings[i].list)});
        }
        list.emplace_back(CallList{addressOf(lists_.end), true});
        return into_.program.add({name, std::move(list), true});
    }

    const Level& level_;
    TextureTable& textures_;
    Compiled& into_;
    const Microcode& microcode_;
    Mesh mesh_;  ///< With the blocks' distant faces after its own.
    std::uint32_t ownFaces_;
    CommandList commands_;
    Address base_;
    ListPlaces lists_;
    std::vector<std::pair<RenderState, StateWriter>> materials_;
    std::vector<std::pair<U32, std::string>> marks_;
};

}  // namespace

CompiledMesh writeLevel(const Level& level, TextureTable& textures, Compiled& into) {
    return LevelLists(level, textures, into).run();
}

}  // namespace n64opt::f3dex
