// Building C and C++.
#pragma once

#include <mutex>

#include "driver/compile/cache.h"
#include "driver/compile/instrument.h"
#include "driver/compile/precompiled_header.h"
#include "driver/compile/source_file.h"
#include "driver/compile/toolchain.h"
#include "driver/compile/trimmed_library.h"
#include "driver/core/runner.h"

namespace refute {

struct COptions {
  Command user_flags;
  std::vector<std::string> include_folders;
  Command runtime_link_flags;  // make a program into a snapshot server
  std::string trace_library;   // what an instrumented program calls
  std::string cxx;             // empty for g++
  std::string cc;              // empty for gcc
};

struct CRequest {
  SourceFile file;
  const Language* language = nullptr;
  Culprit role = Culprit::solution;
  std::string source;  // the text of the file when the run began
  std::string prelude;
  Build build = Build::ordinary;

  bool is_instrumented() const {
    return kCanInstrument && (build == Build::traced || build == Build::sanitized);
  }
  bool fills_frames() const { return kCanInstrument && build == Build::sanitized; }
};

class CCompiler {
 public:
  CCompiler(const Cache& cache, Execute execute, COptions options);

  // A folder with `program`, linked the ordinary way, and with `server` too unless the build is
  // sanitized or a static link fails. May be called from several threads.
  fs::path build(const CRequest& request);

  // Those that a build had to go without.
  std::vector<PrecompiledHeader> missed_headers() const;

 private:
  Command compiler_for(const CRequest& request) const;
  std::optional<fs::path> find_testlib(const CRequest& request) const;
  std::string heavy_headers(const CRequest& request) const;
  Command precompiled_flags(const PrecompiledHeader& header);
  Command common_header_flags(const Command& compiler, const CRequest& request) const;
  TrimmedLibrary trimmed_library(const Command& compiler, const CRequest& request,
                                 const fs::path& folder) const;
  bool try_to_build(const Command& compiler, Command trimming_flags, const CRequest& request,
                    const fs::path& folder) const;
  void build_in(Command compiler, const CRequest& request, const fs::path& folder);
  Executed compile(const Command& compiler, const Command& header_flags, const CRequest& request,
                   const fs::path& folder) const;
  Executed compile_files(const Command& compiler, const Command& header_flags,
                         const CRequest& request, const Command& sources,
                         const fs::path& folder) const;
  Executed compile_edited(const Command& command, bool traces, bool fills,
                          const fs::path& object) const;
  Executed run_linker(const Command& command) const;
  Executed link(const Command& compiler, const CRequest& request, const fs::path& folder) const;

  const Cache& cache_;
  Execute execute_;
  COptions options_;
  mutable std::mutex mutex_;
  std::vector<PrecompiledHeader> missed_;
};

}  // namespace refute
