#include "formats/read/isolated.h"

#include <algorithm>
#include <cstdlib>
#include <istream>

#include "formats/packed.h"
#include "lib/base/error.h"
#include "lib/os/resource_limits.h"
#include "lib/os/subprocess.h"

namespace n64opt::formats {
namespace {

/// A sanitizer reserves terabytes, so memory cannot be limited. And what it finds in a worker must fail the
/// test.
constexpr bool kSanitized = N64OPT_SANITIZED;

// There is room for the largest image and the most triangles that the limits allow, however small the file.
constexpr std::uintmax_t kLeastMemory = std::uintmax_t{4} << 30U;
constexpr std::uintmax_t kMemoryPerByte = 64;
constexpr std::chrono::seconds kLeastProcessorTime{30};
constexpr std::uintmax_t kBytesPerSecond = 1 << 20;

/// A worker that is blocked uses no processor time, so the pool also watches the clock. It waits this many
/// times as long, because a busy machine gives a worker only a share of a processor.
constexpr int kDeadlineFactor = 4;

/// An answer begins with one of these. A model follows, or a message that ends in a null.
enum Answer : char { kModel = 'M', kErrorInFile = 'F', kError = 'E' };

std::uintmax_t sizeOf(const Path& path) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    return error ? 0 : std::min<std::uintmax_t>(bytes, kLargestFileBytes);
}

std::chrono::seconds processorTimeFor(const Path& path) {
    return kLeastProcessorTime + std::chrono::seconds(sizeOf(path) / kBytesPerSecond);
}

void answer(Reading (*read)(const Path&), const Path& path, std::ostream& out) {
    try {
        const Reading model = read(path);
        pack(model, out.put(kModel));
    } catch (const Error& error) {
        out.put(kErrorInFile) << error.what() << '\0';
    } catch (const std::bad_alloc&) {
        out.put(kError) << "cannot be read: there is not enough memory, or it is damaged" << '\0';
    } catch (const std::exception& error) {
        out.put(kError) << "cannot be read: " << error.what() << '\0';
    }
    out.flush();
}

/// Gives nothing if the answer is missing or cut short. Throws the error that it holds, if it holds one.
std::optional<Reading> receiveAnswer(std::istream& in) {
    const int kind = in.get();
    if (kind == kModel) {
        try {
            return unpackModel(in);
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    }
    std::string message;
    if (!std::getline(in, message, '\0').good()) return std::nullopt;
    const std::size_t colon = message.find(": ");
    if (kind == kErrorInFile && colon != std::string::npos)
        throw Error(message.substr(0, colon), message.substr(colon + 2));
    throw Error(message);
}

}  // namespace

class ReaderPool::Worker {
public:
    // Some of Assimp's parsers print, so only a sanitizer's report is worth showing.
    explicit Worker(const std::vector<std::string>& command)
        : process_(command, kSanitized ? os::Subprocess::Errors::Shown : os::Subprocess::Errors::Discarded) {}

    ~Worker() {
        // A sanitizer looks for leaks as the worker exits, and gives any fault away by the exit code.
        if (kSanitized && process_.wait() == os::Ending::Failed) std::abort();
    }

    Reading read(const Path& path, std::chrono::milliseconds deadline) {
        os::Channel& channel = process_.channel();
        channel.setDeadline(deadline);
        std::ostream(&channel) << path.string() << '\0' << std::flush;
        std::istream in(&channel);
        if (std::optional<Reading> model = receiveAnswer(in)) return std::move(*model);

        const bool outOfTime = process_.stop() == os::Ending::OutOfTime || channel.missedDeadline();
        throw Error(outOfTime ? "is probably damaged: reading it took too long"
                              : "is probably damaged: the library that reads it crashed");
    }

private:
    os::Subprocess process_;
};

ReaderPool::ReaderPool(std::vector<std::string> command) : command_(std::move(command)) {}

ReaderPool::~ReaderPool() = default;

Reading ReaderPool::read(const Path& path) {
    return read(path, kDeadlineFactor * processorTimeFor(path));
}

Reading ReaderPool::read(const Path& path, std::chrono::milliseconds deadline) {
    // A worker that fails is not put back, since a damaged file may have damaged it.
    std::unique_ptr<Worker> worker = takeWorker();
    Reading model = worker->read(path, deadline);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(worker));
    return model;
}

std::unique_ptr<ReaderPool::Worker> ReaderPool::takeWorker() {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
        std::unique_ptr<Worker> worker = std::move(idle_.back());
        idle_.pop_back();
        return worker;
    }
    return std::make_unique<Worker>(command_);
}

void serveReads(Reading (*read)(const Path&)) {
    os::forbidCoreFiles();
    const std::unique_ptr<os::Channel> channel = os::channelToParent();
    std::iostream pool(channel.get());
    for (std::string path; std::getline(pool, path, '\0');) {
        if (!kSanitized) os::allowMoreMemory(kLeastMemory + kMemoryPerByte * sizeOf(path));
        os::allowMoreProcessorTime(processorTimeFor(path));
        answer(read, path, pool);
    }
}

}  // namespace n64opt::formats
