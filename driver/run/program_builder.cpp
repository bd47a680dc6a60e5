#include "driver/run/program_builder.h"

#include <algorithm>
#include <mutex>

#include "driver/compile/build.h"
#include "driver/compile/c_compiler.h"
#include "driver/compile/source_scan.h"
#include "driver/core/strings.h"
#include "driver/run/address_space.h"
#include "driver/run/build_queue.h"
#include "driver/run/engines.h"
#include "driver/run/machine_faults.h"
#include "driver/run/surroundings.h"

namespace refute {
namespace {

// The search wants only to know that there is a finding. Naming its line takes a hundred times as
// long, and is left to the fresh run.
constexpr std::string_view kSanitizerOptions =
    "detect_leaks=0:handle_abort=1:print_legend=0:print_stacktrace=1:verify_asan_link_order=0:"
    "allocator_may_return_null=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "quarantine_size_mb=32:detect_stack_use_after_return=0:max_malloc_fill_size=8388608:"
    "symbolize=";

// It stops at its first report. A frame may be as large as the stack.
const Command kMemcheckOptions = {"--quiet",
                                  "--track-origins=yes",
                                  "--leak-check=no",
                                  "--show-mismatched-frees=no",
                                  "--error-exitcode=1",
                                  "--exit-on-first-error=yes",
                                  "--num-callers=50",
                                  "--vgdb=no",
                                  "--main-stacksize=268435456",
                                  "--max-stackframe=268435456"};

// A request, with its file as it was when the run began.
struct Source {
  explicit Source(ProgramRequest given)
      : request(std::move(given)),
        language(identify(request.file, request.role)),
        text(language != nullptr ? read_source(request.file, request.role) : "") {}

  bool is_c() const { return language != nullptr && language->family == Family::c; }

  CRequest c_request(Build build) const {
    return {request.file, language, request.role, text, request.prelude, build};
  }

  ProgramRequest request;
  const Language* language;  // null for an executable
  std::string text;
};

// The variables of runtime/working_folder.h.
std::vector<std::string> folder_variables(const ProgramRequest& request) {
  std::vector<std::string> variables;
  if (!request.errors_name.empty())
    variables.push_back("REFUTE_ERRORS_NAME=" + request.errors_name);
  std::vector<std::string> folders = request.file.included_folders;
  for (std::string& folder : folders) folder = fs::absolute(folder);
  if (!folders.empty()) variables.push_back("REFUTE_FOLDERS=" + join(folders, "\n"));
  return variables;
}

Runnable sanitized_runnable(const fs::path& folder, const Runnable& ordinary, bool names_lines,
                            std::uint8_t fill) {
  std::string options =
      fmt::format("{}{:d}:malloc_fill_byte={}", kSanitizerOptions, names_lines, fill);
  // clang's own symbolizer is a separate package, and addr2line comes with the linker.
  if (const auto addr2line = names_lines ? find_on_path("addr2line") : std::nullopt) {
    options += fmt::format(":external_symbolizer_path='{}'", *addr2line);
  }
  Runnable program{.family = Family::c,
                   .built = {{folder / "program"}},
                   .environment = ordinary.environment,
                   .sanitized = true};
  append(program.environment, {"ASAN_OPTIONS=" + options, "UBSAN_OPTIONS=" + options,
                               fmt::format("REFUTE_FILL={}", fill)});
  return program;
}

Runnable with_hash_seed(Runnable program, std::uint32_t seed) {
  if (program.family == Family::python) {
    program.environment.push_back(fmt::format("PYTHONHASHSEED={}", seed));
  }
  return program;
}

}  // namespace

// Programs and runners share it, so they may outlive the builder.
struct ProgramBuilder::State : std::enable_shared_from_this<State> {
  explicit State(BuildOptions given)
      : options(std::move(given)),
        runtime(cache),
        run_tool(
            [this](const Command& command) { return execute(command, runtime, options.stop); }),
        c_compiler(cache, run_tool,
                   {options.cxxflags, options.include_folders, runtime.link_flags(),
                    runtime.trace_library(), options.cxx, options.cc}),
        queue(options.parallel_builds) {}

  void warn(const std::string& code, const std::string& message) {
    const std::scoped_lock lock(mutex);
    if (std::ranges::find(warnings, message, &Warning::message) == warnings.end()) {
      warnings.push_back({code, message});
    }
  }

