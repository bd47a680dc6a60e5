#include "driver/run/server.h"

#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <set>

#include "driver/core/error.h"
#include "driver/core/run_context.h"
#include "driver/core/shell_limits.h"
#include "driver/core/stopwatch.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

constexpr double kStartUpSeconds = 30;
constexpr int kPollMilliseconds = 50;
constexpr std::uint64_t kRefusalsWorthMention = 16;
constexpr std::size_t kKeptOfCutOutput = 64 << 10;

// Settings of the user's that change what a program prints or accepts. A judge has none of them.
const std::set<std::string_view> kWithheldVariables = {
    "LANGUAGE=",       "JAVA_TOOL_OPTIONS=", "JDK_JAVA_OPTIONS=", "_JAVA_OPTIONS=",
    "PYTHONDEVMODE=",  "PYTHONINSPECT=",     "PYTHONIOENCODING=", "PYTHONOPTIMIZE=",
    "PYTHONSAFEPATH=", "PYTHONUNBUFFERED=",  "PYTHONWARNINGS=",   "PYTHON_COLORS=",
    "FORCE_COLOR="};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> settings) {
  append(settings, {"LANG=C.UTF-8", "LC_ALL=C.UTF-8"});
  const auto given = static_cast<std::ptrdiff_t>(settings.size());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    const auto overrides = [&](const std::string& setting) { return setting.starts_with(name); };
    if (!name.starts_with("REFUTE_") && !kWithheldVariables.contains(name) &&
        std::none_of(settings.begin(), settings.begin() + given, overrides)) {
      settings.emplace_back(*entry);
    }
  }
  return settings;
}

// `passed` become the descriptors from kControlFd on. The keeper has its own process group, so that
// it outlives a signal to refute's.
pid_t start_keeper(const ServerPlan& plan, const std::array<int, 3>& passed) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  std::vector<Descriptor> out_of_the_way;
  for (int target = kControlFd; const int source : passed) {
    out_of_the_way.emplace_back(checked(fcntl(source, F_DUPFD_CLOEXEC, kFirstFileFd), "fcntl"));
    posix_spawn_file_actions_adddup2(&actions, out_of_the_way.back().get(), target++);
  }
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  Command command = {plan.launcher};
  append(command, plan.command);
  std::vector<std::string> environment = environment_with(plan.environment);
  pid_t keeper = 0;
  const int failure = posix_spawn(&keeper, plan.launcher.c_str(), &actions, &attributes,
                                  pointers_to(command).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw std::system_error(failure, std::generic_category(), "cannot start " + plan.launcher);
  }
  return keeper;
}

// Gives back the memory that one large input or output took.
void release_beyond_a_batch(char* area, std::size_t used) {
  constexpr std::uintptr_t kAlignment = 64 << 10;
  if (used <= std::size_t{2} * kBatchBytes) return;
  const std::size_t kept = kBatchBytes - reinterpret_cast<std::uintptr_t>(area) % kAlignment;
  madvise(area + kept, (used - kept) / kAlignment * kAlignment, MADV_REMOVE);
}

}  // namespace

void Server::Unmap::operator()(Shared* shared) const { munmap(shared, sizeof(Shared)); }

Server::Server(const ServerPlan& plan, std::stop_token stop)
    : engines_{plan.setup.serves_itself != 0 ? &kForkEngine : &kSpawnEngine, plan.reused_engine},
      stop_(std::move(stop)) {
  const Descriptor memory(checked(memfd_create("refute", MFD_CLOEXEC), "memfd_create"));
  checked(ftruncate(memory.get(), sizeof(Shared)), "ftruncate");
  void* mapped = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
  checked(mapped == MAP_FAILED ? -1 : 0, "mmap");
  shared_.reset(static_cast<Shared*>(mapped));
  shared_->setup = plan.setup;
  shared_->setup.refute_pid = getpid();

  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  control_ = Descriptor(ends[0]);
  const Descriptor far_control(ends[1]);
  Pipe lifeline = make_pipe();
  keeper_ = start_keeper(plan, {far_control.get(), memory.get(), lifeline.reader.get()});
  lifeline_ = std::move(lifeline.writer);
}

