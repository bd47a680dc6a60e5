// A pipe in packet mode gives one piece to each `read`. So a library cannot fill its buffer with
// more than the program asked for, and the rest is still in the pipe when the program ends.
#include "driver/judge/unread_input.h"

#include <sys/ioctl.h>

#include <algorithm>

#include "driver/run/descriptor.h"

namespace refute {
namespace {

constexpr std::string_view kSpareWord = "7\n";

bool send_piece(const Descriptor& writer, std::string_view piece) {
  return write(writer.get(), piece.data(), piece.size()) == std::ssize(piece);
}

}  // namespace

std::optional<PiecewiseRun> run_piecewise(Runner& runner, std::string_view input,
                                          const Limits& limits) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC | O_DIRECT | O_NONBLOCK) != 0) return std::nullopt;
  Pipe pipe{Descriptor(ends[0]), Descriptor(ends[1])};
  const std::size_t last_word = trim_end(input).find_last_of(" \t\n") + 1;
  bool is_sent = send_piece(pipe.writer, input.substr(0, last_word)) &&
                 send_piece(pipe.writer, input.substr(last_word));
  for (int i = 0; i < kSpareWords; ++i) is_sent = is_sent && send_piece(pipe.writer, kSpareWord);
  if (!is_sent) return std::nullopt;
  pipe.writer.reset();

  Outcome outcome = runner.run_one({.input_pipe = pipe.reader.path()}, limits);
  int bytes = 0;
  checked(ioctl(pipe.reader.get(), FIONREAD, &bytes), "ioctl");
  const int word_bytes = kSpareWord.size();
  return PiecewiseRun{std::move(outcome),
                      std::min((bytes + word_bytes - 1) / word_bytes, kSpareWords + 1)};
}

}  // namespace refute
