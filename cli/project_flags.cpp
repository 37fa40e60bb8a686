#include "cli/project_flags.h"

#include <fmt/format.h>

#include "cli/project/usage_error.h"
#include "cli/terminal.h"
#include "formats/settings/options.h"
#include "lib/base/error.h"
#include "lib/base/parallel.h"

namespace n64opt::cli {
namespace {

std::string valueNameOf(const formats::Option& option) {
    if (!option.itemForm.empty()) return std::string(option.itemForm);
    const bool list = option.schema.value("type", "array") == "array";
    const formats::Json item = list ? option.schema.value("items", formats::Json::object()) : option.schema;
    if (item.contains("enum"))
        return fmt::format("{{{}}}", fmt::join(item["enum"].get<std::vector<std::string>>(), ","));
    return list ? "NAME,..." : item.contains("minimum") ? "N" : "TEXT";
}

void declareOption(Flags& flags, const formats::Option& option, formats::Value& overrides) {
    const std::string flag = formats::flagOf(option);
    const std::string help(option.help);
    if (flag.empty()) return;
    if (option.schema.value("type", "") == "boolean")
        return flags.onOrOff(flag, help, [&](bool on) { overrides[option.key] = on; });
    flags.repeated(flag, valueNameOf(option), help, [&](const std::vector<std::string>& texts) {
        try {
            overrides[option.key] = formats::valueFromFlag(option, texts);
        } catch (const Error& error) {
            throw project::UsageError(error.what());
        }
    });
}

}  // namespace

void declareProject(Flags& flags, project::ProjectRequest& request) {
    flags.list("inputs", "INPUT", "Models, maps, or folders of them (the settings file's inputs)",
               [&](const auto& inputs) { request.inputs = inputs; });
    flags.text("--config", "FILE", "The settings (the nearest n64opt.json)",
               [&](const auto& path) { request.config = path; });
    flags.text("--target", "NAME", "One of the settings' targets, or a profile",
               [&](const auto& name) { (*request.overrides)["target"] = name; });
    flags.toggle("--no-cache", "Build everything afresh, and keep nothing", request.noCache);
    flags.text("--cache-dir", "DIR", "The cache (N64OPT_CACHE_DIR, or ~/.cache/n64opt)",
               [&](const auto& path) { request.cacheFolder = path; });
    flags.integer("-j,--jobs", 1, 4096, "Threads to use (one for each core)", limitThreads);
    flags.group("Options, which override the settings file's");
    for (const formats::Option& option : formats::optionTable())
        declareOption(flags, option, *request.overrides);
}

project::Listener statusLine() {
    project::Listener listener;
    listener.working = [](std::size_t done, std::size_t of, const project::Input& input,
                          const pipeline::Step& step) {
        constexpr int kBarLength = 20;
        const std::string filled(static_cast<std::size_t>(step.done.value_or(0) * kBarLength), '#');
        showStatus(fmt::format("[{}/{}] {}: {}{}", done + 1, of, input.name(),
                               step.done ? fmt::format("[{:.<{}}] ", filled, kBarLength) : "", step.name));
    };
    return listener;
}

ExitCode exitCodeOf(const budget::Review& review) {
    ExitCode code = ExitCode::Fine;
    for (const budget::PlacedFinding& placed : budget::worstFirst(review)) {
        if (placed.finding->severity == budget::Severity::Fail)
            code = std::max(code, placed.finding->kind == budget::Finding::Kind::Input ? ExitCode::BadInput
                                                                                       : ExitCode::Finding);
    }
    return code;
}

}  // namespace n64opt::cli
