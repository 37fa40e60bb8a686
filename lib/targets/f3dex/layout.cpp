#include "lib/targets/f3dex/layout.h"

#include "lib/base/error.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"

namespace n64opt::f3dex {
namespace {

using namespace targets;
using gbi::U32;

RuntimeOffsets offsetsOf(const RuntimeTables& tables, const gbi::Binary& binary) {
    return {binary.offsetOf(tables.table), binary.offsetOf(tables.calls)};
}

/// The calls follow the table, and the runtime reads the first.
std::string levelTableHash(ByteView binary, RuntimeOffsets tables) {
    return hashOf(partOf(binary, tables.table, std::size_t{tables.calls} + 8 - tables.table));
}

LevelLayout levelLayout(const CompiledLevel& level, const gbi::Binary& binary) {
    const RuntimeOffsets tables = offsetsOf(level.tables, binary);
    LevelLayout layout{tables, levelTableHash(binary.bytes, tables), level.blocks};
    for (const auto& [mover, list] : level.movers) layout.movers[mover] = binary.offsetOf(list);
    return layout;
}

MotionLayout motionLayout(const CompiledPoses& posed, const gbi::Program& program,
                          const gbi::Binary& binary) {
    MotionLayout layout;
    layout.rig = binary.offsetOf(posed.rig);
    layout.rigBytes = std::get<Bytes>(program.symbols[posed.rig.symbol].contents).size();
    layout.rigHash = hashOf(partOf(binary.bytes, layout.rig, layout.rigBytes));
    for (const CompiledMesh& lod : posed.lods) layout.entries.push_back(binary.offsetOf(lod.entry));
    if (posed.runtime) layout.runtime = offsetsOf(*posed.runtime, binary);
    return layout;
}

void addSymbol(Layout& layout, const gbi::Symbol& symbol, U32 offset) {
    if (symbol.reference != 0)
        layout.swapped.push_back(
            {symbol.name, symbol.reference, offset, std::get<Bytes>(symbol.contents).size()});
    const auto* list = std::get_if<gbi::CommandList>(&symbol.contents);
    if (list == nullptr) return;
    layout.lists.push_back({symbol.name, offset});
    CommandRuns& runs = layout.commands;
    if (runs.empty() || runs.back().first + runs.back().second != offset) runs.emplace_back(offset, 0);
    runs.back().second += 8 * list->size();
}

}  // namespace

Layout layoutOf(const Compiled& compiled, const gbi::Binary& binary) {
    const gbi::Program& program = compiled.program;
    Layout layout;
    for (const CompiledMesh& lod : compiled.lods) layout.entries.push_back(binary.offsetOf(lod.entry));
    if (compiled.runtime) layout.runtime = offsetsOf(*compiled.runtime, binary);
    if (compiled.level) layout.level = levelLayout(*compiled.level, binary);
    if (compiled.posed) layout.motion = motionLayout(*compiled.posed, program, binary);
    for (std::size_t i = 0; i < program.symbols.size(); ++i)
        addSymbol(layout, program.symbols[i], binary.offsets[i]);
    for (const gbi::Alias& alias : program.aliases)
        layout.lists.push_back({alias.name, binary.offsetOf(alias.target)});
    for (const MaterialRange& range : compiled.materials)
        layout.materials.push_back({range.name, binary.offsetOf(range.from)});
    return layout;
}

void checkTables(const Layout& layout, ByteView binary) {
    const auto checkRuntime = [&](const std::optional<RuntimeOffsets>& offsets) {
        if (offsets && !holdsRuntimeTables(binary, *offsets))
            throw Error("does not match its binary, which has no runtime tables there; build it again");
    };
    checkRuntime(layout.runtime);
    if (const std::optional<MotionLayout>& motion = layout.motion) {
        checkRuntime(motion->runtime);
        if (motion->rigHash != hashOf(partOf(binary, motion->rig, motion->rigBytes)))
            throw Error("does not match its binary, which has another rig; build it again");
    }
    if (layout.level && layout.level->tableHash != levelTableHash(binary, layout.level->runtime))
        throw Error("does not match its binary, which has another level's table; build it again");
}

}  // namespace n64opt::f3dex
