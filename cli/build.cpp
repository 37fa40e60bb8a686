// n64opt build
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "cli/project/build_run.h"
#include "cli/project_flags.h"
#include "cli/terminal.h"
#include "formats/print/cost_table.h"
#include "lib/report/advice/remedies.h"

namespace n64opt::cli {
namespace {

class Build : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "build"; }
    [[nodiscard]] const char* summary() const override {
        return "Convert models and maps to NAME.c, NAME.h, NAME.bin and NAME.json";
    }

    void declare(Flags& flags) override {
        flags.text("-o,--output", "DIR", "Where to write",
                   [&](const auto& path) { build_.outputFolder = path; });
        flags.require("--output");
        flags.toggle("--runtime", "Also write the runtime's C files", build_.runtime);
        flags.toggle("--explain", "Show what each pass saved", request_.explain);
        flags.text("--depfile", "FILE", "Write Make rules that list every file read",
                   [&](const auto& path) { build_.depfile = path; });
        flags.text("--stamp", "FILE", "Touch this once all is built, and make it the depfile's target",
                   [&](const auto& path) { build_.stamp = path; });
        declareProject(flags, request_);
    }

    ExitCode run() override {
        const project::Project project = project::openProject(request_);
        for (const project::Input& input : project.inputs)
            nameWidth_ = std::max(nameWidth_, input.name().size());
        project::Listener listener = statusLine();
        listener.finished = [&](const project::Input& input, const project::Outcome& outcome) {
            finished(input, outcome);
        };
        project::buildAll(project, request_, build_, listener);
        if (printedModel_) {
            printText(fmt::format(
                "Times are simulated, for the full mesh at {} pixels across and each LOD at its largest.\n",
                judge::kQuotedPixels));
        } else if (printed_ > 0) {
            printText("Times are simulated, for the standard views.\n");
        }
        if (cached_ > 0)
            printText(fmt::format("{} built, and {} taken from the cache.\n", printed_ - cached_, cached_));
        showStatus("");
        return code_;
    }

private:
    void finished(const project::Input& input, const project::Outcome& outcome) {
        const auto say = [&](std::string_view kind, const std::string& text) {
            printMessage(kind, input.path.string() + ": " + text);
        };
        if (!outcome.error.empty()) {
            code_ = ExitCode::BadInput;
            return printMessage("error", outcome.error);
        }
        const budget::Summary& asset = outcome.record.summary;
        const bool failsToFit = project::failsToFit(input, outcome);
        if (!outcome.usable() || failsToFit) code_ = std::max(code_, ExitCode::Finding);
        for (const std::string& problem : asset.problems)
            say("error", "its list is not legal on a console, so nothing was written: " + problem);
        if (!outcome.usable()) return;

        if (printed_++ == 0 || request_.explain) printText(formats::costHeading(nameWidth_));
        printText(formats::costRows(input.name(), asset, nameWidth_) + outcome.record.explanation);
        printedModel_ = printedModel_ || !asset.frames;
        cached_ += outcome.cached ? 1 : 0;
        for (const std::string& warning : asset.diagnostics.warnings) say("warning", warning);
        for (const std::string& note : asset.diagnostics.notes) say("note", note);
        for (const budget::Finding& finding :
             report::withRemedies(budget::budgetFindings(asset, input.options.budget), asset)) {
            const bool fatal = failsToFit && finding.severity == budget::Severity::Fail;
            say(fatal ? "error" : "warning", (fatal ? "cannot be fitted: " : "") + finding.text());
        }
    }

    project::ProjectRequest request_;
    project::BuildRequest build_;
    std::size_t nameWidth_ = 10;
    std::size_t printed_ = 0;
    std::size_t cached_ = 0;
    bool printedModel_ = false;
    ExitCode code_ = ExitCode::Fine;
};

}  // namespace

std::unique_ptr<Subcommand> buildCommand() {
    return std::make_unique<Build>();
}

}  // namespace n64opt::cli
