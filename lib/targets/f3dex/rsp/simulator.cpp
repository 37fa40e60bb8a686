#include "lib/targets/f3dex/rsp/simulator.h"

#include "lib/rdp/meter.h"
#include "lib/rdp/rdp.h"
#include "lib/targets/f3dex/gbi/print.h"
#include "lib/targets/f3dex/rsp/rsp.h"

namespace n64opt::f3dex {

rdp::Result simulate(const Task& task, const rdp::Options& options) {
    // Fresh pages for the frame buffers would cost more than drawing a small model.
    thread_local rdp::Surfaces surfaces;
    surfaces.reset();

    rdp::ProblemLog problems([&](std::uint64_t word) { return gbi::print(word, task.microcode->family); });
    rdp::Meter meter(options);
    rdp::Rdp rdp(task.memory, options, surfaces, meter, problems);
    Rsp(task, options, rdp, meter, problems).run();

    rdp::Result result{meter.take(), problems.take(), {}, {}};
    std::vector<rdp::OpcodeCost>& byOpcode = result.figures.byOpcode;
    for (std::size_t opcode = 0; opcode < byOpcode.size(); ++opcode) {
        if (byOpcode[opcode].count > 0)
            byOpcode[opcode].name = gbi::opcodeName(static_cast<std::uint8_t>(opcode));
    }
    if (const rdp::Surface* drawn = rdp.lastDrawn(); drawn != nullptr && options.picture) {
        result.picture = drawn->picture();
        result.overdraw = drawn->overdraw;
        result.overdraw.resize(options.overdraw ? result.picture.pixels.size() : 0);
    }
    return result;
}

}  // namespace n64opt::f3dex