Server::~Server() {
  lifeline_.reset();
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::size_t Server::write_request(std::span<const Job> jobs) {
  std::uint32_t used = 0;
  const auto put = [&](std::string_view bytes) {
    if (bytes.size() > kRequestBytes - used) throw usage_error("an input is over 64 MiB");
    std::ranges::copy(bytes, shared_->request + used);
    const auto size = static_cast<std::uint32_t>(bytes.size());
    return Extent{std::exchange(used, used + size), size};
  };
  const auto put_terminated = [&](const std::string& text) {
    return put({text.c_str(), text.size() + 1});
  };

  std::uint32_t count = 0;
  for (; count < jobs.size() && count < kMaxJobs && used < kBatchBytes; ++count) {
    const Job& job = jobs[count];
    const auto arguments = static_cast<std::uint32_t>(job.files.size() + job.arguments.size());
    if (arguments > kMaxArguments) throw usage_error("a program may have at most 64 arguments");
    if (arguments > 0) shared_->has_had_arguments = 1;
    SharedJob& entry = shared_->jobs[count];
    entry = {.clock_seed = job.clock_seed, .argument_count = arguments, .arguments = {used, 0}};
    for (std::size_t i = 0; i < job.files.size(); ++i) {
      put_terminated(REFUTE_FILE_PREFIX + std::to_string(kFirstFileFd + i));
    }
    for (const std::string& argument : job.arguments) put_terminated(argument);
    entry.arguments.size = used - entry.arguments.offset;
    entry.input = put(job.input);
    for (const std::string_view file : job.files) entry.files[entry.file_count++] = put(file);
    if (!job.input_pipe.empty()) entry.input_pipe = put_terminated(job.input_pipe);
    if (!job.output_pipe.empty()) entry.output_pipe = put_terminated(job.output_pipe);
    if (!job.working_files.empty()) entry.working_files = put_terminated(job.working_files);
  }
  shared_->job_count = count;
  shared_->done = 0;
  return used;
}

bool Server::await_reply() {
  const Stopwatch waiting;
  while (is_busy()) {
    throw_if_stopped(stop_);
    pollfd event = {control_.get(), POLLIN, 0};
    std::array<char, 16> bytes{};
    if (poll(&event, 1, kPollMilliseconds) > 0 && read(event.fd, bytes.data(), bytes.size()) <= 0) {
      return false;
    }
    if (!ever_started() && waiting.seconds() > kStartUpSeconds) return false;
  }
  return true;
}

void Server::expect_no_failure() const {
  const std::string_view failure(shared_->failure,
                                 strnlen(shared_->failure, sizeof shared_->failure));
  if (!failure.empty()) throw usage_error(fmt::format("refute {}{}", failure, low_limits_note()));
}

bool Server::has_fallen_back() const {
  return engines_[1] != nullptr && refused_jobs_ >= kRefusalsWorthMention &&
         2 * refused_jobs_ > jobs_;
}

std::string Server::obstacle() const {
  return {shared_->obstacle, strnlen(shared_->obstacle, sizeof shared_->obstacle)};
}

Outcome Server::read_outcome(const SharedResult& result, const Limits& limits) const {
  Outcome outcome{.ending = static_cast<Ending>(result.ending),
                  .code = result.code,
                  .seconds = static_cast<double>(result.microseconds) / 1e6,
                  .kilobytes = result.kilobytes,
                  .engine = engines_[result.by_long_lived != 0 ? 1 : 0]};
  outcome.ignored_input = result.ignored_input != 0;
  // The limits are checked only now and then, so a run may pass a limit and end unseen.
  if (outcome.ending <= Ending::signalled) {
    if (outcome.seconds > limits.seconds) outcome.ending = Ending::out_of_time;
    if (outcome.kilobytes > limits.megabytes * 1024) outcome.ending = Ending::out_of_memory;
  }
  // substr checks the extents, which a stray write of the program's could have changed.
  const std::string_view reply(shared_->reply, kReplyBytes);
  const std::size_t most = outcome.ending == Ending::exited ? reply.size() : kKeptOfCutOutput;
  outcome.output = reply.substr(result.output.offset, result.output.size).substr(0, most);
  outcome.errors = reply.substr(result.errors.offset, result.errors.size);
  outcome.trace = Trace::take_from(outcome.errors);
  return outcome;
}

std::optional<std::vector<Outcome>> Server::run(std::span<const Job> jobs, const Limits& limits) {
  throw_if_stopped(stop_);
  const std::size_t request_bytes = write_request(jobs);
  shared_->limit_microseconds = static_cast<std::uint64_t>(limits.seconds * 1e6);
  shared_->limit_kilobytes = limits.megabytes * 1024;
  std::atomic_ref(shared_->requested).store(++batches_);
  send(control_.get(), "", 1, MSG_NOSIGNAL);
  const bool has_replied = await_reply();
  expect_no_failure();
  if (!has_replied) return std::nullopt;

  const std::size_t done = shared_->done;
  if (done == 0 || done > std::min<std::size_t>(jobs.size(), kMaxJobs)) return std::nullopt;
  std::vector<Outcome> outcomes;
  outcomes.reserve(done);
  for (const SharedResult& result : std::span(shared_->results, done)) {
    const Job& job = jobs[outcomes.size()];
    const Outcome& outcome = outcomes.emplace_back(read_outcome(result, limits));
    reused_jobs_ += result.by_long_lived;
    const bool was_eligible = job.input_pipe.empty() && job.working_files.empty();
    if (was_eligible && result.by_long_lived == 0 && outcome.succeeded()) ++refused_jobs_;
    has_had_crashes_ |= outcome.ending != Ending::exited;
  }
  jobs_ += done;
  release_beyond_a_batch(shared_->request, request_bytes);
  release_beyond_a_batch(shared_->reply, shared_->results[done - 1].errors.offset);
  return outcomes;
}

}  // namespace refute
