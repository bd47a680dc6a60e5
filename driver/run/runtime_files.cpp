#include "driver/run/runtime_files.h"

#include "driver/core/hash.h"
#include "driver/run/machine_faults.h"

namespace refute {

namespace embedded {
extern const std::string_view launcher, runtime_shared, runtime_static, runtime_trace,
    wrapped_symbols, python_harness, python_scan, python_instrumenter, python_trace, java_harness;
}

RuntimeFiles::RuntimeFiles(const Cache& cache) {
  expect_room_to_run();
  const std::array<std::pair<const char*, std::string_view>, 9> files = {
      {{"launcher", embedded::launcher},
       {"runtime.so", embedded::runtime_shared},
       {"runtime.a", embedded::runtime_static},
       {"trace.a", embedded::runtime_trace},
       {"warm.py", embedded::python_harness},
       {"refute_scan.py", embedded::python_scan},
       {"refute_instrument.py", embedded::python_instrumenter},
       {"refute_trace.py", embedded::python_trace},
       {"Warm.java", embedded::java_harness}}};
  std::string key;
  for (const auto& file : files) key += hex_hash_of(file.second);
  folder_ = cache.obtain(key, [&](const fs::path& folder) {
    for (const auto& [name, bytes] : files) write_file(folder / name, bytes);
    fs::permissions(folder / "launcher", fs::perms::owner_exec, fs::perm_options::add);
    return std::vector<std::string>();
  });
}

Command RuntimeFiles::link_flags() const {
  // The page size keeps the data off the huge page that runtime/text.c puts the code on.
  Command flags = {"-static", "-Wl,-z,max-page-size=0x200000", "-Wl,--whole-archive",
                   folder_ / "runtime.a", "-Wl,--no-whole-archive"};
  for (std::string_view rest = embedded::wrapped_symbols; !rest.empty();) {
    flags.push_back(fmt::format("-Wl,--wrap={}", take_line(rest)));
  }
  return flags;
}

}  // namespace refute
