#include "driver/compile/c_compiler.h"

#include <future>
#include <iomanip>
#include <sstream>

#include "driver/compile/fill_frames.h"
#include "driver/compile/source_scan.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

constexpr std::string_view kNewestStandard = "-std=gnu++23";
constexpr std::string_view kIncludeOfWholeLibrary = "#include <bits/stdc++.h>\n";

// Without optimisation it compiles sooner, and it keeps the mistakes that an optimiser would
// remove. A right program may copy a bool or an enum that it never set, so those are not checked.
// A kernel with 32 bits of address randomization may load a position-independent program where an
// older ASan keeps its heap, and Docker does not let the launcher turn randomization off.
const Command kSanitizerFlags = {"-O0",
                                 "-g1",
                                 "-no-pie",
                                 "-fsanitize=address,undefined",
                                 "-fno-sanitize=vptr,bool,enum",
                                 "-fno-sanitize-recover=all",
                                 "-D_GLIBCXX_ASSERTIONS"};

// A C++ library that was built for an old glibc, as conda's is, refers to these weakly. A static
// link would then leave them out, and std::thread would fail.
constexpr std::string_view kLinkThreadFunctions =
    "-Wl,-upthread_create,-upthread_join,-upthread_detach,-upthread_once,-upthread_key_create,"
    "-upthread_key_delete,-upthread_getspecific,-upthread_setspecific,-upthread_mutex_lock,"
    "-upthread_mutex_unlock,-upthread_cond_wait,-upthread_cond_signal,-upthread_cond_broadcast,"
    "-upthread_cond_destroy,-upthread_rwlock_rdlock,-upthread_rwlock_wrlock,"
    "-upthread_rwlock_unlock,-usched_yield";

bool is_cpp(const Language& language) { return language.compile.front() == "g++"; }

bool is_clang(const fs::path& compiler) {
  return contains(compiler.filename().string() + fs::canonical(compiler).filename().string(),
                  "clang");
}

// At -O2, g++ leaves a random branch in the loop of std::mt19937, which is then most of a small
// generator's time. No judge builds a generator, so it may have other flags. They are kept apart
// from the compiler's command, so that all programs share the precompiled headers.
Command speed_flags(const Command& compiler, const CRequest& request) {
  if (request.role != Culprit::generator || is_clang(compiler.front())) return {};
  return {"-ftree-loop-if-convert"};
}

bool was_edited(const CRequest& request) {
  return !fs::is_regular_file(request.file.path) || read_file(request.file.path) != request.source;
}

Command sources_of(const SourceFile& file) {
  Command sources = {file.path};
  append(sources, file.companions);
  for (std::string& source : sources) {
    if (source.starts_with('-')) source.insert(0, "./");
  }
  return sources;
}

fs::path numbered(const fs::path& folder, std::size_t number, std::string_view extension) {
  return folder / fmt::format("{}.{}", number, extension);
}

}  // namespace

CCompiler::CCompiler(const Cache& cache, Execute execute, COptions options)
    : cache_(cache), execute_(std::move(execute)), options_(std::move(options)) {}

Command CCompiler::compiler_for(const CRequest& request) const {
  Command compiler = request.language->compile;
  const bool cpp = is_cpp(*request.language);
  if (const std::string& chosen = cpp ? options_.cxx : options_.cc; !chosen.empty()) {
    if (!find_on_path(chosen)) {
      throw usage_error(
          fmt::format("{} {}: there is no such program", cpp ? "--cxx" : "--cc", chosen));
    }
    compiler.front() = chosen;
  }
  compiler = with_tool_found(compiler, *request.language, request.role);
  const bool clang = is_clang(compiler.front());
  append(compiler, {"-pipe", clang ? "-ferror-limit=5" : "-fmax-errors=5"});
  // One list of flags serves to compile and to link. The cache, not clang, checks the headers.
  if (clang) append(compiler, {"-Qunused-arguments", "-Xclang", "-fno-pch-timestamp"});
  if (request.build == Build::sanitized) append(compiler, kSanitizerFlags);
  if (request.fills_frames()) compiler.emplace_back("-mno-red-zone");
  if (request.build == Build::traced || request.build == Build::memcheck) {
    append(compiler, {"-O0", "-g1"});
  }
  // Most of testlib goes unused, and optimising it all takes seconds.
  if (contains(request.source, "testlib.h") && request.file.companions.empty()) {
    compiler.emplace_back("-O1");
    if (!clang) compiler.emplace_back("-fwhole-program");
  }
  std::vector<std::string> folders = request.file.included_folders;
  append(folders, options_.include_folders);
  for (const std::string& folder : folders) {
    compiler.push_back("-I" + fs::absolute(folder).lexically_normal().string());
  }
  append(compiler, options_.user_flags);
  return compiler;
}

