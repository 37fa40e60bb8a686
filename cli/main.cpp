#include <array>
#include <cstdio>

#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/project/usage_error.h"
#include "cli/terminal.h"
#include "formats/read/model.h"
#include "lib/os/allocator.h"
#include "lib/os/interrupts.h"
#include "lib/os/libraries.h"
#include "lib/passes/mesh/simplifier.h"

namespace {

/// After the first line comes each shared library, by the file that its name leads to.
std::string versionText() {
    std::string text = fmt::format("n64opt {} ({})", N64OPT_VERSION, n64opt::passes::simplifierVersion());
    for (const n64opt::os::Library& library : n64opt::os::loadedLibraries()) {
        std::error_code gone;
        const std::filesystem::path file = std::filesystem::canonical(library.path, gone);
        text += "\n  " + (gone ? library.path : file).string();
    }
    return text;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace n64opt;
    os::keepFreedMemory();
    if (formats::serveAsReadWorker(argc, argv)) return 0;
    os::deferInterrupts();
    try {
        const std::array subcommands{cli::buildCommand(),    cli::checkCommand(), cli::reportCommand(),
                                     cli::simulateCommand(), cli::dumpCommand(),  cli::initCommand()};
        const cli::ExitCode code = cli::dispatch(subcommands, versionText, argc, argv);
        if (std::ferror(stdout) != 0) throw std::runtime_error("standard output cannot be written");
        return static_cast<int>(code);
    } catch (const project::UsageError& error) {
        cli::printMessage("error", error.what());
        return static_cast<int>(cli::ExitCode::BadUsage);
    } catch (const std::exception& error) {
        cli::printMessage("error", error.what());
        return static_cast<int>(cli::ExitCode::BadInput);
    }
}
