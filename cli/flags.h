// Declaring a subcommand's flags. CLI11 is behind this, in one file, because it is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/exit_code.h"
#include "lib/base/names.h"
#include "lib/image/image.h"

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
    /// `take` gets the text after each use of the flag.
    void repeated(const std::string& name, const std::string& valueName, const std::string& help,
                  const Take<std::vector<std::string>>& take);
    void number(const std::string& name, double least, double most, const std::string& help,
                const Take<double>& take);
    void integer(const std::string& name, int least, int most, const std::string& help,
                 const Take<int>& take);
    /// Three numbers with commas between them.
    void triple(const std::string& name, const std::string& help, const Take<std::array<double, 3>>& take);
    /// Six hexadecimal digits.
    void color(const std::string& name, const std::string& help, const Take<Rgba>& take);
    /// `--name`, or `--name=false`.
    void onOrOff(const std::string& name, const std::string& help, const Take<bool>& take);
    void toggle(const std::string& name, const std::string& help, bool& value);
    /// `take` gets the index of the word, and is called again if the flag is repeated.
    void choice(const std::string& name, std::span<const std::string_view> words, const std::string& help,
                const Take<std::size_t>& take);
    void microcode(std::string& value);

    /// `value` is an enumeration, or an optional one.
    template <class Enum, std::size_t N>
    void choice(const std::string& name, const EnumNames<Enum, N>& names, const std::string& help,
                auto& value) {
        choice(name, names.words, help, [&value](std::size_t index) { value = static_cast<Enum>(index); });
    }

    /// `row` comes to point into a table whose rows have names.
    template <class Row, std::size_t N>
    void choice(const std::string& name, const std::array<Row, N>& table, const std::string& help,
                const Row*& row) {
        std::array<std::string_view, N> words;
        for (std::size_t i = 0; i < N; ++i) words[i] = table[i].name;
        choice(name, std::span<const std::string_view>(words), help,
               Take<std::size_t>([&](std::size_t index) { row = &table[index]; }));
    }

    /// The heading, in the help, of the flags that follow.
    void group(const std::string& heading);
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
[[nodiscard]] std::unique_ptr<Subcommand> checkCommand();
[[nodiscard]] std::unique_ptr<Subcommand> reportCommand();
[[nodiscard]] std::unique_ptr<Subcommand> initCommand();
[[nodiscard]] std::unique_ptr<Subcommand> simulateCommand();
[[nodiscard]] std::unique_ptr<Subcommand> dumpCommand();

/// Parses the command line, and runs the subcommand that it names.
[[nodiscard]] ExitCode dispatch(std::span<const std::unique_ptr<Subcommand>> subcommands,
                                const std::function<std::string()>& version, int argc, char** argv);

}  // namespace n64opt::cli
