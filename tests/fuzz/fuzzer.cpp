// libFuzzer's way in. N64OPT_FUZZ_TARGET names the parser, and its seeds are put in the corpus, which is the
// first argument.
#include <cstdlib>

#include "cli/project/output_files.h"
#include "tests/support/fuzz_targets.h"

namespace {

const n64opt::test::FuzzTarget& target() {
    const char* name = std::getenv("N64OPT_FUZZ_TARGET");
    return n64opt::test::fuzzTarget(name != nullptr ? name : "");
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
    int count = 0;
    for (const n64opt::Bytes& seed : target().seeds())
        n64opt::project::writeFile(std::filesystem::path((*argv)[1]) / ("seed-" + std::to_string(count++)),
                                   seed);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const n64opt::test::FuzzTarget& kTarget = target();
    kTarget({data, size});
    return 0;
}
