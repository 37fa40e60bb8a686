#include "formats/read/isolated.h"

#include <csignal>
#include <fstream>
#include <mutex>

#include <ext/stdio_filebuf.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/packed.h"
#include "lib/base/error.h"

namespace n64opt::formats {
namespace {

using Read = Model (*)(const Path&);

// There is room for the largest image and the most triangles that the limits allow, however small the file.
constexpr rlim_t kLeastMemory = rlim_t{4} << 30U;
constexpr rlim_t kMemoryPerByte = 64;
constexpr rlim_t kLeastSeconds = 30;
constexpr rlim_t kBytesPerSecond = 1 << 20;
constexpr std::size_t kBufferBytes = 1 << 16;

/// An answer begins with one of these.
enum Answer : char { kModel = 'M', kErrorInFile = 'F', kError = 'E' };

void limit(int resource, rlim_t most) {
    rlimit now{};
    getrlimit(resource, &now);
    now.rlim_cur = std::min(now.rlim_max, most);
    setrlimit(resource, &now);
}

void limitFor(const Path& path) {
    std::error_code ignored;
    const rlim_t bytes = std::min(std::filesystem::file_size(path, ignored), kLargestFileBytes);
    rlim_t pagesInUse = 0;
    std::ifstream("/proc/self/statm") >> pagesInUse;
    limit(RLIMIT_AS, pagesInUse * getpagesize() + kLeastMemory + kMemoryPerByte * bytes);
    limit(RLIMIT_CPU, std::clock() / CLOCKS_PER_SEC + kLeastSeconds + bytes / kBytesPerSecond);
}

void answer(Read read, const Path& path, std::ostream& out) {
    try {
        const Model model = read(path);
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

/// Answers each path that it is sent, until the other end closes.
[[noreturn]] void serve(Read read, int socket) {
    constexpr int kSocket = 3;
    dup2(socket, kSocket);
    closefrom(kSocket + 1);
    // Some of Assimp's parsers print.
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
    limit(RLIMIT_CORE, 0);
    __gnu_cxx::stdio_filebuf<char> from(kSocket, std::ios::in);
    __gnu_cxx::stdio_filebuf<char> to(kSocket, std::ios::out, kBufferBytes);
    std::istream in(&from);
    std::ostream out(&to);
    for (std::string path; std::getline(in, path, '\0');) {
        limitFor(path);
        answer(read, path, out);
    }
    // Nothing of the parent's may be destroyed or flushed twice.
    _exit(0);
}

/// A process that reads one file after another, since each fork slows the parent until it has touched its
/// memory again.
class Worker {
public:
    explicit Worker(Read read) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
        from_ = {ends[0], std::ios::in, kBufferBytes};
        process_ = fork();
        if (process_ == 0) serve(read, ends[1]);
        const int error = errno;
        close(ends[1]);
        if (process_ < 0) fail(error);
    }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { end(); }

    Model read(const Path& path) {
        send(from_.fd(), path.c_str(), path.native().size() + 1, MSG_NOSIGNAL);
        std::istream in(&from_);
        const int kind = in.get();
        if (kind == kModel) return unpackModel(in);
        std::string message;
        std::getline(in, message, '\0');
        if (const std::size_t colon = message.find(": "); kind == kErrorInFile && colon != std::string::npos)
            throw Error(message.substr(0, colon), message.substr(colon + 2));
        if (!message.empty()) throw Error(message);
        const int status = end();
        throw Error(WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU
                        ? "is probably damaged: reading it took too long"
                        : "is probably damaged: the library that reads it crashed");
    }

private:
    [[noreturn]] static void fail(int error) {
        throw std::system_error(error, std::generic_category(), "cannot start a process to read it");
    }

    int end() {
        int status = 0;
        if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, &status, 0);
        process_ = 0;
        return status;
    }

    __gnu_cxx::stdio_filebuf<char> from_;
    pid_t process_ = 0;
};

}  // namespace

Model readIsolated(Read read, const Path& path) {
    // A sanitizer reserves terabytes, is not safe to fork with threads, and is there to see the crash.
    if constexpr (N64OPT_SANITIZED) return read(path);
    static std::mutex mutex;
    static std::multimap<Read, std::unique_ptr<Worker>> idle;
    std::unique_lock lock(mutex);
    auto waiting = idle.extract(read);
    std::unique_ptr<Worker> worker = waiting ? std::move(waiting.mapped()) : std::make_unique<Worker>(read);
    lock.unlock();
    // One that fails is not used again, since a damaged file may have damaged it.
    Model model = worker->read(path);
    lock.lock();
    idle.emplace(read, std::move(worker));
    return model;
}

}  // namespace n64opt::formats
