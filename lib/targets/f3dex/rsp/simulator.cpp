#include "lib/targets/f3dex/rsp/simulator.h"

#include "lib/rdp/meter.h"
#include "lib/rdp/rdp.h"
#include "lib/targets/f3dex/rsp/rsp.h"

namespace n64opt::rcp {

Result simulate(const Task& task, const Options& options) {
    // Fresh pages for the frame buffers would cost more than drawing a small model.
    thread_local Surfaces surfaces;
    surfaces.reset();

    ProblemLog problems(options.microcode->family);
    Meter meter(options);
    Rdp rdp(task.memory, options, surfaces, meter, problems);
    Rsp(task, options, rdp, meter, problems).run();

    Result result{meter.take(), problems.take(), {}, {}};
    if (const Surface* drawn = rdp.lastDrawn(); drawn != nullptr && options.picture) {
        result.picture = drawn->picture();
        result.overdraw = drawn->overdraw;
        result.overdraw.resize(options.overdraw ? result.picture.pixels.size() : 0);
    }
    return result;
}

}  // namespace n64opt::rcp
