// n64opt dump
#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/simulation.h"
#include "cli/terminal.h"
#include "formats/manifest/manifest.h"
#include "lib/targets/f3dex/files/listing.h"
#include "lib/base/error.h"
#include "lib/targets/f3dex/gbi/walk.h"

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
        judge::Drawable asset;
        if (formats::extensionOf(file_) == ".json") {
            asset = formats::readManifest(file_);
        } else {
            asset.microcode = microcode_;
            asset.binary = project::readSegment(file_);
            for (const std::uint32_t offset :
                 gbi::guessEntries(asset.binary, gbi::kAssetSegment, microcode_->family))
                nameList(asset, offset);
        }
        if (entry_) {
            asset.lists.clear();
            nameList(asset, *entry_);
        }
        const std::string listing = formats::writeListing(asset.binary, asset.microcode->family, asset.lists);
        if (listing.empty())
            throw Error(file_.string(), entry_
                                            ? "ends before that offset"
                                            : "holds no display list that can be recognised; give --entry");
        printText(listing);
        return ExitCode::Fine;
    }

private:
    static void nameList(judge::Drawable& asset, std::uint32_t offset) {
        asset.lists[offset] = fmt::format("entry at offset {}", offset);
    }

    formats::Path file_;
    std::optional<std::uint32_t> entry_;
    const gbi::Microcode* microcode_ = &gbi::kF3dex2;
};

}  // namespace

std::unique_ptr<Subcommand> dumpCommand() {
    return std::make_unique<Dump>();
}

}  // namespace n64opt::cli
