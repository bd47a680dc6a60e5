// Turns users' files into Programs.
#pragma once

#include <future>
#include <memory>
#include <string>
#include <vector>

#include "driver/compile/source_file.h"
#include "driver/core/error.h"
#include "driver/core/result.h"
#include "driver/core/runner.h"

namespace refute {

struct BuildOptions {
  EngineChoice engine = EngineChoice::automatic;
  std::vector<std::string> cxxflags;
  std::vector<std::string> include_folders;
  unsigned parallel_builds = 2;
  bool sanitizers = true;
  std::stop_token stop;
  std::string cxx;  // empty for g++
  std::string cc;   // empty for gcc
};

struct ProgramRequest {
  SourceFile file;
  Culprit role = Culprit::solution;
  Limits limits;
  bool sanitized = false;   // Make the sanitizer build now, and not when it is first opened.
  std::string prelude;      // C++ to compile ahead of the source
  std::string errors_name;  // a file in its folder that stands for its standard error
  // If not 0, C, C++ and Rust may reserve only this much memory, as under `ulimit -v`.
  std::uint64_t address_megabytes = 0;
};

class ProgramBuilder {
 public:
  explicit ProgramBuilder(BuildOptions options);

  // Starts compiling. The future throws Error if the file is missing or does not compile.
  std::shared_future<Program> prepare(const ProgramRequest& request) const;

  // Engines and builds that had to be given up since the last call.
  std::vector<Warning> take_warnings();

  // Precompiles the headers that this run would have been quicker with. It takes seconds, so it
  // belongs after the report. Unless `eager`, a header must have been missed in an earlier run too.
  void warm_cache(bool eager, const std::function<void()>& on_start);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace refute
