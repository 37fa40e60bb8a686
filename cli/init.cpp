// n64opt init
#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/project/init_run.h"
#include "cli/terminal.h"

namespace n64opt::cli {
namespace {

class Init : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "init"; }
    [[nodiscard]] const char* summary() const override {
        return "Write an n64opt.json, and its schema, for the art in this folder";
    }

    void declare(Flags& /*flags*/) override {}

    ExitCode run() override {
        const project::Started started = project::startProject();
        for (const std::string& why : started.unreadable) printMessage("warning", why);
        printText(fmt::format("Wrote n64opt.json, with the {} profile. Models: {}. Maps: {}.\n{}\n",
                              started.profile, started.models, started.maps,
                              started.models + started.maps == 0
                                  ? "Put your art in art/, and run \"n64opt check\"."
                                  : "Next, run \"n64opt check\"."));
        return ExitCode::Fine;
    }
};

}  // namespace

std::unique_ptr<Subcommand> initCommand() {
    return std::make_unique<Init>();
}

}  // namespace n64opt::cli
