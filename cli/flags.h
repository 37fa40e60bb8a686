// Declaring a subcommand's flags. CLI11 is behind this, in one file, because it is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/exit_code.h"
#include "lib/base/image.h"
#include "lib/base/names.h"
#include "lib/gbi/microcode.h"

namespace CLI {
class App;
}

namespace n64opt::cli {

class Flags {
public:
    template <class T>
    using Take = std::function<void(const T&)>;

    explicit Flags(CLI::App& command) : command_(command) {}

    /// A name with no dashes is a positional argument.
    void text(const std::string& name, const std::string& valueName, const std::string& help,
              const Take<std::string>& take);
    void list(const std::string& name, const std::string& valueName, const std::string& help,
              const Take<std::vector<std::string>>& take);
    /// `take` is called again if the flag is repeated.
    void texts(const std::string& name, const std::string& valueName, const std::string& help,
               const Take<std::string>& take);
    /// Twelve numbers with commas between them. It may be repeated.
    void quads(const std::string& name, const std::string& help, const Take<std::array<double, 12>>& take);
    void number(const std::string& name, double least, double most, const std::string& help,
                const Take<double>& take);
    void integer(const std::string& name, int least, int most, const std::string& help,
                 const Take<int>& take);
    /// Three numbers with commas between them.
    void triple(const std::string& name, const std::string& help, const Take<std::array<double, 3>>& take);
    /// Six hexadecimal digits.
    void color(const std::string& name, const std::string& help, const Take<Rgba>& take);
    /// A direction and, after another comma, a colour. `take` is called again if the flag is repeated.
    void light(const std::string& name, const std::string& help,
               const std::function<void(std::array<double, 3>, Rgba)>& take);
    /// Names with commas between them, or the flag repeated.
    void names(const std::string& name, const std::string& help, std::vector<std::string>& values);
    void toggle(const std::string& name, const std::string& help, bool& value);
    /// `take` gets the index of the word, and is called again if the flag is repeated.
    void choice(const std::string& name, std::span<const std::string_view> words, const std::string& help,
                const Take<std::size_t>& take);
    void microcode(const gbi::Microcode*& value);

    /// `value` is an enumeration, or an optional one.
    template <class Enum, std::size_t N>
    void choice(const std::string& name, const EnumNames<Enum, N>& names, const std::string& help,
                auto& value) {
        choice(name, names.words, help, [&value](std::size_t index) { value = static_cast<Enum>(index); });
    }

    void require(const std::string& name);
    void needs(const std::string& name, const std::string& other);
    void excludes(const std::string& name, std::initializer_list<const char*> others);

private:
    CLI::App& command_;
};

class Subcommand {
public:
    virtual ~Subcommand() = default;
    [[nodiscard]] virtual const char* name() const = 0;
    [[nodiscard]] virtual const char* summary() const = 0;
    virtual void declare(Flags& flags) = 0;
    [[nodiscard]] virtual ExitCode run() = 0;
};

[[nodiscard]] std::unique_ptr<Subcommand> buildCommand();
[[nodiscard]] std::unique_ptr<Subcommand> simulateCommand();
[[nodiscard]] std::unique_ptr<Subcommand> dumpCommand();

/// Parses the command line, and runs the subcommand that it names.
[[nodiscard]] ExitCode dispatch(std::span<const std::unique_ptr<Subcommand>> subcommands,
                                const std::string& version, int argc, char** argv);

}  // namespace n64opt::cli