  Runnable build_c(const CRequest& request) {
    const fs::path folder = c_compiler.build(request);
    Runnable program{.family = Family::c, .built = {{folder / "program"}}};
    if (fs::exists(folder / "server")) {
      program.server = folder / "server";
    } else if (options.engine != EngineChoice::spawn) {
      warn("engine_fallback",
           request.file.path + " cannot be linked statically, so it runs under the fork server.");
    }
    return program;
  }

  // Empty if it cannot be built; the program then starts a JVM for each run.
  std::string build_java_harness() {
    try {
      const SourceFile harness{runtime.java_harness()};
      return build(harness, *language_by_tag("java"), Culprit::refute, cache, run_tool).class_path;
    } catch (const Error& error) {
      warn("engine_fallback", fmt::format("Each run starts a new JVM: {}", error.what()));
      return {};
    }
  }

  Runnable build_runnable(const Source& source) {
    const ProgramRequest& request = source.request;
    const Language* language = source.language;
    if (language == nullptr) return {.built = {{fs::absolute(request.file.path)}}};
    if (source.is_c()) return build_c(source.c_request(Build::ordinary));
    Runnable program{language->family,
                     build(request.file, *language, request.role, cache, run_tool)};
    if (language->family == Family::jvm && options.engine != EngineChoice::spawn) {
      program.java_harness_classes = build_java_harness();
    }
    return program;
  }

  // Other runtimes reserve much address space of their own, and how much depends on the machine.
  void limit_address_space(const Source& source, Runnable& program) {
    const ProgramRequest& request = source.request;
    if (!source.is_c() && (source.language == nullptr || source.language->tag != "rust2021"))
      return;
    program.address_megabytes = request.address_megabytes;
    const std::uint64_t globals = static_bytes_of(program.built.command.front()) >> 20;
    const std::uint64_t limit = std::max(request.limits.megabytes, request.address_megabytes);
    if (request.role != Culprit::solution || globals <= limit) return;
    warn("large_globals",
         fmt::format("{} has {} MB of global variables, and the memory limit is {} MB. {} them "
                     "even if they are never used.",
                     request.file.path, globals, request.limits.megabytes,
                     request.address_megabytes != 0 ? "This judge counts" : "Some judges count"));
  }

  std::shared_ptr<Surroundings> build_ordinary(const Source& source) {
    Runnable program = build_runnable(source);
    append(program.environment, folder_variables(source.request));
    if (source.request.role == Culprit::solution && options.sanitizers) {
      program.environment.emplace_back("REFUTE_FILL_STACK=1");
    }
    limit_address_space(source, program);
    return std::make_shared<Surroundings>(source.request.file, source.request.role,
                                          std::move(program), runtime,
                                          std::bind_front(&State::warn, shared_from_this()));
  }

  // Empty if the program has no sanitizer build.
  fs::path build_sanitized(const Source& source) {
    if (!options.sanitizers || !source.is_c()) return {};
    if (const std::optional<std::string> why = why_sanitizers_cannot_start()) {
      warn("no_sanitizer", "No case is checked for undefined behaviour. " + *why);
      return {};
    }
    return c_compiler.build(source.c_request(Build::sanitized));
  }

  Runnable build_traced_c(const Source& source, Runnable program) {
    const fs::path folder = c_compiler.build(source.c_request(Build::traced));
    program.built.command = {folder / "program"};
    program.server = folder / "server";
    program.address_megabytes = 0;  // Its counters take room too.
    return program;
  }

  Runnable build_traced_python(Runnable program) {
    program.environment.push_back("REFUTE_ORIGINAL_SCRIPT=" + program.built.command.back());
    program.built =
        instrument_python(program.built, runtime.python_instrumenter(), cache, run_tool);
    return program;
  }

