#include "cli/project/build_run.h"

#include <algorithm>

#include "cli/project/output_files.h"
#include "formats/write/depfile.h"
#include "formats/write/embedded.h"
#include "lib/base/error.h"
#include "lib/budget/findings.h"

namespace n64opt::project {
namespace {

namespace fs = std::filesystem;

/// A .gltf keeps its buffer in NAME.bin, which is also the name of an output.
void refuseToOverwrite(const Path& output, std::span<const Path> sources) {
    std::error_code ignored;
    if (std::ranges::any_of(sources,
                            [&](const Path& source) { return fs::equivalent(output, source, ignored); }))
        throw Error("its output " + output.string() +
                    " would overwrite a file that it reads; choose another folder with -o");
}

}  // namespace

bool failsToFit(const Input& input, const Outcome& outcome) {
    const budget::Budget& budget = input.options.budget;
    return budget.fit &&
           budget::worstOf(budget::budgetFindings(outcome.record.summary, budget)) == budget::Severity::Fail;
}

void buildAll(const Project& project, const ProjectRequest& request, const BuildRequest& build,
              const Listener& listener) {
    std::vector<std::string> rules(project.inputs.size());
    const auto write = [&](std::size_t index, const Outcome& outcome, const formats::Files& files) {
        std::vector<Path> sources = outcome.sources;
        if (project.settingsPath) sources.push_back(*project.settingsPath);
        // A build system that gives absolute paths may run the command in another folder than its own.
        for (Path& source : sources) {
            if (build.outputFolder.is_absolute()) source = fs::absolute(source).lexically_normal();
        }
        std::vector<Path> paths;
        OutputFiles outputs;
        for (const auto& [name, contents] : files) {
            refuseToOverwrite(paths.emplace_back(build.outputFolder / name), sources);
            outputs.add(paths.back(), contents);
        }
        if (build.depfile)
            rules[index] = formats::depfileRule(build.stamp ? std::vector{*build.stamp} : paths, sources);
        outputs.commit();
    };
    const std::vector<Outcome> outcomes = runAssets(
        project, request, std::array{gameFiles([](const Input&) { return true; }, write)}, listener);

    for (const auto& [name, text] : formats::runtimeSources()) {
        if (build.runtime) writeFile(build.outputFolder / name, text);
    }
    bool fine = true;
    std::string depfile;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        fine = fine && outcomes[i].usable() && !failsToFit(project.inputs[i], outcomes[i]);
        depfile += rules[i];
    }
    if (build.depfile && !depfile.empty()) writeFile(*build.depfile, depfile);
    if (!build.stamp) return;
    if (!fine) {
        // The depfile no longer lists what the failed asset reads, so nothing else would make it run again.
        if (fs::is_regular_file(*build.stamp)) fs::remove(*build.stamp);
        return;
    }
    writeFile(*build.stamp, std::string_view());
    fs::last_write_time(*build.stamp, fs::file_time_type::clock::now());
}

}  // namespace n64opt::project
