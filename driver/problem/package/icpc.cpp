#include <algorithm>
#include <cmath>

#include "driver/compile/language.h"
#include "driver/problem/package/icpc_groups.h"
#include "driver/problem/package/icpc_program.h"
#include "driver/problem/package/layouts.h"
#include "driver/problem/package/listing.h"
#include "driver/problem/package/settings.h"

namespace refute {
namespace {

constexpr double kDefaultMegabytes = 2048;

// A program with a lower number is faster to run many times.
int slowness_of(const SourceFile& file) {
  const Language* language = language_of_file(file.path);
  if (language == nullptr || language->family == Family::hosted) return 4;
  if (language->family == Family::c) return 0;
  if (language->family == Family::native) return 1;
  return language->family == Family::jvm ? 2 : 3;
}

class IcpcReader {
 public:
  explicit IcpcReader(const fs::path& folder) : folder_(folder), yaml_(folder / "problem.yaml") {
    for (const std::string& name : yaml_.keys("constants")) {
      const std::string key = "constants/" + name;
      const std::vector<std::string> variants = yaml_.keys(key);
      constants_["{{" + name + "}}"] = constants_["{{" + name + ".value}}"] =
          yaml_.text(variants.empty() ? key : key + "/value");
      for (const std::string& variant : variants) {
        constants_["{{" + name + "." + variant + "}}"] = yaml_.text(key + "/" + variant);
      }
    }
  }

  ProblemFiles read() && {
    for (const char* type : {"multi-pass", "submit-answer"}) {
      if (has_word("type", type))
        yaml_.refuse("type", std::string(type) + " cannot be judged by refute");
    }
    const std::vector<std::string> languages = yaml_.keys("name");
    files_.name = yaml_.text(languages.empty()      ? "name"
                             : yaml_.has("name/en") ? "name/en"
                                                    : "name/" + languages.front());
    read_limits();
    read_output_validator();
    read_tests(read_input_validators());
    read_submissions();
    read_extras();
    return std::move(files_);
  }

 private:
  bool has_word(const std::string& key, const std::string& word) const {
    return std::ranges::count(yaml_.words(key), word) > 0;
  }

  std::optional<SourceFile> program_at(const fs::path& path,
                                       const std::optional<fs::path>& include = {}) {
    const auto program = icpc_program(path, constants_, include);
    if (const auto* file = std::get_if<SourceFile>(&program)) return *file;
    files_.warnings.push_back(unusable(path, std::get<std::string>(program)));
    return std::nullopt;
  }

  void read_limits() {
    files_.memory_limit_megabytes =
        std::llround(std::ceil(yaml_.limit("limits/memory").value_or(kDefaultMegabytes)));
    files_.time_limit_seconds = yaml_.limit("limits/time_limit");
    // A legacy problem.yaml has no time limit; DOMjudge keeps it in a file of its own.
    const fs::path file = folder_ / ".timelimit";
    if (files_.time_limit_seconds || !is_file(file)) return;
    const std::string text = read_file(file);
    std::string_view rest = text;
    const double seconds = parse_number<double>(take_word(rest)).value_or(0);
    if (!std::isnormal(seconds) || seconds < 0) {
      throw problem_file_error(file.string() + ": expected a number of seconds");
    }
    files_.time_limit_seconds = seconds;
  }

  // The validator must be usable: comparing the outputs instead could reject right answers.
  void read_output_validator() {
    const bool is_interactive =
        has_word("type", "interactive") || has_word("validation", "interactive");
    std::vector<fs::path> paths = entries_of(folder_ / "output_validators");
    if (const auto inside = entries_of(folder_ / "output_validator"); !inside.empty()) {
      const bool is_wrapped = inside.size() == 1 && is_folder(inside.front());
      paths = {is_wrapped ? inside.front() : folder_ / "output_validator"};
    }
    std::optional<HelperFile>& judge = is_interactive ? files_.interactor : files_.checker;
    std::string why_unusable = "the package has none";
    for (const fs::path& path : paths) {
      if (judge) {
        files_.warnings.push_back(unusable(path, "only one output validator is run"));
      } else if (const auto file = program_at(path)) {
        judge = {*file, Convention::icpc};
      } else {
        why_unusable = files_.warnings.back().message;
      }
    }
    if (!judge && (is_interactive || has_word("validation", "custom") || !paths.empty())) {
      throw Error(
          kExitUsage, is_interactive ? Culprit::interactor : Culprit::checker,
          fmt::format("{} needs an output validator, but {}", folder_.string(), why_unusable));
    }
  }

