#include "lib/os/subprocess.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace n64opt::os {
namespace {

/// Where the child finds its end of the channel: the first descriptor after the standard three.
constexpr int kChannelDescriptor = 3;

/// Returns the number of the error, or zero.
int spawn(std::vector<std::string>& command, int socket, Subprocess::Errors errors, pid_t& process) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    // Give it the channel, and nothing else of ours.
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, kChannelDescriptor);
    posix_spawn_file_actions_addclosefrom_np(&files, kChannelDescriptor + 1);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (errors == Subprocess::Errors::Discarded)
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);

    // A terminal interrupts a whole group of processes, and a child that died of it would seem to have
    // crashed.
    sigset_t interrupts;
    sigemptyset(&interrupts);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&interrupts, signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &interrupts);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    const int error =
        posix_spawn(&process, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

Ending waitFor(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return WTERMSIG(status) == SIGXCPU ? Ending::OutOfTime : Ending::Killed;
    return WEXITSTATUS(status) == 0 ? Ending::Succeeded : Ending::Failed;
}

}  // namespace

Subprocess::Subprocess(std::vector<std::string> command, Errors errors) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot connect to " + command.front());
    const auto [ours, theirs] = ends;
    channel_ = std::make_unique<Channel>(ours);
    const int error = spawn(command, theirs, errors, process_);
    close(theirs);
    if (error != 0)
        throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
}

Subprocess::~Subprocess() {
    stop();
}

Ending Subprocess::wait() {
    channel_->endWriting();
    if (!ending_) ending_ = waitFor(process_);
    return *ending_;
}

Ending Subprocess::stop() {
    if (!ending_) kill(process_, SIGKILL);
    return wait();
}

std::unique_ptr<Channel> channelToParent() {
    return std::make_unique<Channel>(kChannelDescriptor);
}

}  // namespace n64opt::os
