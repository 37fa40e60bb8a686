#include "lib/targets/f3dex/files/clip_files.h"

#include <set>

#include <fmt/core.h>

#include "lib/targets/f3dex/files/c_source.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::f3dex {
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

gbi::Program clipsProgram(const Motion& motion) {
    gbi::Program program;
    Identifiers identifiers;

    for (const PackedClip& clip : motion.clips)
        program.add({"clip_" + identifiers(clip.name), clip.bytes, true});
    return program;
}

}  // namespace

Bytes writeClipsBinary(const Motion& motion) {
    Bytes bytes;
    for (const PackedClip& clip : motion.clips)
        bytes.insert(bytes.end(), clip.bytes.begin(), clip.bytes.end());
    return bytes;
}

std::string writeClipsSource(const targets::Packaging& packaging, const Motion& motion,
                             const gbi::Microcode& microcode) {
    gbi::Program program = clipsProgram(motion);
    program.microcode = &microcode;
    return writeCSource(packaging, program);
}

std::string rigDeclarations(const targets::Packaging& packaging, const Motion& motion) {
    const Rig& rig = motion.rig;
    const std::string prefix = packaging.symbolPrefix();
    std::string text = fmt::format("\n#define {0}BONES {1}\n#define {0}MATRICES {2}\n", prefix,
                                   rig.bones.size(), rig.matrices.size());
    // The source's own bones have the first pick of names.
    Identifiers identifiers;
    for (std::size_t i = 1; i <= rig.bones.size(); ++i) {
        const std::size_t bone = i % rig.bones.size();
        text += fmt::format("#define {}BONE_{} {}\n", prefix, identifiers(rig.bones[bone].name), bone);
    }
    return text + (rig.clips.empty() ? "" : "\n") + externDeclarations(packaging, clipsProgram(motion));
}

}  // namespace n64opt::f3dex
