// n64opt report
#include <fmt/core.h>

#include "cli/project/check_run.h"
#include "cli/project_flags.h"
#include "cli/terminal.h"
#include "formats/check/check_formats.h"

namespace n64opt::cli {
namespace {

class Report : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "report"; }
    [[nodiscard]] const char* summary() const override {
        return "Write one HTML page of pictures, budgets and advice, for artists";
    }

    void declare(Flags& flags) override {
        flags.text("-o,--output", "FILE", "The page to write", [&](const auto& path) { page_ = path; });
        flags.require("--output");
        flags.text("--baseline", "FILE", "Show what has changed since these costs",
                   [&](const auto& path) { baseline_ = path; });
        declareProject(flags, request_);
    }

    ExitCode run() override {
        request_.withScenarios = true;
        const budget::Review review =
            project::writeReport(page_, project::openProject(request_), request_, baseline_, statusLine());
        for (const auto& [subject, file, finding] : budget::worstFirst(review)) {
            if (finding->kind == budget::Finding::Kind::Input)
                printMessage("error", subject + ": " + finding->message);
        }
        printText(fmt::format("{} Wrote {}.\n", formats::verdictOf(review), page_.string()));
        // Being over budget is what the page is for.
        return exitCodeOf(review) == ExitCode::BadInput ? ExitCode::BadInput : ExitCode::Fine;
    }

private:
    project::ProjectRequest request_;
    formats::Path page_;
    std::optional<formats::Path> baseline_;
};

}  // namespace

std::unique_ptr<Subcommand> reportCommand() {
    return std::make_unique<Report>();
}

}  // namespace n64opt::cli
