#include "driver/problem/package/cph.h"

#include <nlohmann/json.hpp>

#include "driver/compile/cache.h"
#include "driver/problem/package/listing.h"

namespace refute {
namespace {

constexpr int kDeepestJson = 16;
constexpr std::size_t kMostCphTests = 1000;
constexpr std::size_t kMd5Digits = 32;

// CPH names the file NAME_HASH.prob, or .NAME_HASH.prob in older versions. The hash is of the
// solution's full path, so a folder that has moved has several files. The newest is in use.
std::optional<fs::path> cph_file_of(const fs::path& solution) {
  const std::string start = solution.filename().string() + "_";
  std::optional<fs::path> newest;
  std::error_code none;
  for (const auto& entry : fs::directory_iterator(solution.parent_path() / ".cph", none)) {
    std::string name = entry.path().stem();
    if (name.starts_with('.')) name.erase(0, 1);
    if (entry.path().extension() != ".prob" || !name.starts_with(start) ||
        name.size() != start.size() + kMd5Digits || !is_file(entry)) {
      continue;
    }
    if (!newest || entry.last_write_time() > fs::last_write_time(*newest)) newest = entry.path();
  }
  return newest;
}

}  // namespace

std::vector<CphTest> parse_cph(std::string_view text, const fs::path& file) {
  const auto refuse = [&](std::string_view why) {
    return problem_file_error(
        fmt::format("{} is not used: {}. Save the tests again in CPH, or delete the file.",
                    file.string(), why));
  };
  std::vector<CphTest> tests;
  try {
    const auto problem = nlohmann::json::parse(text, [&](int depth, auto, const auto&) {
      if (depth > kDeepestJson) throw refuse("it is nested too deeply");
      return true;
    });
    // An interactive problem's tests are dialogues, not inputs.
    if (problem.value("interactive", false)) return tests;
    if (problem.at("tests").size() > kMostCphTests) throw refuse("it has over 1,000 tests");
    for (const nlohmann::json& test : problem.at("tests")) {
      CphTest read = {test.at("input"), test.value("output", "")};
      if (trim_end(read.answer).empty()) read.answer.clear();
      if (!trim_end(read.input).empty() || !read.answer.empty()) tests.push_back(std::move(read));
    }
  } catch (const nlohmann::json::parse_error& error) {
    throw refuse(fmt::format("its JSON is broken at byte {}", error.byte));
  } catch (const nlohmann::json::exception&) {
    throw refuse("it has no list of tests, each with an input and an output");
  }
  return tests;
}

std::vector<Sample> cph_samples(const fs::path& solution) {
  const std::optional<fs::path> file = cph_file_of(solution);
  if (!file) return {};
  const std::string text = read_file(*file);
  const std::vector<CphTest> tests = parse_cph(text, *file);
  // Static, because a temporary cache is deleted together with its object.
  static const Cache cache;
  const fs::path folder = cache.obtain("cph\n" + text, [&](const fs::path& empty) {
    for (std::size_t number = 1; const CphTest& test : tests) {
      const std::string name = fmt::format("cph-test-{}", number++);
      write_file(empty / (name + ".in"), test.input);
      if (!test.answer.empty()) write_file(empty / (name + ".ans"), test.answer);
    }
    return std::vector<std::string>();
  });
  return samples_under(folder);
}

}  // namespace refute
