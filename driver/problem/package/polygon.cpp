// A package of Polygon, the problem setters' site of Codeforces.
#include <algorithm>
#include <map>

#include "driver/compile/language.h"
#include "driver/compile/toolchain.h"
#include "driver/core/strings.h"
#include "driver/problem/package/layouts.h"
#include "driver/problem/package/listing.h"
#include "driver/problem/package/problem_xml.h"

namespace refute {
namespace {

constexpr std::size_t kMostPolygonTests = 10000;

struct Claim {
  bool should_pass = true;
  std::vector<Verdict> verdicts;
};

// What a solution's tag claims. "do-not-run" and "failed" claim nothing that refute can check.
const std::map<std::string_view, Claim> kTags = {
    {"main", {}},
    {"accepted", {}},
    {"time-limit-exceeded-or-accepted", {true, {Verdict::time_limit}}},
    {"rejected", {false}},
    {"wrong-answer", {false, {Verdict::wrong_answer}}},
    {"presentation-error", {false, {Verdict::wrong_answer}}},
    {"time-limit-exceeded", {false, {Verdict::time_limit}}},
    {"memory-limit-exceeded", {false, {Verdict::memory_limit}}},
    {"time-limit-exceeded-or-memory-limit-exceeded",
     {false, {Verdict::time_limit, Verdict::memory_limit}}},
};

// Types look like "cpp.g++17", "cpp.gcc14-64-msys2-g++23" and "python.pypy3".
std::string language_of_type(std::string_view type) {
  for (const char* standard : {"11", "14", "20", "23"}) {
    if (type.ends_with(std::string("g++") + standard)) return std::string("cpp") + standard;
  }
  if (type == "cpp.g++") return "cpp11";
  return contains(type, "pypy3") && find_on_path("pypy3") ? "pypy3" : "";
}

class PolygonReader {
 public:
  explicit PolygonReader(const fs::path& folder) : xml_(folder / "problem.xml") {}

  ProblemFiles read() && {
    const pugi::xml_node problem = xml_.problem();
    const pugi::xml_node names = problem.child("names");
    const pugi::xml_node english = names.find_child_by_attribute("name", "language", "english");
    files_.name = (english.empty() ? names.child("name") : english)
                      .attribute("value")
                      .as_string(problem.attribute("short-name").value());
    read_resources(problem.child("files"));
    read_judging(xml_.required(problem, "judging"));
    const pugi::xml_node assets = problem.child("assets");
    files_.checker = judge_at(assets.child("checker"));
    files_.interactor = judge_at(assets.child("interactor"));
    for (const pugi::xml_node validator : assets.child("validators").children("validator")) {
      if (const auto file = program_at(validator)) files_.validators.push_back({*file});
    }
    for (const pugi::xml_node solution : assets.child("solutions").children("solution"))
      read_solution(solution);
    return std::move(files_);
  }

 private:
  // Why refute cannot run the source; empty if it can.
  std::string obstacle_to(pugi::xml_node source) const {
    const fs::path path = xml_.path_in(source);
    const std::string_view type = source.attribute("type").value();
    if (!is_file(path)) return "the file is missing";
    if (type == "python.2" || type == "python.pypy2") return "refute does not run Python 2";
    return language_of_file(path.native()) == nullptr ? "its language is not known" : "";
  }

  std::optional<SourceFile> program_at(pugi::xml_node program) {
    const pugi::xml_node source = xml_.required(program, "source");
    const std::string obstacle = obstacle_to(source);
    if (obstacle.empty()) return SourceFile{xml_.path_in(source)};
    files_.warnings.push_back(unusable(xml_.path_in(source), obstacle));
    return std::nullopt;
  }

  // It must be usable: comparing the outputs instead could reject right answers.
  std::optional<HelperFile> judge_at(pugi::xml_node program) {
    if (program.empty()) return std::nullopt;
    if (const auto file = program_at(program)) return HelperFile{*file};
    xml_.refuse(program, fmt::format("the package needs its {}, but {}", program.name(),
                                     files_.warnings.back().message));
  }

