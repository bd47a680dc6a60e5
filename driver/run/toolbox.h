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

struct ToolboxOptions {
  Engine engine = Engine::automatic;
  std::vector<std::string> cxxflags;
  std::vector<std::string> include_folders;
  unsigned parallel_builds = 2;
};

struct ProgramRequest {
  SourceFile file;
  Culprit role = Culprit::solution;
  bool sanitized = false;   // make a sanitizer build too, if the language has one
  std::string prelude;      // C++ to compile ahead of the source
  std::string errors_name;  // a file in its folder that stands for its standard error
};

class Toolbox {
 public:
  explicit Toolbox(ToolboxOptions options);
  ~Toolbox();

  // Starts compiling. The future throws Error if the file is missing or does not compile. The
  // Program must not outlive the toolbox.
  std::shared_future<Program> prepare(const ProgramRequest& request);

  // Engines and builds that had to be given up so far.
  std::vector<Warning> warnings() const;

  // Precompiles the headers that this run would have been quicker with. It takes seconds, so it
  // belongs after the report. Unless `eager`, a header must have been missed in an earlier run too.
  void warm_cache(bool eager, const std::function<void()>& on_start);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace refute
