#include "driver/problem/description.h"

#include <algorithm>

#include "driver/compile/language.h"
#include "driver/core/files.h"
#include "driver/core/nearest.h"
#include "driver/core/strings.h"
#include "driver/problem/graders.h"
#include "driver/problem/package/package.h"

namespace refute {
namespace {

// testcase.ac gives C, C++ and Rust this much at least, since they cannot start with less.
constexpr std::uint64_t kLeastAddressMegabytes = 64;

Error unknown_problem(const std::string& name) {
  std::vector<std::string> names;
  std::vector<std::string> listed;
  for (const BuiltIn& built_in : built_ins()) {
    append(names, {std::string(built_in.name), std::string(built_in.number)});
    listed.push_back(fmt::format("{} ({})", built_in.name, built_in.number));
  }
  return usage_error(
      fmt::format("'{}' is neither a folder nor a built-in problem.{} The built-in "
                  "problems are {}.",
                  name, did_you_mean(name, names), join(listed, " and ")));
}

std::vector<std::string> files_named_by(const ProblemFlags& flags) {
  std::vector<std::string> files = {flags.brute, flags.format, flags.validator, flags.checker,
                                    flags.interactor};
  append(files, flags.generators);
  append(files, flags.other_solutions);
  append(files, flags.companions);
  std::erase(files, "");
  return files;
}

RolesWanted all_roles(const ProblemFlags& flags, const std::string& solution, Needs needs) {
  return {
      .format = !flags.ignores_format,
      .solution = solution,
      .searches = needs.judging && needs.sources,
      .has_reference = !flags.brute.empty(),
      .has_checker = !flags.checker.empty() || !flags.interactor.empty(),
      .has_sources = !flags.generators.empty() || !flags.format.empty() || !flags.validator.empty(),
      .only_validator = flags.generators.empty() && flags.format.empty() ? flags.validator : ""};
}

RolesWanted roles_left_open(const ProblemFlags& flags, const std::string& solution, Needs needs) {
  RolesWanted wanted = all_roles(flags, solution, needs);
  wanted.reference = needs.judging && flags.brute.empty();
  wanted.generators = needs.sources && flags.generators.empty();
  wanted.format = wanted.format && flags.format.empty();
  wanted.validator = flags.validator.empty();
  wanted.checker = needs.judging && flags.checker.empty();
  wanted.interactor = needs.judging && flags.interactor.empty();
  wanted.taken = files_named_by(flags);
  return wanted;
}

// In an ICPC package, a helper named by a flag follows ICPC's conventions too.
Convention convention_of(const ProblemDescription& description) {
  const fs::path folder = description.flags.problem;
  return description.is_package && fs::exists(folder / "problem.yaml") ? Convention::icpc
                                                                       : Convention::testlib;
}

SourceFile as_judge_builds(const SourceFile& file, const ProblemFiles& files) {
  return files.add_included_files ? files.add_included_files(file) : file;
}

void apply_comparison_flags(const ProblemFlags& flags, Comparison& comparison) {
  if (comparison.mode == CompareMode::testcase_ac && (flags.tolerance || flags.ignore_case)) {
    comparison.mode = CompareMode::tokens;
  }
  if (flags.compare) comparison.mode = *flags.compare;
  if (flags.compare == CompareMode::exact) comparison.ignore_case = false;
  if (flags.ignore_case) comparison.ignore_case = true;
  if (flags.tolerance)
    comparison.absolute_tolerance = comparison.relative_tolerance = *flags.tolerance;
}

void apply_flags(const ProblemFlags& flags, Convention convention, ProblemFiles& files) {
  if (!flags.brute.empty()) files.references = {as_judge_builds({flags.brute}, files)};
  // A package may have references in several languages, and the flag may be a user's default.
  for (SourceFile& reference : files.references) {
    if (is_dialect_of_file(flags.reference_language, reference.path).value_or(false))
      reference.language = flags.reference_language;
  }
  if (!flags.generators.empty()) {
    files.generators.clear();
    files.single_generators.clear();
  }
  for (const std::string& generator : flags.generators) files.generators.push_back({generator});
  if (flags.ignores_format) files.format.reset();
  if (!flags.format.empty()) files.format = flags.format;
  if (!flags.validator.empty()) files.validators = {{{flags.validator}, convention}};
  if (!flags.checker.empty()) files.checker = {{flags.checker}, convention};
  if (!flags.interactor.empty()) files.interactor = {{flags.interactor}, convention};
  // A flag that says how to compare would be ignored if a checker that it did not name stayed.
  if (flags.checker.empty() && flags.replaces_checker) files.checker.reset();

  apply_comparison_flags(flags, files.comparison);
  for (auto& [path, setup] : files.test_setups) {
    if (setup.comparison) apply_comparison_flags(flags, *setup.comparison);
  }
  files.include_folders.insert(files.include_folders.begin(), flags.include_folders.begin(),
                               flags.include_folders.end());
  for (const std::string& file : files_named_by(flags)) {
    const std::optional<std::string> folder = find_testlib(file);
    if (folder && std::ranges::count(files.include_folders, *folder) == 0) {
      files.include_folders.push_back(*folder);
    }
  }
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

// One of a package's own programs keeps its language, and is its own reference only as a last
// resort.
SourceFile place_solution(const std::string& path, const std::string& language,
                          ProblemFiles& files) {
  SourceFile solution = as_judge_builds({path, language}, files);
  for (const Submission& submission : files.submissions) {
    if (is_same_file(submission.file.path, path)) {
      solution = submission.file;
      solution.path = path;
    } else if (is_same_file(submission.original_path, path)) {
      solution = submission.file;
    }
  }
  if (!language.empty()) solution.language = language;
  std::ranges::stable_partition(files.references, [&](const SourceFile& file) {
    return !is_same_file(file.path, solution.path);
  });
  if (!files.references.empty() && is_same_file(files.references.front().path, solution.path)) {
    files.warnings.push_back({"own_reference",
                              "The solution is its own reference, so only answer "
                              "files, crashes and limits can show a fault."});
  }
  return solution;
}

void add_companions(ProblemDescription& description) {
  ProblemFiles& files = description.files;
  const std::vector<std::string>& named = description.flags.companions;
  const std::vector<std::string>& graders = named.empty() ? files.graders : named;
  for (SourceFile& reference : files.references) add_graders(reference, graders);
  for (Submission& submission : files.submissions) add_graders(submission.file, graders);
  if (!description.solution) return;
  if (named.empty()) add_graders(*description.solution, graders);
  add_named_companions(*description.solution, named);
}

}  // namespace

ProblemDescription describe_problem(const ProblemFlags& flags, const std::string& solution,
                                    Needs needs) {
  ProblemDescription description = {flags, needs};
  if (!solution.empty() && !fs::exists(solution)) {
    throw Error(kExitUsage, Culprit::solution, "the solution " + solution + " does not exist");
  }
  description.built_in = find_built_in(flags.problem);
  if (flags.problem.empty()) {
    description.files =
        find_roles(solution.empty() ? "./-" : solution, roles_left_open(flags, solution, needs));
  } else if (description.built_in == nullptr) {
    if (!fs::is_directory(flags.problem)) throw unknown_problem(flags.problem);
    description.files = read_package(flags.problem, all_roles(flags, solution, needs));
    description.is_package = true;
  }
  apply_flags(flags, convention_of(description), description.files);
  if (!solution.empty()) {
    description.solution = place_solution(solution, flags.language, description.files);
  }
  add_companions(description);
  return description;
}

Limits limits_for(const ProblemDescription& description, const SourceFile& solution) {
  const ProblemFiles& files = description.files;
  Limits limits;
  limits.seconds = files.time_limit_seconds.value_or(limits.seconds);
  limits.megabytes = files.memory_limit_megabytes.value_or(limits.megabytes);
  const Language* language = language_of(solution);
  if (files.extra_time_by_language && language != nullptr) {
    limits = {limits.seconds * language->time_factor + language->time_bonus,
              limits.megabytes * language->memory_factor + language->memory_bonus};
  }
  const bool is_native =
      language != nullptr && (language->family == Family::c || language->tag == "rust2021");
  if (files.limits_address_space && is_native) {
    limits.megabytes = std::max(limits.megabytes, kLeastAddressMegabytes);
  }
  return {description.flags.time_limit.value_or(limits.seconds),
          description.flags.memory_limit.value_or(limits.megabytes)};
}

}  // namespace refute