  std::vector<std::string> read_input_validators() {
    std::vector<std::string> names;
    for (const char* place : {"input_validators", "input_format_validators"}) {
      for (const fs::path& path : entries_of(folder_ / place)) {
        if (const auto file = program_at(path)) {
          files_.validators.push_back({*file, Convention::icpc});
          names.push_back(path.filename());
        }
      }
    }
    return names;
  }

  // A run has one set of arguments. We take the last group's, which usually has the full limits.
  void read_tests(const std::vector<std::string>& validator_names) {
    const std::vector<IcpcTest> tests = icpc_tests(folder_, validator_names);
    const IcpcTest last = tests.empty() ? IcpcTest{} : tests.back();
    for (const IcpcTest& test : tests) {
      if (test.output_arguments == last.output_arguments) files_.samples.push_back(test.sample);
    }
    if (files_.samples.size() < tests.size()) {
      files_.warnings.push_back(
          {"unusable_file",
           fmt::format("{} of the tests are not used: their output validator's arguments differ "
                       "from those of {}",
                       tests.size() - files_.samples.size(), last.sample.input_path)});
    }
    for (std::size_t index = 0; index < last.input_arguments.size(); ++index) {
      files_.validators[index].arguments = last.input_arguments[index];
    }
    Arguments arguments = yaml_.words("validator_flags");
    arguments.insert(arguments.end(), last.output_arguments.begin(), last.output_arguments.end());
    if (auto& judge = files_.interactor ? files_.interactor : files_.checker) {
      judge->arguments = arguments;
    } else {
      read_comparison(arguments);
    }
  }

  void read_comparison(const Arguments& arguments) {
    Comparison& comparison = files_.comparison;
    comparison.ignore_case = true;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      const std::string& flag = arguments[index];
      const bool is_absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
      const bool is_relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
      if (flag == "case_sensitive") {
        comparison.ignore_case = false;
      } else if (flag == "space_change_sensitive") {
        comparison.mode = CompareMode::exact;
      } else if (is_absolute || is_relative) {
        const double tolerance =
            ++index < arguments.size() ? parse_number<double>(arguments[index]).value_or(-1) : -1;
        if (!std::isfinite(tolerance) || tolerance < 0)
          refuse_flag(flag, "needs a number after it");
        comparison.integers_are_reals = true;
        if (is_absolute) comparison.absolute_tolerance = tolerance;
        if (is_relative) comparison.relative_tolerance = tolerance;
      } else {
        refuse_flag(flag, "is not one that the default output validator takes");
      }
    }
  }

  [[noreturn]] void refuse_flag(const std::string& flag, std::string_view why) const {
    const std::string complaint = fmt::format("\"{}\" {}", flag, why);
    if (has_word("validator_flags", flag)) yaml_.refuse("validator_flags", complaint);
    throw problem_file_error(fmt::format("{}: the output validator's argument {}",
                                         (folder_ / "data").string(), complaint));
  }

  void read_submissions() {
    for (const fs::path& group : entries_of(folder_ / "submissions")) {
      if (!is_folder(group)) continue;
      const std::string claim = group.filename();
      // If a validator gives scores, a partly accepted submission may pass every test.
      const bool should_fail =
          claim == "wrong_answer" || claim == "time_limit_exceeded" || claim == "run_time_error" ||
          claim == "rejected" || claim == "brute_force" ||
          (claim == "partially_accepted" && !files_.checker && !files_.interactor);
      if (claim != "accepted" && !should_fail) {
        files_.warnings.push_back(
            unusable(group, "its name does not say whether its submissions should pass"));
        continue;
      }
      for (const fs::path& path : entries_of(group)) {
        const std::optional<SourceFile> file = program_at(path, folder_ / "include");
        if (file) files_.submissions.push_back({*file, !should_fail});
        if (file && !should_fail) files_.references.push_back(*file);
      }
    }
    std::ranges::sort(files_.references, {}, [](const SourceFile& file) {
      return std::pair(slowness_of(file), file.path);
    });
  }

  void read_extras() {
    if (!entries_of(folder_ / "generators").empty()) {
      files_.warnings.push_back(unusable(folder_ / "generators",
                                         "the format does not say how they are run; name one with "
                                         "--gen, and its arguments with --gen-args"));
    }
    for (const fs::path& path : entries_of(folder_ / "include")) {
      if (path.filename() == "c" || path.filename() == "cpp" || path.filename() == "default") {
        files_.include_folders.push_back(path);
      } else {
        files_.warnings.push_back(
            {"unusable_file", path.string() + " is given to the package's submissions only; copy "
                                              "its files beside a solution of your own"});
      }
    }
  }

  fs::path folder_;
  Settings yaml_;
  Constants constants_;
  ProblemFiles files_;
};

}  // namespace

ProblemFiles read_icpc(const fs::path& folder) { return IcpcReader(folder).read(); }

}  // namespace refute
