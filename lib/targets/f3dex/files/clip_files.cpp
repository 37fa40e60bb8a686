#include "lib/targets/f3dex/files/clip_files.h"

#include <set>

#include <fmt/core.h>

#include "lib/targets/f3dex/files/c_source.h"

namespace n64opt::formats {
namespace {

/// Gives names that would be the same in C a number each.
class Identifiers {
public:
    std::string operator()(const std::string& name) {
        std::string identifier = identifierOf(name);
        for (int number = 2; !used_.insert(identifier).second; ++number)
            identifier = fmt::format("{}_{}", identifierOf(name), number);
        return identifier;
    }

private:
    std::set<std::string> used_;
};

gbi::Program clipsProgram(const pipeline::Asset& asset) {
    gbi::Program program{asset.compiled.program.microcode, {}, {}};
    Identifiers identifiers;
    if (!asset.animation) return program;
    for (const pipeline::BuiltClip& clip : asset.animation->clips)
        program.add({"clip_" + identifiers(clip.name), clip.bytes, true});
    return program;
}

}  // namespace

Bytes writeClipsBinary(const pipeline::Animation& animation) {
    Bytes bytes;
    for (const pipeline::BuiltClip& clip : animation.clips)
        bytes.insert(bytes.end(), clip.bytes.begin(), clip.bytes.end());
    return bytes;
}

std::string writeClipsSource(const Packaging& packaging, const pipeline::Asset& asset) {
    return writeCSource(packaging, clipsProgram(asset));
}

std::string rigDeclarations(const Packaging& packaging, const pipeline::Asset& asset) {
    if (!asset.scene.rig) return "";
    const Rig& rig = *asset.scene.rig;
    const std::string prefix = packaging.symbolPrefix();
    std::string text = fmt::format("\n#define {0}BONES {1}\n#define {0}MATRICES {2}\n", prefix,
                                   rig.bones.size(), rig.matrices.size());
    // The source's own bones have the first pick of names.
    Identifiers identifiers;
    for (std::size_t i = 1; i <= rig.bones.size(); ++i) {
        const std::size_t bone = i % rig.bones.size();
        text += fmt::format("#define {}BONE_{} {}\n", prefix, identifiers(rig.bones[bone].name), bone);
    }
    return text + (rig.clips.empty() ? "" : "\n") + externDeclarations(packaging, clipsProgram(asset));
}

}  // namespace n64opt::formats
