// n64opt check
#include "cli/project/check_run.h"
#include "cli/project_flags.h"
#include "cli/terminal.h"
#include "formats/check/check_formats.h"

namespace n64opt::cli {
namespace {

class Check : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "check"; }
    [[nodiscard]] const char* summary() const override {
        return "Fail if an asset is over its budget, or costlier than a baseline";
    }

    void declare(Flags& flags) override {
        flags.text("--baseline", "FILE", "Compare with these costs",
                   [&](const auto& path) { baseline_ = path; });
        flags.text("--write-baseline", "FILE", "Record the costs as they are",
                   [&](const auto& path) { newBaseline_ = path; });
        flags.choice("--format", formats::kCheckFormats, "How to print the findings (text)", format_);
        declareProject(flags, request_);
    }

    ExitCode run() override {
        request_.withScenarios = true;
        const project::Project project = project::openProject(request_);
        const budget::Review review = project::reviewProject(project, request_, baseline_, statusLine());
        printText(format_->write(review));
        if (newBaseline_) project::saveBaseline(*newBaseline_, project, review);
        return exitCodeOf(review);
    }

private:
    project::ProjectRequest request_;
    std::optional<formats::Path> baseline_;
    std::optional<formats::Path> newBaseline_;
    const formats::CheckFormat* format_ = formats::kCheckFormats.data();
};

}  // namespace

std::unique_ptr<Subcommand> checkCommand() {
    return std::make_unique<Check>();
}

}  // namespace n64opt::cli
