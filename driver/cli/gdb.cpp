#include "driver/cli/gdb.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>

#include "driver/compile/c_compiler.h"
#include "driver/core/strings.h"
#include "driver/run/descriptor.h"
#include "driver/run/engines.h"

namespace refute {
namespace {

// Unlike the search's sanitizer build, this one has no tracing code for gdb to step into.
const Command kGdbBuildFlags = {"-O0", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
                                "-D_GLIBCXX_ASSERTIONS"};

// With these options a finding stops the program in gdb, where it can still be examined.
constexpr std::string_view kGdbSanitizerOptions =
    "abort_on_error=1:detect_leaks=0:print_legend=0:alloc_dealloc_mismatch=0";

void start_gdb(const fs::path& executable, std::string_view input, const Limits& limits) {
  const std::optional<std::string> gdb = find_on_path("gdb");
  if (!gdb) throw usage_error("--gdb needs gdb. Install it with: sudo apt install gdb");
  const Descriptor file(checked(memfd_create("input", MFD_CLOEXEC), "memfd_create"));
  const std::string path = fmt::format("/proc/{}/fd/{}", getpid(), file.get());
  write_file(path, input);

  std::vector<std::string> words = {*gdb, "-q", executable};
  for (const std::string& line : std::vector<std::string>{
           fmt::format("set environment ASAN_OPTIONS {}", kGdbSanitizerOptions),
           fmt::format("set environment UBSAN_OPTIONS {}", kGdbSanitizerOptions),
           fmt::format(R"(set exec-wrapper sh -c 'ulimit -s {}; exec "$@"' sh)",
                       std::min<std::uint64_t>(limits.megabytes, 1024) << 10),
           "set args < " + path, "start",
           R"(echo The input is connected. Type "continue" to run, or "next" to step.\n)"}) {
    append(words, {"-ex", line});
  }
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  pid_t child = 0;
  errno = posix_spawn(&child, gdb->c_str(), nullptr, nullptr, pointers.data(), environ);
  if (errno != 0) throw usage_error("cannot start gdb: " + last_system_error());
  std::signal(SIGINT, SIG_IGN);  // Ctrl-C is meant for gdb.
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

void open_gdb(const ProgramRequest& request, BuildOptions options, std::string_view input) {
  const Language* language = identify(request.file, request.role);
  if (language == nullptr || language->family != Family::c) {
    throw usage_error("--gdb works only for C and C++");
  }
  append(options.cxxflags, kGdbBuildFlags);
  Cache cache;
  const RuntimeFiles runtime(cache);
  CCompiler compiler(
      cache, [&](const Command& command) { return execute(command, runtime, options.stop); },
      {.user_flags = options.cxxflags,
       .include_folders = options.include_folders,
       .cxx = options.cxx,
       .cc = options.cc});
  const CRequest build = {
      .file = request.file, .language = language, .source = read_file(request.file.path)};
  start_gdb(compiler.build(build) / "program", input, request.limits);
}

}  // namespace refute
