#include <array>
#include <cstdio>

#include <fmt/core.h>
#include <malloc.h>

#include "cli/flags.h"
#include "cli/project/interrupts.h"
#include "cli/project/usage_error.h"
#include "cli/terminal.h"
#include "lib/passes/simplifier.h"

namespace {

/// Passes copy meshes, and each block that is given back to the system must be faulted in again for the next.
void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace n64opt;
    keepFreedMemory();
    project::deferInterrupts();
    try {
        const std::array subcommands{cli::buildCommand(),    cli::checkCommand(), cli::reportCommand(),
                                     cli::simulateCommand(), cli::dumpCommand(),  cli::initCommand()};
        const cli::ExitCode code = cli::dispatch(
            subcommands, fmt::format("n64opt {} ({})", N64OPT_VERSION, passes::simplifierVersion()), argc,
            argv);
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