  void read_resources(pugi::xml_node files) {
    for (const pugi::xml_node file : files.child("resources").children("file")) {
      const fs::path path = xml_.path_in(file);
      const std::string folder = path.parent_path();
      if (path.extension() == ".h" && std::ranges::count(files_.include_folders, folder) == 0)
        files_.include_folders.push_back(folder);
      if (!file.child("assets").find_child_by_attribute("asset", "name", "solution").empty())
        files_.graders.push_back(path);
    }
    for (const pugi::xml_node program : files.child("executables").children("executable")) {
      const pugi::xml_node source = xml_.required(program, "source");
      executables_[xml_.path_in(source).stem()] = source;
    }
  }

  void read_judging(pugi::xml_node judging) {
    pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (testset.empty()) testset = xml_.required(judging, "testset");
    if (const auto limit = xml_.limit(testset.child("time-limit")))
      files_.time_limit_seconds = static_cast<double>(*limit) / 1000;
    if (const auto limit = xml_.limit(testset.child("memory-limit")))
      files_.memory_limit_megabytes = ((*limit - 1) >> 20) + 1;
    const std::string_view input = judging.attribute("input-file").value();
    if (!input.empty() && input != "stdin") {
      files_.warnings.push_back(
          {"opens_file",
           fmt::format("The solutions read {}, but refute gives the input on standard "
                       "input. Only those that use freopen in C or C++ will work.",
                       input)});
    }
    read_tests(testset);
  }

  void read_tests(pugi::xml_node testset) {
    std::vector<fs::path> missing;
    std::size_t number = 0;
    for (const pugi::xml_node test : testset.child("tests").children("test")) {
      if (++number > kMostPolygonTests) xml_.refuse(test, "there are over 10,000 tests");
      Sample sample = {xml_.numbered_path(xml_.required(testset, "input-path-pattern"), number)};
      if (const pugi::xml_node pattern = testset.child("answer-path-pattern"); !pattern.empty()) {
        const fs::path answer = xml_.numbered_path(pattern, number);
        if (is_file(answer)) sample.answer_path = answer;
      }
      const std::optional<GeneratorCall> call = call_of(test);
      if (call) files_.generator_calls.push_back(*call);
      if (is_file(sample.input_path)) {
        files_.samples.push_back(sample);
      } else if (call) {
        files_.generated_tests.push_back({sample, *call});
      } else {
        missing.emplace_back(sample.input_path);
      }
    }
    if (missing.empty()) return;
    files_.warnings.push_back(
        {"missing_tests",
         fmt::format("Tests that are missing and that refute cannot generate: {}, such as {}. The "
                     "full package for Linux has them.",
                     missing.size(), missing.front().string())});
  }

  // Nothing for a manual test, and for a generator that writes several tests into files.
  std::optional<GeneratorCall> call_of(pugi::xml_node test) const {
    std::string_view command = test.attribute("cmd").value();
    const std::string name(take_word(command));
    auto found = executables_.find(name);
    if (found == executables_.end()) found = executables_.find(fs::path(name).stem());
    if (found == executables_.end() || !test.attribute("from-file").empty() ||
        !obstacle_to(found->second).empty()) {
      return std::nullopt;
    }
    return GeneratorCall{{xml_.path_in(found->second)}, xml_.words(test, command)};
  }

  void read_solution(pugi::xml_node solution) {
    const std::string_view tag = solution.attribute("tag").value();
    if (tag == "do-not-run") return;
    std::optional<SourceFile> file = program_at(solution);
    if (!file) return;
    const auto found = kTags.find(tag);
    if (found == kTags.end()) {
      files_.warnings.push_back(unusable(
          file->path, fmt::format("its tag \"{}\" does not say whether it should pass", tag)));
      return;
    }
    file->language = language_of_type(solution.child("source").attribute("type").value());
    const Claim& claim = found->second;
    files_.submissions.push_back(
        {.file = *file, .should_pass = claim.should_pass, .claimed = claim.verdicts});
    if (tag == "main") files_.references.insert(files_.references.begin(), *file);
    if (tag == "accepted") files_.references.push_back(*file);
  }

  ProblemXml xml_;
  std::map<std::string, pugi::xml_node> executables_;  // their sources, by name
  ProblemFiles files_;
};

}  // namespace

ProblemFiles read_polygon(const fs::path& folder) { return PolygonReader(folder).read(); }

}  // namespace refute