  // Nothing if it cannot be had. The search then goes without that guidance.
  std::optional<Runnable> build_traced(const Source& source, Runnable program) {
    program.traced = true;
    try {
      if (kCanInstrument && !program.server.empty()) return build_traced_c(source, program);
      if (program.family == Family::python) return build_traced_python(program);
      return std::nullopt;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Nothing if valgrind is not installed. A report then goes without the line.
  std::optional<Runnable> build_memcheck(const Source& source, const Runnable& ordinary) {
    const std::optional<std::string> valgrind = find_on_path("valgrind");
    if (!valgrind || !options.sanitizers || ordinary.family != Family::c) return std::nullopt;
    try {
      const fs::path folder = c_compiler.build(source.c_request(Build::memcheck));
      Runnable program{
          .family = Family::hosted, .built = {{*valgrind}}, .environment = ordinary.environment};
      append(program.built.command, kMemcheckOptions);
      program.built.command.push_back(folder / "program");
      return program;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  fs::path await_sanitized(const std::shared_future<fs::path>& folder) {
    try {
      return folder.get();
    } catch (const Error& error) {
      warn("no_sanitizer",
           fmt::format("No case is checked for undefined behaviour. With sanitizers, {}",
                       error.what()));
      return {};
    }
  }

  BuildOptions options;
  Cache cache;
  RuntimeFiles runtime;
  Execute run_tool;
  CCompiler c_compiler;
  BuildQueue queue;
  std::mutex mutex;
  std::vector<Warning> warnings;
};

ProgramBuilder::ProgramBuilder(BuildOptions options)
    : state_(std::make_shared<State>(std::move(options))) {
  if (state_->cache.is_temporary()) {
    state_->warn("no_cache",
                 fmt::format("Everything is compiled anew, because {}. Set XDG_CACHE_HOME to a "
                             "folder that refute can use.",
                             state_->cache.obstacle()));
  }
}

PendingProgram ProgramBuilder::start(const ProgramRequest& request) const {
  const auto source =
      std::async(std::launch::deferred, [request] { return Source(request); }).share();
  const auto ordinary = state_->queue.start(
      Urgency::urgent, [=, state = state_] { return state->build_ordinary(source.get()); });
  const auto sanitize = [=, state = state_] { return state->build_sanitized(source.get()); };
  const auto sanitized = request.sanitized ? state_->queue.start(Urgency::can_wait, sanitize)
                                           : std::async(std::launch::deferred, sanitize).share();
  const auto traced = std::async(std::launch::deferred, [=, state = state_] {
                        return state->build_traced(source.get(), ordinary.get()->ordinary());
                      }).share();
  const auto runnable = [=, state = state_](Conditions conditions, Isolation isolation,
                                            Build build) -> std::optional<Runnable> {
    const Runnable& program = ordinary.get()->ordinary();
    if (build == Build::ordinary) return with_hash_seed(program, conditions.hash_seed);
    if (build == Build::memcheck) return state->build_memcheck(source.get(), program);
    if (build == Build::traced) return traced.get();
    const fs::path folder = state->await_sanitized(sanitized);
    if (folder.empty()) return std::nullopt;
    return sanitized_runnable(folder, program, isolation == Isolation::fresh, conditions.fill);
  };
  const auto open = [=, fast = state_->options.engine](Conditions conditions, Isolation isolation,
                                                       std::stop_token stop, Build build) {
    std::optional<Runnable> program = runnable(conditions, isolation, build);
    const EngineChoice engine = isolation == Isolation::fast ? fast : EngineChoice::spawn;
    return program ? ordinary.get()->open(std::move(*program), engine, std::move(stop)) : nullptr;
  };
  const auto program = [=](const auto& make_runner) {
    Program made{.name = request.file.path,
                 .limits = request.limits,
                 .make_runner = std::bind_front(make_runner, Conditions()),
                 .family = ordinary.get()->ordinary().family,
                 .make_runner_under = make_runner};
    if (source.get().language == nullptr) return made;
    made.language = source.get().language->tag;
    made.source = std::make_shared<const std::string>(source.get().text);
    made.literals = literals_in(*made.source);
    return made;
  };
  const auto whole = [=] {
    ordinary.get();
    if (request.sanitized) sanitized.wait();
    return program(open);
  };
  const auto open_ordinary = [=](Conditions conditions, Isolation isolation, std::stop_token stop,
                                 Build build) {
    return build == Build::ordinary ? open(conditions, isolation, std::move(stop), build) : nullptr;
  };
  return {std::async(std::launch::deferred, whole),
          std::async(std::launch::deferred, [=] { return program(open_ordinary); })};
}

double ProgramBuilder::busy_seconds() const { return state_->queue.busy_seconds(); }

std::vector<Warning> ProgramBuilder::take_warnings() {
  const std::scoped_lock lock(state_->mutex);
  return std::exchange(state_->warnings, {});
}

std::vector<PrecompiledHeader> ProgramBuilder::missed_headers() const {
  return state_->c_compiler.missed_headers();
}

const Cache& ProgramBuilder::cache() const { return state_->cache; }

}  // namespace refute
