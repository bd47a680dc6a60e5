// Which engines can run which kind of program, the quickest first.
#pragma once

#include "driver/compile/build.h"
#include "driver/core/runner.h"
#include "driver/run/runtime_files.h"

namespace refute {

// What building a program gave.
struct Runnable {
  Family family = Family::native;
  Built built;                           // runs it the ordinary way
  std::string server;                    // C and C++: the same, linked with the runtime
  std::string java_harness_classes;      // only for a JVM
  std::vector<std::string> environment;  // NAME=VALUE
  bool sanitized = false;
  bool traced = false;
  std::uint64_t address_megabytes = 0;  // the limit of address space, or 0
};

// Nearly all of the memory, so that endless recursion always overflows the stack first.
std::uint64_t stack_megabytes(const Limits& limits);

// Gets what the program does to need a slower engine, such as "starts a thread".
using OnFallBack = std::function<void(std::string_view obstacle)>;

// Runs a program by the first of its plans that works.
std::unique_ptr<Runner> open_runner(Runnable program, EngineChoice engine,
                                    const RuntimeFiles& runtime, std::stop_token stop,
                                    OnFallBack on_fall_back);

// Runs a compiler, so that it too ends with refute.
Executed execute(const Command& command, const RuntimeFiles& runtime, std::stop_token stop);

}  // namespace refute
