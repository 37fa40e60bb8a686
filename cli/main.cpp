#include <array>
#include <cstdio>

#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/project/usage_error.h"
#include "cli/terminal.h"
#include "formats/read/model.h"
#include "lib/os/allocator.h"
#include "lib/os/interrupts.h"
#include "lib/passes/simplifier.h"

int main(int argc, char** argv) {
    using namespace n64opt;
    os::keepFreedMemory();
    if (formats::serveAsReadWorker(argc, argv)) return 0;
    os::deferInterrupts();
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
