#include <fmt/core.h>

#include "lib/pipeline/pass_table.h"
#include "tests/bench/bench.h"
#include "tests/support/assets.h"

namespace n64opt::bench {

void printVertexLoads() {
    pipeline::Settings settings = test::settingsFor(pipeline::Preset::Exact);
    settings.lighting = pipeline::Lighting::None;
    settings.scale = 1;
    const auto print = [&](std::string_view label) {
        unsigned vertices = 0;
        unsigned loads = 0;
        for (const test::CorpusModel& model : test::corpus()) {
            for (const gbi::Symbol& symbol : buildFile(model.geometry, settings).compiled.program.symbols) {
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
    print("--preset exact --lighting none");
    for (const pipeline::Pass& pass : pipeline::passTable()) {
        if (pass.name != "schedule-vertices") settings.disabledPasses.emplace(pass.name);
    }
    print("the scheduler alone");
}

}  // namespace n64opt::bench
