#include "driver/judge/interaction.h"

#include <poll.h>
#include <sys/mman.h>

#include <future>

#include "driver/core/files.h"
#include "driver/core/on_exit.h"
#include "driver/core/strings.h"
#include "driver/run/descriptor.h"

namespace refute {
namespace {

constexpr std::size_t kDialogueBytes = 1 << 20;
constexpr std::size_t kBacklogBytes = 16 << 20;

Descriptor memory_file(std::string_view bytes) {
  Descriptor file(checked(memfd_create("refute", MFD_CLOEXEC), "memfd_create"));
  write_file(file.path(), bytes);
  return file;
}

// Carries one side's words to the other, through refute so that they can be recorded.
class Relay {
 public:
  explicit Relay(char mark) : mark_(mark) {
    fcntl(spoken_.reader.get(), F_SETFL, O_NONBLOCK);
    fcntl(heard_.writer.get(), F_SETFL, O_NONBLOCK);
  }

  std::string speaker_path() const { return spoken_.writer.path(); }
  std::string listener_path() const { return heard_.reader.path(); }

  // The speaker's end of file can arrive only once refute's own copy of its pipe is closed.
  void speaker_ended() { spoken_.writer.reset(); }
  bool is_silent() const { return spoken_.reader.get() < 0; }

  std::array<pollfd, 2> events() const {
    return {{{backlog_.size() < kBacklogBytes ? spoken_.reader.get() : -1, POLLIN, 0},
             {backlog_.empty() ? -1 : heard_.writer.get(), POLLOUT, 0}}};
  }

  void pump(bool listener_ended, std::string& dialogue, char& last_mark) {
    std::array<char, 1 << 16> bytes;
    const ssize_t count = backlog_.size() < kBacklogBytes
                              ? read(spoken_.reader.get(), bytes.data(), bytes.size())
                              : -1;
    if (count == 0) spoken_.reader.reset();
    const std::string_view said(bytes.data(),
                                static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    record(said, dialogue, last_mark);
    backlog_ += said;
    if (listener_ended) backlog_.clear();
    const ssize_t sent =
        backlog_.empty() ? 0 : write(heard_.writer.get(), backlog_.data(), backlog_.size());
    if (sent > 0) backlog_.erase(0, static_cast<std::size_t>(sent));
    if (is_silent() && backlog_.empty()) heard_.writer.reset();
  }

 private:
  void record(std::string_view said, std::string& dialogue, char& last_mark) const {
    if (dialogue.size() > kDialogueBytes) return;
    for (const char c : said) {
      const bool line_is_open = !dialogue.empty() && dialogue.back() != '\n';
      if (line_is_open && last_mark != mark_) dialogue += '\n';
      if (!line_is_open || last_mark != mark_) dialogue += {mark_, ' '};
      last_mark = mark_;
      dialogue += c;
    }
  }

  char mark_;
  Pipe spoken_ = make_pipe();
  Pipe heard_ = make_pipe();
  std::string backlog_;
};

}  // namespace

Interaction interact(const Helper& helper, Runner& solution, Runner& interactor,
                     std::string_view input, std::string_view answer, const Limits& limits) {
  Relay questions('>');
  Relay replies('<');
  const Descriptor result = memory_file("");
  const Descriptor answer_file = memory_file(answer);
  const Job solution_job{.input_pipe = replies.listener_path(),
                         .output_pipe = questions.speaker_path()};
  Job interactor_job{.arguments = {result.path(), answer_file.path()},
                     .files = {input},
                     .input_pipe = questions.listener_path(),
                     .output_pipe = replies.speaker_path()};
  if (helper.convention == Convention::icpc) {
    interactor_job.arguments = {answer_file.path(), "./"};
  }
  append(interactor_job.arguments, helper.arguments);
  // It waits while the solution thinks, so its limit must be the longer one.
  Limits interactor_limits = helper.program.limits;
  interactor_limits.seconds = std::max(interactor_limits.seconds, 2 * limits.seconds);

  Interaction interaction;
  std::atomic<int> ended = 0;
  auto solving = std::async(std::launch::async, [&] {
    const OnExit closing([&] { ++ended, questions.speaker_ended(); });
    return solution.run_one(solution_job, limits);
  });
  auto judging = std::async(std::launch::async, [&] {
    const OnExit closing([&] {
      interaction.interactor_ended_first = ended++ == 0;
      replies.speaker_ended();
    });
    return interactor.run_one(interactor_job, interactor_limits);
  });

  for (char last_mark = 0; !questions.is_silent() || !replies.is_silent();) {
    std::array events = {questions.events()[0], questions.events()[1], replies.events()[0],
                         replies.events()[1]};
    poll(events.data(), events.size(), 100);
    questions.pump(replies.is_silent(), interaction.dialogue, last_mark);
    replies.pump(questions.is_silent(), interaction.dialogue, last_mark);
  }
  interaction.solution = solving.get();
  interaction.interactor = judging.get();
  interaction.result = read_file(result.path());
  return interaction;
}

}  // namespace refute
