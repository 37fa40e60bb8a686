#include "lib/judge/drawable.h"

#include "lib/targets/f3dex/lists/render_state.h"
#include "lib/targets/f3dex/simulate/posing.h"
#include "lib/judge/specimen.h"

namespace n64opt::judge {

Drawable::Framed Drawable::framed(const FrameSetup& setup, std::optional<std::size_t> level,
                                  Moment moment) const {
    const std::size_t index = level.value_or(0);
    Subject subject{{binary, microcode}, levels[index].entry, bounds, runtime, level};
    Bytes matrices;
    if (motion && moment.clip != nullptr) {
        subject.entry = motion->entries[std::min(index, motion->entries.size() - 1)];
        subject.runtime = motion->runtime;
        matrices = posedMatrices(ByteView(binary).subspan(motion->rig), *moment.clip, moment.seconds,
                                 modelViewOf(setup));
    }
    if (level && !levels[index].impostor) subject.runtime.reset();
    const Drawing drawing = subject.drawingFor(setup.camera);
    return {{subject.asset, setup, drawing.commands, matrices}, drawing.level};
}

Drawable Drawable::with(Antialiasing antialiasing) const {
    Drawable changed = *this;
    for (const auto& [offset, size] : commands) {
        for (std::size_t at = offset; at + 8 <= offset + size; at += 8) {
            if (binary[at] == gbi::SetLowModes::kOpcode)
                storeBig(&changed.binary[at + 4],
                         codegen::withAntialiasing(loadBig<gbi::U32>(&binary[at + 4]), antialiasing));
        }
    }
    return changed;
}

}  // namespace n64opt::judge
