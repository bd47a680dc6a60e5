#pragma once

#include "driver/compile/cache.h"
#include "driver/compile/toolchain.h"

namespace refute {

// The runtime, unpacked from refute into the cache.
class RuntimeFiles {
 public:
  explicit RuntimeFiles(const Cache& cache);

  std::string launcher() const { return folder_ / "launcher"; }
  std::string library() const { return folder_ / "runtime.so"; }
  std::string python_harness() const { return folder_ / "warm.py"; }
  std::string python_instrumenter() const { return folder_ / "refute_instrument.py"; }
  std::string java_harness() const { return folder_ / "Warm.java"; }
  std::string trace_library() const { return folder_ / "trace.a"; }
  Command link_flags() const;

 private:
  fs::path folder_;
};

}  // namespace refute
