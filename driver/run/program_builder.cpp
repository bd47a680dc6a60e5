#include "driver/run/program_builder.h"

#include <algorithm>
#include <mutex>

#include "driver/compile/build.h"
#include "driver/compile/c_compiler.h"
#include "driver/compile/source_scan.h"
#include "driver/core/strings.h"
#include "driver/run/build_queue.h"
#include "driver/run/engines.h"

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

Runnable sanitized_runnable(const fs::path& folder, const Runnable& ordinary, bool names_lines,
                            std::uint8_t fill) {
  const std::string options =
      fmt::format("{}{:d}:malloc_fill_byte={}", kSanitizerOptions, names_lines, fill);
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
                    runtime.trace_library()}),
        queue(options.parallel_builds) {}

  void warn(const std::string& code, const std::string& message) {
    const std::scoped_lock lock(mutex);
    if (std::ranges::find(warnings, message, &Warning::message) == warnings.end()) {
      warnings.push_back({code, message});
    }
  }

  // A source may name files in code that the preprocessor drops; only the build can tell.
  void connect_files(const std::string& path, Runnable& program) {
    const std::string source = read_file(path);
    const auto in_use = [&](std::vector<std::string> names) {
      std::erase_if(names, [&](const std::string& name) {
        return name.starts_with('/') ||
               !contains(read_file(program.built.command.front()), name + '\0');
      });
      return names;
    };
    const auto connect = [&](std::string_view stream, const std::string& variable) {
      for (const std::string& name : in_use(reopened_names(source, stream))) {
        const bool possible = !contains(name, "/");
        if (possible) program.environment.push_back(variable + name);
        warn("reopens_stream",
             fmt::format("{} reopens {} on \"{}\", which {}. Unless the judge uses that file, put "
                         "the freopen inside #ifndef ONLINE_JUDGE.",
                         path, stream, name,
                         possible ? "refute connects for it" : "does not exist where it runs"));
      }
    };
    connect("stdin", "REFUTE_INPUT_NAME=");
    connect("stdout", "REFUTE_OUTPUT_NAME=");
    for (const std::string& name : in_use(ifstream_names(source))) {
      warn("opens_file",
           fmt::format("{} opens \"{}\", but the input comes on standard input.", path, name));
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
    connect_files(request.file.path, program);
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

  Runnable build_runnable(const ProgramRequest& request, const Language* language) {
    if (language == nullptr) return {.built = {{fs::absolute(request.file.path)}}};
    if (language->family == Family::c) {
      return build_c({request.file, language, request.role, request.prelude});
    }
    Runnable program{language->family,
                     build(request.file, *language, request.role, cache, run_tool)};
    if (language->family == Family::jvm && options.engine != EngineChoice::spawn) {
      program.java_harness_classes = build_java_harness();
    }
    return program;
  }

  // Empty if the program has no sanitizer build.
  fs::path build_sanitized(const ProgramRequest& request) {
    const Language* language = identify(request.file, request.role);
    if (!options.sanitizers || language == nullptr || language->family != Family::c) return {};
    return c_compiler.build(
        {request.file, language, request.role, request.prelude, Build::sanitized});
  }

  // Nothing if it cannot be had. The search then goes without that guidance.
  std::optional<Runnable> build_traced(const ProgramRequest& request, Runnable ordinary) {
    if (!kCanInstrument || ordinary.server.empty()) return std::nullopt;
    try {
      const fs::path folder = c_compiler.build({request.file, identify(request.file, request.role),
                                                request.role, request.prelude, Build::traced});
      ordinary.built.command = {folder / "program"};
      ordinary.server = folder / "server";
      return ordinary;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  // Nothing if valgrind is not installed. A report then goes without the line.
  std::optional<Runnable> build_memcheck(const ProgramRequest& request, const Runnable& ordinary) {
    const std::optional<std::string> valgrind = find_on_path("valgrind");
    if (!valgrind || !options.sanitizers || ordinary.family != Family::c) return std::nullopt;
    try {
      const fs::path folder = c_compiler.build({request.file, identify(request.file, request.role),
                                                request.role, request.prelude, Build::memcheck});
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

  std::unique_ptr<Runner> open(const Runnable& program, const std::string& name,
                               Isolation isolation, std::stop_token stop) {
    const EngineChoice engine = isolation == Isolation::fast ? options.engine : EngineChoice::spawn;
    return open_runner(
        program, engine, runtime, std::move(stop), [self = shared_from_this(), name] {
          self->warn("engine_fallback",
                     name + " stopped its server, so it runs under a slower engine.");
        });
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
                 "The cache folder ($XDG_CACHE_HOME or ~/.cache) is full or cannot be written, so "
                 "everything is compiled anew.");
  }
}

std::shared_future<Program> ProgramBuilder::prepare(const ProgramRequest& request) const {
  const auto ordinary = state_->queue.start([state = state_, request] {
    Runnable program = state->build_runnable(request, identify(request.file, request.role));
    if (!request.errors_name.empty()) {
      program.environment.push_back("REFUTE_ERRORS_NAME=" + request.errors_name);
    }
    return program;
  });
  const auto sanitize = [state = state_, request] { return state->build_sanitized(request); };
  const auto sanitized = request.sanitized ? state_->queue.start(sanitize)
                                           : std::async(std::launch::deferred, sanitize).share();
  const auto traced = std::async(std::launch::deferred, [=, state = state_] {
                        return state->build_traced(request, ordinary.get());
                      }).share();
  const auto open = [=, state = state_](Conditions conditions, Isolation isolation,
                                        std::stop_token stop, Build build) {
    const std::string& name = request.file.path;
    if (build == Build::ordinary) {
      return state->open(with_hash_seed(ordinary.get(), conditions.hash_seed), name, isolation,
                         stop);
    }
    if (build == Build::memcheck) {
      const std::optional<Runnable> checked = state->build_memcheck(request, ordinary.get());
      return checked ? state->open(*checked, name, isolation, stop) : nullptr;
    }
    if (build == Build::traced)
      return traced.get() ? state->open(*traced.get(), name, isolation, stop) : nullptr;
    const fs::path folder = state->await_sanitized(sanitized);
    if (folder.empty()) return std::unique_ptr<Runner>();
    return state->open(
        sanitized_runnable(folder, ordinary.get(), isolation == Isolation::fresh, conditions.fill),
        name, isolation, stop);
  };
  return std::async(std::launch::deferred, [=] {
    ordinary.get();
    if (request.sanitized) sanitized.wait();
    Program program{.name = request.file.path,
                    .limits = request.limits,
                    .make_runner = std::bind_front(open, Conditions()),
                    .has_hash_seed = ordinary.get().family == Family::python,
                    .make_runner_under = open};
    if (identify(request.file, request.role) == nullptr) return program;
    program.source = std::make_shared<const std::string>(read_file(request.file.path));
    program.literals = literals_in(*program.source);
    return program;
  });
}

std::vector<Warning> ProgramBuilder::take_warnings() {
  const std::scoped_lock lock(state_->mutex);
  return std::exchange(state_->warnings, {});
}

void ProgramBuilder::warm_cache(bool eager, const std::function<void()>& on_start) {
  if (state_->cache.is_temporary()) return;
  std::vector<std::shared_future<void>> builds;
  for (const MissedHeader& header : state_->c_compiler.missed_headers()) {
    if (!eager && !state_->cache.was_noted(header.key)) continue;
    if (builds.empty()) on_start();
    // A failure stays in the future, unread: the next run only goes without the header.
    builds.push_back(state_->queue.start(header.precompile));
  }
  state_->cache.prune();
}

}  // namespace refute
