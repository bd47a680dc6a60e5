#include <algorithm>
#include <cmath>

#include "driver/compile/language.h"
#include "driver/core/strings.h"
#include "driver/problem/package/icpc_groups.h"
#include "driver/problem/package/icpc_limits.h"
#include "driver/problem/package/icpc_program.h"
#include "driver/problem/package/layouts.h"
#include "driver/problem/package/listing.h"
#include "driver/problem/package/settings.h"

namespace refute {
namespace {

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
  explicit IcpcReader(const fs::path& folder)
      : folder_(folder), yaml_(folder / "problem.yaml"), constants_(yaml_) {}

  ProblemFiles read() && {
    for (const char* type : {"multi-pass", "submit-answer"}) {
      if (has_word("type", type))
        yaml_.refuse("type", std::string(type) + " cannot be judged by refute");
    }
    const std::vector<std::string> languages = yaml_.keys("name");
    files_.name = yaml_.text(languages.empty()      ? "name"
                             : yaml_.has("name/en") ? "name/en"
                                                    : "name/" + languages.front());
    read_icpc_limits(folder_, yaml_, files_);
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
                                       const std::optional<fs::path>& include = {},
                                       const SubmissionRules& rules = {}) {
    const auto program = icpc_program(path, constants_, include, rules);
    if (const auto* file = std::get_if<SourceFile>(&program)) return *file;
    files_.warnings.push_back(unusable(path, std::get<std::string>(program)));
    return std::nullopt;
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

  // Generated inputs get the validators' arguments of the last test, whose group usually has the
  // full limits. They get the solution's arguments only if all tests agree on them.
  void read_tests(const std::vector<std::string>& validator_names) {
    const std::vector<IcpcTest> tests = icpc_tests(folder_, constants_, validator_names);
    const IcpcTest last = tests.empty() ? IcpcTest{} : tests.back();
    if (std::ranges::count(tests, last.solution_arguments, &IcpcTest::solution_arguments) ==
        std::ssize(tests)) {
      files_.solution_arguments = last.solution_arguments;
    }
    for (std::size_t index = 0; index < last.input_arguments.size(); ++index) {
      files_.validators[index].arguments = last.input_arguments[index];
      append(files_.validators[index].arguments, files_.solution_arguments);
    }
    if (auto& judge = files_.interactor ? files_.interactor : files_.checker) {
      judge->arguments = judge_arguments(last);
    } else {
      files_.comparison = comparison_from(judge_arguments(last));
    }
    files_.tests_are_verbatim = true;
    for (const IcpcTest& test : tests) {
      files_.samples.push_back(test.sample);
      read_setup(test, last);
    }
  }

  Arguments judge_arguments(const IcpcTest& test) const {
    Arguments arguments = yaml_.words("validator_flags");
    append(arguments, test.output_arguments);
    return arguments;
  }

  void read_setup(const IcpcTest& test, const IcpcTest& last) {
    const auto setup = [&]() -> TestSetup& { return files_.test_setups[test.sample.input_path]; };
    if (test.solution_arguments != files_.solution_arguments) {
      setup().arguments = test.solution_arguments;
    }
    const fs::path working_files = fs::path(test.sample.input_path).replace_extension(".files");
    if (is_folder(working_files)) setup().working_files = fs::absolute(working_files);
    if (test.output_arguments == last.output_arguments) return;
    if (files_.interactor || files_.checker) {
      setup().judge_arguments = judge_arguments(test);
    } else {
      setup().comparison = comparison_from(judge_arguments(test));
    }
  }

  Comparison comparison_from(const Arguments& arguments) const {
    Comparison comparison;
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
    return comparison;
  }

  [[noreturn]] void refuse_flag(const std::string& flag, std::string_view why) const {
    const std::string complaint = fmt::format("\"{}\" {}", flag, why);
    if (has_word("validator_flags", flag)) yaml_.refuse("validator_flags", complaint);
    throw problem_file_error(fmt::format("{}: the output validator's argument {}",
                                         (folder_ / "data").string(), complaint));
  }

  void read_submission(const fs::path& path, const SubmissionRules& rules) {
    const std::optional<SourceFile> file = program_at(path, folder_ / "include", rules);
    // In the legacy format, only the accepted submissions decide the time limit.
    const bool is_timed = rules.bounds_time_limit && (*rules.should_pass || !is_legacy_icpc(yaml_));
    if (file)
      files_.submissions.push_back({*file, *rules.should_pass, path, is_timed, rules.claimed});
    if (file && *rules.should_pass) files_.references.push_back(*file);
    if (!file && is_timed && files_.time_limit_rule) {
      files_.time_limit_rule->all_submissions_are_usable = false;
    }
  }

  void read_submissions() {
    const Settings settings(folder_ / "submissions/submissions.yaml");
    for (const fs::path& group : entries_of(folder_ / "submissions")) {
      const std::string claim = group.filename();
      for (const fs::path& path : entries_of(group)) {
        SubmissionRules rules = submission_rules(settings, claim, path.filename());
        // If a validator gives scores, a partly accepted submission may pass every test.
        if (claim == "partially_accepted" && !files_.checker && !files_.interactor) {
          rules.should_pass = rules.should_pass.value_or(false);
        }
        if (rules.should_pass) {
          read_submission(path, rules);
        } else {
          files_.warnings.push_back(
              unusable(path, "the package does not say whether it should pass"));
        }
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
    files_.add_included_files = [constants = constants_,
                                 include = folder_ / "include"](SourceFile file) {
      return with_included_files(std::move(file), constants, include);
    };
  }

  fs::path folder_;
  Settings yaml_;
  Constants constants_;
  ProblemFiles files_;
};

}  // namespace

ProblemFiles read_icpc(const fs::path& folder) { return IcpcReader(folder).read(); }

}  // namespace refute
