// n64opt dump

#include "cli/flags.h"
#include "cli/terminal.h"
#include "formats/manifest/manifest.h"
#include "lib/base/error.h"
#include "lib/targets/registry.h"
#include "lib/targets/target.h"

namespace n64opt::cli {
namespace {

class Dump : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "dump"; }
    [[nodiscard]] const char* summary() const override { return "Print display lists as macros"; }

    void declare(Flags& flags) override {
        flags.text("file", "FILE", "NAME.json from build, or a segment 6 binary",
                   [&](const auto& path) { file_ = path; });
        flags.require("file");
        flags.integer("--entry", 0, 0xFFFFFF, "Print only what the list at this offset reaches",
                      [&](int offset) { entry_ = offset; });
        flags.microcode(microcode_);
    }

    ExitCode run() override {
        const std::string listing = load()->listing(entry_);
        if (listing.empty())
            throw Error(file_.string(), entry_
                                            ? "ends before that offset"
                                            : "holds no display list that can be recognised; give --entry");
        printText(listing);
        return ExitCode::Fine;
    }

private:
    [[nodiscard]] std::unique_ptr<targets::Artifact> load() const {
        if (formats::extensionOf(file_) == ".json") return formats::readManifest(file_);
        try {
            return targets::makeTarget(microcode_)->loadBinary(formats::readFile(file_), std::nullopt);
        } catch (const Error& error) {
            throw error.in(file_.string());
        }
    }

    formats::Path file_;
    std::optional<std::uint32_t> entry_;
    std::string microcode_{targets::kDefaultTarget};
};

}  // namespace

std::unique_ptr<Subcommand> dumpCommand() {
    return std::make_unique<Dump>();
}

}  // namespace n64opt::cli
