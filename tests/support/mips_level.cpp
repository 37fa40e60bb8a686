#include "tests/support/mips_level.h"

#include <fstream>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "formats/write/embedded.h"
#include "tests/support/console.h"
#include "tests/support/f3dex.h"

namespace n64opt::test {
namespace {

/// A load is counted as if its value were needed at once, half of the time.
double cyclesOf(const std::string& mnemonic) {
    static const std::map<std::string, double> kSlow{
        {"add.s", 3},     {"sub.s", 3}, {"mul.s", 5}, {"div.s", 29}, {"cvt.s.w", 5},
        {"trunc.w.s", 5}, {"mult", 5},  {"multu", 5}, {"div", 37},   {"divu", 37},
        {"lw", 1.5},      {"lh", 1.5},  {"lhu", 1.5}, {"lbu", 1.5},  {"lwc1", 1.5}};
    const auto found = kSlow.find(mnemonic);
    return found == kSlow.end() ? 1 : found->second;
}

std::map<unsigned long, double> cyclesByAddress(const Workspace& workspace) {
    std::istringstream listing(workspace.run({"mips-linux-gnu-objdump", "-d", "-z", "program"}).out);
    std::map<unsigned long, double> cycles;
    for (std::string line; std::getline(listing, line);) {
        std::istringstream words(line);
        unsigned long address = 0;
        std::string colon;
        std::string word;
        std::string mnemonic;
        if (words >> std::hex >> address >> colon >> word >> mnemonic) cycles[address] = cyclesOf(mnemonic);
    }
    return cycles;
}

}  // namespace

bool canRunMips() {
    return isInstalled(kMipsCompiler) && isInstalled("qemu-mips");
}

std::string cameraInC(const Camera& camera) {
    const N64optCamera c = f3dex::runtimeCamera(camera);
    return fmt::format("{{{{{:a}}}, {{{:a}}}, {{{:a}}}, {{{:a}}}, {:a}, 160, 120, {:a}}}",
                       fmt::join(c.eye, ","), fmt::join(c.right, ","), fmt::join(c.up, ","),
                       fmt::join(c.back, ","), c.focal_length, c.far_plane);
}

std::string runOnMips(const Workspace& workspace, const std::vector<std::string>& sources, bool trace) {
    workspace.write("start.c", R"(
void run(void);
static inline __attribute__((always_inline)) void linux_call(long number, long a, const void* b, long c) {
    __asm__ volatile("move $2, %0; move $4, %1; move $5, %2; move $6, %3; syscall"
                     : : "r"(number), "r"(a), "r"(b), "r"(c) : "$2", "$3", "$4", "$5", "$6", "$7", "memory");
}
void print(const void* bytes, unsigned count) { linux_call(4004, 1, bytes, count); }
void __start(void) {
    run();
    linux_call(4001, 0, 0, 0);
})");
    std::vector<std::string> command = mipsCompiler(gbi::kF3dex2);
    command.insert(command.end(), sources.begin(), sources.end());
    command.insert(command.end(), {"-std=gnu99", "start.c", "-o", "program"});
    workspace.mustRun(command);
    if (!trace) return workspace.run({"qemu-mips", "program"}).out;
    // QEMU renamed the option that traces each instruction, and each version ignores the other's variable.
    return workspace
        .run({"env", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "qemu-mips", "-d", "exec,nochain", "-D",
              "trace.log", "program"})
        .out;
}

std::vector<MipsFrame> drawOnMips(const LevelViewer& subject, std::span<const Camera> cameras) {
    const Workspace workspace;
    for (const auto& [name, source] : formats::runtimeSources()) workspace.write(name, source);
    workspace.write("level.bin", asF3dex(*subject.artifact).bytes().bytes);
    const targets::RuntimeOffsets tables = subject.artifact->layout().level->runtime;
    std::string list;
    for (const Camera& camera : cameras) list += cameraInC(camera) + ",\n";
    workspace.write("run.c", fmt::format(R"(#include "n64opt_runtime.h"
__asm__(".data; .balign 8; level: .incbin \"level.bin\"; .text");
extern const char level[];
void print(const void* bytes, unsigned count);
static const N64optCamera cameras[] = {{{}}};
static const N64optAsset asset = {{level + {}, level + {}, 0}};
static N64optScratch scratch[20000];
static uint64_t list[N64OPT_LEVEL_COMMANDS(20000)];
static const N64optLevelFrame frame = {{&asset, scratch, list, {}, N64OPT_LEVEL_COMMANDS(20000), 0, {}}};
void run(void) {{
    for (unsigned i = 0; i < sizeof cameras / sizeof cameras[0]; ++i) {{
        N64optLevelResult result;
        n64opt_draw_level(&cameras[i], &frame, &result);
        print(&result.bytes, 4);
        print(list, result.bytes);
    }}
}})",
                                         list, tables.table, tables.calls,
                                         segmented(f3dex::Frame::kDataSegment, 0), subject.flags));
    const std::string text = runOnMips(workspace, {"run.c", "n64opt_level.c"}, true);

    const Bytes printed(text.begin(), text.end());
    std::vector<MipsFrame> frames;
    for (auto at = printed.begin(); at < printed.end(); at += 4 + std::ssize(frames.back().list))
        frames.push_back({{at + 4, at + 4 + loadBig<std::uint32_t>(&*at)}});
    // A line ends "[flags/address/...] function", and each frame with two calls of `print`.
    const std::map<unsigned long, double> cycles = cyclesByAddress(workspace);
    std::ifstream trace(workspace / "trace.log");
    std::size_t prints = 0;
    bool printing = false;
    for (std::string line; std::getline(trace, line) && prints / 2 < frames.size();) {
        frames[prints / 2].cycles += cycles.at(std::stoul(line.substr(line.find('/') + 1), nullptr, 16));
        const bool was = std::exchange(printing, line.ends_with(" print"));
        prints += was && !printing ? 1 : 0;
    }
    return frames;
}

}  // namespace n64opt::test
