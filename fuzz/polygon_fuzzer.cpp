// Any bytes as a Polygon package's problem.xml: it is read, or refused with a message that names
// the file. Every path that it gives is inside the package.
#include "driver/core/files.h"
#include "driver/problem/package/package.h"
#include "fuzz/target.h"
#include "fuzz/temporary_folder.h"

namespace refute::fuzz {
namespace {

void read_or_refuse_polygon(const fs::path& package) {
  const auto expect_inside = [&](const fs::path& path) {
    require(path.lexically_normal().native().starts_with(package.native()), "it is in the package");
  };
  try {
    const ProblemFiles files = read_package(package);
    require(files.time_limit_seconds.value_or(1) > 0, "a time limit is positive");
    require(files.memory_limit_megabytes.value_or(1) > 0, "a memory limit is positive");
    for (const Sample& test : files.samples) expect_inside(test.input_path);
    for (const GeneratedTest& test : files.generated_tests) expect_inside(test.call.file.path);
    for (const Submission& submission : files.submissions) expect_inside(submission.file.path);
  } catch (const Error& error) {
    require(error.exit_code == kExitUsage, "a broken file gives exit 2");
    require(std::string_view(error.what()).starts_with((package / "problem.xml").native()),
            "the message names it");
  }
}

}  // namespace
}  // namespace refute::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const refute::fuzz::TemporaryFolder folder(
      {"files/gen.cpp", "files/check.cpp", "files/val.cpp", "solutions/main.cpp", "tests/01"});
  refute::write_file(folder.path / "problem.xml", refute::fuzz::as_text(data, size));
  refute::fuzz::read_or_refuse_polygon(folder.path);
  return 0;
}
