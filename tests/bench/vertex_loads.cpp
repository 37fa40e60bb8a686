#include <fmt/core.h>

#include "lib/targets/f3dex/lists/compile.h"
#include "tests/bench/bench.h"
#include "tests/support/assets.h"

namespace n64opt::bench {

void printVertexLoads() {
    pipeline::Settings settings = test::settingsFor(pipeline::Preset::Exact);
    settings.lighting = pipeline::Lighting::None;
    settings.scale = 1;
    const auto print = [&](std::string_view label, pipeline::Preset preset) {
        settings.preset = preset;
        unsigned vertices = 0;
        unsigned loads = 0;
        for (const test::CorpusModel& model : test::corpus()) {
            Mesh mesh = buildFile(model.geometry, settings).scene().mesh;
            if (preset == pipeline::Preset::Plain) mesh.plan.scheduleVertices = true;
            for (const gbi::Symbol& symbol : f3dex::compile(mesh, gbi::kF3dex2, {}).program.symbols) {
                const auto* list = std::get_if<gbi::CommandList>(&symbol.contents);
                for (const gbi::Command& command : list != nullptr ? *list : gbi::CommandList{}) {
                    const auto* load = std::get_if<gbi::LoadVertices>(&command);
                    vertices += load != nullptr ? roundUp(load->count, 2) : 0;
                    loads += load != nullptr ? 1 : 0;
                }
            }
        }
        fmt::print("Corpus geometry, {}: {} vertices in {} loads, odd loads rounded up\n", label, vertices,
                   loads);
    };
    print("--preset exact --lighting none", pipeline::Preset::Exact);
    print("the scheduler alone", pipeline::Preset::Plain);
}

}  // namespace n64opt::bench
