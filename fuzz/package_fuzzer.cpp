// Any bytes as a package's YAML file: it is read, or refused with a message that names the package.
#include "driver/core/files.h"
#include "driver/problem/package/package.h"
#include "fuzz/target.h"
#include "fuzz/temporary_folder.h"

namespace refute::fuzz {
namespace {

void read_or_refuse(const fs::path& package) {
  try {
    const ProblemFiles files = read_package(package);
    require(files.time_limit_seconds.value_or(1) > 0, "a time limit is positive");
    require(files.memory_limit_megabytes.value_or(1) > 0, "a memory limit is positive");
  } catch (const Error& error) {
    require(error.exit_code == kExitUsage, "a broken file gives exit 2");
    require(std::string_view(error.what()).starts_with(package.native()), "the message names it");
  }
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const refute::fuzz::TemporaryFolder folder(
      {"site/correct.cpp", "icpc/data/secret/1.in", "icpc/input_validators/v.py"});
  for (const char* file : {"site/metadata.yaml", "icpc/problem.yaml", "icpc/data/testdata.yaml"}) {
    refute::write_file(folder.path / file, refute::fuzz::as_text(data, size));
  }
  refute::fuzz::read_or_refuse(folder.path / "site");
  refute::fuzz::read_or_refuse(folder.path / "icpc");
  return 0;
}
