#include "cli/flags.h"

#include <algorithm>
#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "lib/targets/registry.h"

namespace n64opt::cli {
namespace {

/// CLI11's own range lets "nan" through.
CLI::Validator within(double least, double most) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fine = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
                return fine ? std::string()
                            : fmt::format("{} is not a number from {} to {}", text, least, most);
            },
            ""};
}

Rgba parseColor(const std::string& flag, const std::string& text) {
    std::uint32_t rgb = 0;
    if (text.size() != 6 || std::from_chars(text.data(), text.data() + 6, rgb, 16).ptr != text.data() + 6) {
        throw CLI::ValidationError(flag, text + " is not six hexadecimal digits");
    }
    return fromRgba32(rgb << 8U | 0xFFU);
}

}  // namespace

void Flags::text(const std::string& name, const std::string& valueName, const std::string& help,
                 const Take<std::string>& take) {
    command_.add_option_function(name, take, help)->type_name(valueName);
}

void Flags::list(const std::string& name, const std::string& valueName, const std::string& help,
                 const Take<std::vector<std::string>>& take) {
    command_.add_option_function(name, take, help)->type_name(valueName);
}

void Flags::number(const std::string& name, double least, double most, const std::string& help,
                   const Take<double>& take) {
    command_.add_option_function(name, take, help)->type_name("N")->check(within(least, most));
}

void Flags::integer(const std::string& name, int least, int most, const std::string& help,
                    const Take<int>& take) {
    command_.add_option_function(name, take, help)->type_name("N")->check(within(least, most));
}

void Flags::triple(const std::string& name, const std::string& help,
                   const Take<std::array<double, 3>>& take) {
    command_.add_option_function(name, take, help)
        ->type_name("X,Y,Z")
        ->delimiter(',')
        ->check(within(-1e12, 1e12));
}

void Flags::color(const std::string& name, const std::string& help, const Take<Rgba>& take) {
    text(name, "RRGGBB", help, [=](const std::string& digits) { take(parseColor(name, digits)); });
}

void Flags::repeated(const std::string& name, const std::string& valueName, const std::string& help,
                     const Take<std::vector<std::string>>& take) {
    command_.add_option_function(name, take, help)
        ->type_name(valueName)
        ->expected(1)
        ->take_all()
        ->allow_extra_args(false);
}

void Flags::onOrOff(const std::string& name, const std::string& help, const Take<bool>& take) {
    command_.add_flag_function(name, [=](std::int64_t count) { take(count > 0); }, help);
}

void Flags::toggle(const std::string& name, const std::string& help, bool& value) {
    command_.add_flag(name, value, help);
}

void Flags::choice(const std::string& name, std::span<const std::string_view> words, const std::string& help,
                   const Take<std::size_t>& take) {
    const std::vector<std::string> all(words.begin(), words.end());
    const Take<std::vector<std::string>> takeEach = [=](const std::vector<std::string>& given) {
        for (const std::string& word : given) take(std::ranges::find(all, word) - all.begin());
    };
    command_.add_option_function(name, takeEach, help)
        ->type_name("")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(all));
}

void Flags::microcode(std::string& value) {
    const std::vector<std::string_view> names = targets::targetNames();
    choice("--microcode", names, "The microcode that runs the lists (f3dex2)",
           [&value, names](std::size_t index) { value = names[index]; });
}

void Flags::group(const std::string& heading) {
    command_.option_defaults()->group(heading);
}

void Flags::require(const std::string& name) {
    command_.get_option(name)->required();
}

void Flags::needs(const std::string& name, const std::string& other) {
    command_.get_option(name)->needs(other);
}

void Flags::excludes(const std::string& name, std::initializer_list<const char*> others) {
    for (const char* other : others) command_.get_option(name)->excludes(other);
}

ExitCode dispatch(std::span<const std::unique_ptr<Subcommand>> subcommands,
                  const std::function<std::string()>& version, int argc, char** argv) {
    CLI::App app("Turns models and maps into Nintendo 64 display lists, and says what they cost.", "n64opt");
    app.set_version_flag("--version", version);
    app.require_subcommand(1);
    for (const auto& subcommand : subcommands) {
        Flags flags(*app.add_subcommand(subcommand->name(), subcommand->summary()));
        subcommand->declare(flags);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitCode::Fine : ExitCode::BadUsage;
    }
    return (*std::ranges::find_if(
                subcommands, [&](const auto& subcommand) { return app.got_subcommand(subcommand->name()); }))
        ->run();
}

}  // namespace n64opt::cli
