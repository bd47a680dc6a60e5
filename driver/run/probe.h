// refute's side of runtime/probe.h.
#pragma once

#include "driver/run/engines.h"

namespace refute {

// What one watched run did.
struct Probed {
  bool was_watched = false;  // false where ptrace is not allowed
  bool printed = false;      // on standard output
  bool timed_out = false;
  std::vector<std::string> missing_files;
  std::vector<std::string> written_files;
  std::vector<std::string> files_elsewhere;
  std::uint64_t stack_bytes_at_crash = 0;
};

// Runs the job once more, in a new process.
Probed probe(Runnable program, const Job& job, const Limits& limits, const RuntimeFiles& runtime,
             std::stop_token stop);

}  // namespace refute
