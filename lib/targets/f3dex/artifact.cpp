#include "lib/targets/f3dex/artifact.h"

#include "lib/scene/geometry.h"
#include "lib/scene/grid.h"
#include "lib/targets/f3dex/engines/engine.h"
#include "lib/targets/f3dex/files/c_source.h"
#include "lib/targets/f3dex/files/clip_files.h"
#include "lib/targets/f3dex/files/game_binary.h"
#include "lib/targets/f3dex/files/level_header.h"
#include "lib/targets/f3dex/files/listing.h"
#include "lib/targets/f3dex/layout.h"
#include "lib/targets/f3dex/simulate/level_runtime.h"
#include "lib/targets/f3dex/simulate/posing.h"

namespace n64opt::f3dex {

using targets::Files;
using targets::Packaging;

Artifact::Artifact(Compiled compiled, targets::Contents contents, std::vector<Bytes> clips, const Grid& grid)
    : microcode_(compiled.program.microcode), grid_(grid) {
    gbi::Binary binary = gbi::link(compiled.program);
    for (const CompiledMesh& lod : compiled.lods)
        contents.lods.push_back({lod.triangles, lod.maxPixels, lod.impostor});
    stored_.contents = std::move(contents);
    stored_.layout = layoutOf(compiled, binary);
    stored_.binary = std::move(binary.bytes);
    stored_.clips = std::move(clips);
    compiled_ = std::move(compiled);
    indexMaterials();
}

Artifact::Artifact(targets::StoredArtifact stored, const gbi::Microcode& microcode)
    : microcode_(&microcode), stored_(std::move(stored)) {
    indexMaterials();
}

void Artifact::indexMaterials() {
    for (const auto& [name, offset] : stored_.layout.materials) materials_[offset] = name;
}

targets::Size Artifact::size() const {
    targets::Size size{.binary = stored_.binary.size(), .textures = compiled_ ? compiled_->textureBytes : 0};
    for (const Bytes& clip : stored_.clips) size.clips += clip.size();
    return size;
}

Bytes Artifact::matricesFor(const targets::ModelView& view) const {
    if (const auto* moment = std::get_if<targets::ClipMoment>(&view.pose)) {
        const ByteView rig = ByteView(stored_.binary).subspan(layout().motion->rig);
        return posedMatrices(rig, stored_.clips[moment->clip], moment->seconds, modelViewOf(view.setup));
    }
    Bytes matrices;
    if (const auto* sample = std::get_if<targets::SamplePose>(&view.pose)) {
        // The runtime multiplies the model's own matrix into those of keys. Ready frames are without it.
        const Poses& poses = *sample->poses;
        const glm::dmat4 outer = poses.format == ClipFormat::Keys ? modelViewOf(view.setup) : glm::dmat4(1);
        for (const glm::dmat4& move : poses.moves[sample->index % poses.moves.size()])
            gbi::Matrix::from(outer * move * gridToModel(grid_)).appendTo(matrices);
    }
    return matrices;
}

std::unique_ptr<targets::Frame> Artifact::modelFrame(const targets::ModelView& view) const {
    const std::optional<targets::MotionLayout>& motion = layout().motion;
    const bool posed = motion && !std::holds_alternative<targets::AtRest>(view.pose);
    const std::optional<RuntimeOffsets>& runtime = posed ? motion->runtime : layout().runtime;
    const std::vector<std::uint32_t>& entries = posed ? motion->entries : layout().entries;

    // A mesh is one call. It takes the runtime to pick a LOD, or an impostor's view.
    ModelDrawing drawing{{}, view.lod.value_or(0)};
    if (runtime && (!view.lod || contents().lods[*view.lod].impostor)) {
        drawing = runtimeDrawing(stored_.binary, *runtime, view.setup.camera, view.lod);
    } else {
        const std::uint32_t entry = entries[std::min(drawing.lod, entries.size() - 1)];
        drawing.commands.emplace_back(gbi::CallList{{segmented(kAssetSegment, entry)}});
    }
    auto frame = std::make_unique<Frame>(bytes(), view.setup, drawing.commands, matricesFor(view));
    frame->lod = drawing.lod;
    return frame;
}

std::unique_ptr<targets::Frame> Artifact::levelFrame(const targets::LevelView& view) const {
    return std::make_unique<Frame>(
        frameOf(bytes(), drawLevel(stored_.binary, layout().level->runtime, view), view));
}

targets::RuntimeWork Artifact::runtimeWork(const targets::LevelView& view) const {
    return drawLevel(stored_.binary, layout().level->runtime, view).work;
}

std::unique_ptr<targets::Artifact> Artifact::withAntialiasing(Antialiasing antialiasing) const {
    targets::StoredArtifact changed = stored_;
    for (const auto& [offset, size] : layout().commands) {
        for (std::size_t at = offset; at + 8 <= offset + size; at += 8) {
            if (changed.binary[at] != gbi::SetLowModes::kOpcode) continue;
            std::uint8_t* modes = &changed.binary[at + 4];
            storeBig(modes, f3dex::withAntialiasing(loadBig<gbi::U32>(modes), antialiasing));
        }
    }
    return std::make_unique<Artifact>(std::move(changed), *microcode_);
}

std::string Artifact::listing(std::optional<std::uint32_t> entry) const {
    std::map<std::uint32_t, std::string> lists;
    if (entry) {
        lists[*entry] = nameOfEntry(*entry);
    } else {
        for (const auto& [name, offset] : layout().lists) lists.try_emplace(offset, name);
    }
    return writeListing(stored_.binary, microcode_->family, lists);
}

Files Artifact::commonFiles(const Packaging& packaging, const std::string& declarations) const {
    const Bytes binary = gameBinary(packaging, compiled(), layout(), stored_.binary);
    Files files;
    files[packaging.name + ".c"] = writeCSource(packaging, compiled().program);
    files[packaging.name + ".h"] = writeCHeader(packaging, compiled().program, declarations);
    files[packaging.name + ".bin"].assign(binary.begin(), binary.end());
    return files;
}

Files Artifact::files(const Packaging& packaging, const Model& model) const {
    Engine::Extras extras = engineOf(compiled().host).extrasFor(packaging, model, compiled());
    const std::string bones = model.motion ? rigDeclarations(packaging, *model.motion) : "";
    Files files = commonFiles(packaging, bones + extras.declarations);
    files.merge(extras.files);
    if (model.motion && !model.motion->clips.empty()) {
        const Bytes clips = writeClipsBinary(*model.motion);
        files[packaging.name + ".clips.c"] = writeClipsSource(packaging, *model.motion, *microcode_);
        files[packaging.name + ".clips.bin"].assign(clips.begin(), clips.end());
    }
    return files;
}

Files Artifact::files(const Packaging& packaging, const Level& level) const {
    return commonFiles(packaging, levelMacros(packaging, level, *compiled().level));
}

std::vector<std::string> Artifact::symbols(const Packaging& packaging) const {
    std::vector<std::string> names;
    for (const gbi::Symbol& symbol : compiled().program.symbols) {
        if (symbol.exported) names.push_back(packaging.symbolPrefix() + symbol.name);
    }
    for (const gbi::Alias& alias : compiled().program.aliases)
        names.push_back(packaging.symbolPrefix() + alias.name);
    return names;
}

}  // namespace n64opt::f3dex