std::optional<fs::path> CCompiler::find_testlib(const CRequest& request) const {
  std::vector<std::string> folders = {fs::path(request.file.path).parent_path()};
  append(folders, options_.include_folders);
  for (const fs::path folder : folders) {
    if (fs::exists(folder / "testlib.h")) return folder / "testlib.h";
  }
  return std::nullopt;
}

// The text to precompile. testlib.h is copied into it, so that equal copies share one build.
std::string CCompiler::heavy_headers(const CRequest& request) const {
  std::string text;
  if (!is_cpp(*request.language)) return text;
  for (const std::string& header :
       leading_includes(request.prelude.empty() ? request.source : request.prelude)) {
    if (header == "<bits/stdc++.h>") text += kIncludeOfWholeLibrary;
    if (header != "\"testlib.h\"") continue;
    if (const std::optional<fs::path> testlib = find_testlib(request)) {
      text += std::string(without_bom(read_file(*testlib))) + "\n";
    }
  }
  return text;
}

Command CCompiler::precompiled_flags(const PrecompiledHeader& header) {
  if (header.text.empty()) return {};
  Command flags = header.flags(cache_);
  const std::scoped_lock lock(mutex_);
  if (flags.empty() && std::ranges::count(missed_, header) == 0) missed_.push_back(header);
  return flags;
}

std::vector<PrecompiledHeader> CCompiler::missed_headers() const {
  const std::scoped_lock lock(mutex_);
  return missed_;
}

// Some builds are made late in a run. If the file was edited by then, they use its first text.
Executed CCompiler::compile(const Command& compiler, const Command& header_flags,
                            const CRequest& request, const fs::path& folder) const {
  Command sources = sources_of(request.file);
  if (!was_edited(request)) {
    Executed compiled = compile_files(compiler, header_flags, request, sources, folder);
    if (!was_edited(request)) return compiled;
  }
  const fs::path path = request.file.path;
  std::ostringstream text;
  text << "#line 1 " << std::quoted(sources.front()) << '\n' << without_bom(request.source);
  sources.front() = folder / "first-text" / path.filename();
  write_file(sources.front(), text.str());
  Command beside_original = compiler;
  append(beside_original, {"-iquote", fs::absolute(path).parent_path()});
  return compile_files(beside_original, header_flags, request, sources, folder);
}

Executed CCompiler::compile_files(const Command& compiler, const Command& header_flags,
                                  const CRequest& request, const Command& sources,
                                  const fs::path& folder) const {
  Executed compiled;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Command command = compiler;
    append(command, speed_flags(compiler, request));
    if (i == 0) append(command, header_flags);
    if (i == 0 && !request.prelude.empty()) {
      write_file(folder / "prelude.h", request.prelude);
      append(command, {"-iquote", fs::absolute(request.file.path).parent_path(), "-include",
                       folder / "prelude.h"});
    }
    append(command, {"-MD", "-MF", numbered(folder, i, "d"), "-MT", "object", "-x",
                     is_cpp(*request.language) ? "c++" : "c", sources[i]});
    const bool traces = i == 0 && request.is_instrumented();
    if (traces || request.fills_frames()) {
      if (request.build == Build::traced)
        command.emplace_back("-fsanitize-coverage=trace-pc,trace-cmp");
      compiled = compile_edited(command, traces, request.fills_frames(), numbered(folder, i, "o"));
    } else {
      append(command, {"-c", "-o", numbered(folder, i, "o")});
      compiled = execute_(command);
    }
    if (!compiled.succeeded) break;
  }
  return compiled;
}

Executed CCompiler::compile_edited(const Command& command, bool traces, bool fills,
                                   const fs::path& object) const {
  Command to_assembly = command;
  append(to_assembly, {"-S", "-o", "-"});
  Executed compiled = execute_(to_assembly);
  if (!compiled.succeeded) return {false, "", compiled.errors};
  const fs::path assembly = fs::path(object).replace_extension(".s");
  if (traces) compiled.output = instrument(compiled.output);
  write_file(assembly, fills ? fill_frames(compiled.output) : compiled.output);
  compiled = execute_({command.front(), "-c", assembly, "-o", object});
  fs::remove(assembly);
  return compiled;
}

// gold is twice as fast, but it cannot link what some newer compilers and libraries give it.
Executed CCompiler::run_linker(const Command& command) const {
  if (find_on_path("ld.gold")) {
    Command with_gold = command;
    with_gold.insert(with_gold.begin() + 1, "-fuse-ld=gold");
    if (Executed linked = execute_(with_gold); linked.succeeded) return linked;
  }
  return execute_(command);
}

Executed CCompiler::link(const Command& compiler, const CRequest& request,
                         const fs::path& folder) const {
  Command linker = {compiler.front()};
  for (std::size_t i = 0; i <= request.file.companions.size(); ++i) {
    linker.push_back(numbered(folder, i, "o"));
  }
  linker.insert(linker.end(), compiler.begin() + 1, compiler.end());
  if (request.is_instrumented()) linker.emplace_back("-Wl,--undefined=refute_cmp4");
  if (request.build != Build::ordinary) linker.push_back(options_.trace_library);
  append(linker, {"-lm", "-pthread"});

  std::future<void> server;
  if (request.build != Build::sanitized && request.build != Build::memcheck) {
    server = std::async(std::launch::async, [&, command = linker]() mutable {
      append(command, options_.runtime_link_flags);
      command.emplace_back(kLinkThreadFunctions);
      append(command, {"-o", folder / "server"});
      if (!run_linker(command).succeeded) fs::remove(folder / "server");
    });
  }
  append(linker, {"-o", folder / "program"});
  Executed linked = run_linker(linker);
  if (server.valid()) server.get();
  return linked;
}

// Precompiling these costs about as much as parsing them twice. That pays for a solution, which is
// compiled again after each edit. Other programs use them if they are there.
Command CCompiler::common_header_flags(const Command& compiler, const CRequest& request) const {
  if (heavy_headers(request) != kIncludeOfWholeLibrary) return {};
  const PrecompiledHeader common = {compiler, common_headers()};
  try {
    if (request.role == Culprit::solution && !cache_.is_temporary()) common.make(cache_, execute_);
  } catch (const Error&) {
    return {};  // The build only takes longer.
  }
  return common.flags(cache_);
}

TrimmedLibrary CCompiler::trimmed_library(const Command& compiler, const CRequest& request,
                                          const fs::path& folder) const {
  if (!is_cpp(*request.language) || !request.prelude.empty() ||
      !opens_with_whole_library(request.source))
    return {};
  const TrimmedLibrary trimmed = trim_library(compiler, sources_of(request.file).front(),
                                              folder / "library", cache_, execute_);
  return was_edited(request) ? TrimmedLibrary() : trimmed;
}

// A failure is never shown, because the real header may make the difference.
bool CCompiler::try_to_build(const Command& compiler, Command trimming_flags,
                             const CRequest& request, const fs::path& folder) const {
  append(trimming_flags, common_header_flags(compiler, request));
  return compile(compiler, trimming_flags, request, folder).succeeded &&
         link(compiler, request, folder).succeeded;
}

void CCompiler::build_in(Command compiler, const CRequest& request, const fs::path& folder) {
  const PrecompiledHeader whole = {compiler, heavy_headers(request)};
  const TrimmedLibrary trimmed = trimmed_library(compiler, request, folder);
  const bool is_quickest = trimmed.is_small && whole.text == kIncludeOfWholeLibrary;
  if (!trimmed.flags.empty() && (is_quickest || precompiled_flags(whole).empty()) &&
      try_to_build(compiler, trimmed.flags, request, folder))
    return;
  Executed built = compile(compiler, precompiled_flags(whole), request, folder);
  if (!built.succeeded && request.language->tag == "cpp" && compiler.at(1) != kNewestStandard) {
    compiler.at(1) = kNewestStandard;
    return build_in(std::move(compiler), request, folder);
  }
  if (built.succeeded) built = link(compiler, request, folder);
  if (!built.succeeded) throw compile_error(request.role, request.file.path, built);
}

fs::path CCompiler::build(const CRequest& request) {
  const Command compiler = compiler_for(request);
  // Paths stay as the user wrote them, for the compiler's messages, so the folder is in the key.
  const std::string key =
      join({fingerprint(compiler), std::string(request.language->tag),
            join(sources_of(request.file), "\n"), fs::current_path(), request.source,
            request.prelude, request.is_instrumented() ? "instrumented" : "",
            join(speed_flags(compiler, request), " "), join(options_.runtime_link_flags, "\n")},
           "\n");
  return cache_.obtain(key, [&](const fs::path& folder) {
    build_in(compiler, request, folder);
    std::vector<std::string> files;
    for (std::size_t i = 0; i <= request.file.companions.size(); ++i) {
      append(files, prerequisites(read_file(numbered(folder, i, "d"))));
      fs::remove(numbered(folder, i, "o"));
    }
    return files;
  });
}

}  // namespace refute
