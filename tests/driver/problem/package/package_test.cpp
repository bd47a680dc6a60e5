#include "driver/problem/package/package.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>

#include "driver/core/files.h"

namespace refute {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Names = std::vector<std::string>;

// Each test works in a folder of its own, with relative paths.
class Package : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = fs::temp_directory_path() / "refute-package-XXXXXX";
    root_ = mkdtemp(name.data());
    fs::current_path(root_);
  }
  void TearDown() override {
    fs::current_path(previous_);
    fs::remove_all(root_);
  }

  static void touch(const fs::path& folder, const Names& names) {
    for (const std::string& name : names) write_file(folder / name, "");
  }

  const fs::path previous_ = fs::current_path();
  fs::path root_;
};

std::string shown(const SourceFile& file) {
  return file.path + (file.language.empty() ? "" : ":" + file.language);
}
std::string shown(const HelperFile& helper) { return shown(helper.file); }
std::string shown(const Sample& sample) {
  return sample.input_path + ">" + sample.answer_path.value_or("");
}
std::string shown(const Submission& entry) {
  return (entry.should_pass ? "+" : "-") + entry.file.path;
}
std::string shown(const Warning& warning) { return warning.message; }

template <class Item>
Names shown(const std::vector<Item>& items) {
  Names names;
  for (const Item& item : items) names.push_back(shown(item));
  return names;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.exit_code, kExitUsage);
    return error.what();
  }
  return "no error";
}

std::string refusal_of_package() {
  return refusal([] { read_package("p"); });
}

TEST_F(Package, FindsRolesBesideTheSolution) {
  touch("",
        {"sol.cpp", "brute.py", "brute.txt", "brute", "gen.py", "gen2.cpp", "gen10.cpp",
         "gen_tree.cpp", "generator.java", "general.cpp", "gen.py~", "validator.cpp", "checker.cpp",
         "a.fmt", "sample-1.in", "sample-1.out", "other.in", "test/1.in", "test/1.out"});
  const ProblemFiles files = find_roles("sol.cpp", {});
  EXPECT_EQ(shown(files.references), Names{"brute.py"});
  EXPECT_EQ(shown(files.generators),
            (Names{"gen.py", "gen2.cpp", "gen10.cpp", "gen_tree.cpp", "generator.java"}));
  EXPECT_EQ(shown(files.validators), Names{"validator.cpp"});
  EXPECT_EQ(shown(files.checker.value()), "checker.cpp");
  EXPECT_EQ(files.format, "a.fmt");
  EXPECT_EQ(shown(files.samples), (Names{"sample-1.in>sample-1.out", "test/1.in>test/1.out"}));
}

TEST_F(Package, TwoReferencesAreAnErrorUnlessOneHasAnotherRole) {
  touch("p", {"sol.cpp", "brute.cpp", "brute.py"});
  EXPECT_EQ(refusal([] { find_roles("p/sol.cpp", {}); }),
            "found two references, p/brute.cpp and p/brute.py; name the one to use with --brute");
  EXPECT_THAT(find_roles("p/sol.cpp", {.reference = false}).references, IsEmpty());
  EXPECT_EQ(shown(find_roles("p/brute.cpp", {}).references), Names{"p/brute.py"});
  EXPECT_EQ(shown(find_roles("p/sol.cpp", {.taken = {"./p/brute.py"}}).references),
            Names{"p/brute.cpp"});
}

TEST_F(Package, ListsSamplesInNaturalOrder) {
  touch("t", {"10.in", "2.in", "2.out", "3.in", "3.ans", "3.out", "more/1.in", "notes.txt",
              ".hidden.in"});
  fs::create_directory_symlink("..", "t/more/back");
  EXPECT_EQ(shown(samples_in("t")),
            (Names{"t/2.in>t/2.out", "t/3.in>t/3.ans", "t/10.in>", "t/more/1.in>"}));
  EXPECT_EQ(shown(samples_in("t/2.in")), Names{"t/2.in>t/2.out"});
  EXPECT_EQ(shown(samples_in("t/notes.txt")), Names{"t/notes.txt>"});
  EXPECT_THAT(refusal([] { samples_in("gone.in"); }), HasSubstr("gone.in: No such file"));
  fs::create_directory("empty");
  EXPECT_EQ(refusal([] { samples_in("empty"); }), "empty holds no *.in file");
}

TEST_F(Package, ReadsOjFolders) {
  touch("p/test", {"sample-1.in", "sample-1.out"});
  for (const char* folder : {"p", "p/test"}) {
    EXPECT_EQ(shown(read_package(folder).samples), Names{"p/test/sample-1.in>p/test/sample-1.out"});
  }
  fs::create_directory("empty");
  EXPECT_THAT(refusal([] { read_package("empty"); }), HasSubstr("empty holds no problem"));
}

TEST_F(Package, ReadsATestcaseAcFolder) {
  touch("", {"third_party/testlib/testlib.h"});
  touch("p", {"correct_9.cpp", "correct_10.py", "correct_x.hs", "rejected_a.c", "generator_a.cpp",
              "singlegen_1.py", "singlegen_1.py.out", "validator.cpp", "checker.cpp",
              "additional_1.in", "sample_1.in", "sample_1.out", "testcase_1.in.txt",
              "testcase_1.out.txt", "testcase_2.txt"});
  write_file("p/metadata.yaml",
             "\xef\xbb\xbftitle: \"치즈\"\r\ntimeLimitMs: 1500 \r\nmemoryLimitMb: 128\r\n\r\n"
             "isSpecialJudge: true\r\ncodes:\r\n  correct_10.py: pypy3");
  const ProblemFiles files = read_package("p");
  EXPECT_EQ(files.name, "치즈");
  EXPECT_EQ(shown(files.references), (Names{"p/correct_10.py:pypy3", "p/correct_9.cpp:cpp23"}));
  EXPECT_EQ(shown(files.submissions),
            (Names{"+p/correct_9.cpp", "+p/correct_10.py", "-p/rejected_a.c"}));
  EXPECT_EQ(shown(files.generators), Names{"p/generator_a.cpp:cpp23"});
  EXPECT_EQ(shown(files.single_generators), Names{"p/singlegen_1.py"});
  EXPECT_EQ(shown(files.validators), Names{"p/validator.cpp:cpp23"});
  EXPECT_EQ(shown(files.checker.value()), "p/checker.cpp:cpp23");
  EXPECT_EQ(shown(files.samples),
            (Names{"p/sample_1.in>p/sample_1.out", "p/additional_1.in>",
                   "p/testcase_1.in.txt>p/testcase_1.out.txt", "p/testcase_2.txt>"}));
  EXPECT_EQ(files.time_limit_seconds, 1.5);
  EXPECT_EQ(files.memory_limit_megabytes, 128);
  EXPECT_TRUE(files.extra_time_by_language);
  EXPECT_EQ(files.include_folders, Names{fs::canonical("third_party/testlib")});
  EXPECT_EQ(shown(files.warnings), Names{"p/correct_x.hs is not used: its language is not known"});
}

TEST_F(Package, ReadsTheRarerMetadata) {
  write_file(
      "p/metadata.yaml",
      "timeLimitMs: 0\noutputOnly: true\nisSpecialJudge: true\nexternalLink: https://koi.or.kr\n");
  const ProblemFiles files = read_package("p/");
  EXPECT_EQ(files.name, "p");
  EXPECT_EQ(files.time_limit_seconds, std::nullopt);
  EXPECT_TRUE(files.has_no_input);
  EXPECT_FALSE(files.extra_time_by_language);
  EXPECT_THAT(shown(files.warnings), ElementsAre(HasSubstr("no checker.cpp")));
}

TEST_F(Package, NamesABrokenFileWithTheReason) {
  std::string bomb = "a0: &a0 {x: 1}\n";
  for (int level = 1; level <= 3; ++level) {
    bomb += fmt::format("a{0}: &a{0}\n", level);
    for (int key = 0; key < 400; ++key) bomb += fmt::format("  k{}: *a{}\n", key, level - 1);
  }
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"name: [a\n", "p/problem.yaml:2:1: end of sequence flow not found"},
      {"just words\n", "p/problem.yaml:1:1: expected lines of"},
      {"limits:\n  memory: lots\n", "p/problem.yaml:2: limits/memory must be a positive number"},
      {"limits:\n  time_limit: -1\n", "limits/time_limit must be a positive number"},
      {"limits:\n  time_limit: [1]\n", "must be a single value"},
      {"validator_flags: float_tolerance\n",
       "p/problem.yaml:1: validator_flags \"float_tolerance\" needs a number"},
      {"validator_flags: fuzzy\n", "\"fuzzy\" is not one"},
      {"type: pass-fail multi-pass\n", "multi-pass cannot be judged"},
      {"validation: custom\n", "p needs an output validator, but the package has none"},
      {"a: " + std::string(100000, '['), "p/problem.yaml:"},
      {bomb, "over 100,000 values"}};
  for (const auto& [yaml, message] : cases) {
    write_file("p/problem.yaml", yaml);
    EXPECT_THAT(refusal_of_package(), HasSubstr(message));
  }
}

TEST_F(Package, ReadsALegacyIcpcPackage) {
  write_file("p/problem.yaml", "name: Sum\nvalidator_flags: float_absolute_tolerance 1e-6\n");
  write_file("p/.timelimit", "2.5\r\n");
  write_file("p/data/testdata.yaml", "input_validator_flags: max=5 strict\n");
  write_file("p/submissions/accepted/old.py", "#!/usr/bin/env python2\n");
  touch("p",
        {"data/secret/g/1.in", "data/secret/g/1.ans", "data/sample/1.in", "data/sample/1.ans",
         "data/invalid_input/1.in", "input_format_validators/v.py", "input_format_validators/v.ctd",
         "submissions/accepted/a.py", "submissions/accepted/b.java", "submissions/accepted/c.cc",
         "submissions/wrong_answer/w.cc", "submissions/other/o.cc"});
  const ProblemFiles files = read_package("p");
  EXPECT_EQ(files.name, "Sum");
  EXPECT_EQ(files.time_limit_seconds, 2.5);
  EXPECT_EQ(files.memory_limit_megabytes, 2048);
  EXPECT_TRUE(files.comparison.ignore_case);
  EXPECT_EQ(files.comparison.absolute_tolerance, 1e-6);
  EXPECT_EQ(files.comparison.relative_tolerance, 0);
  EXPECT_EQ(shown(files.samples), (Names{"p/data/sample/1.in>p/data/sample/1.ans",
                                         "p/data/secret/g/1.in>p/data/secret/g/1.ans"}));
  EXPECT_EQ(shown(files.references),
            (Names{"p/submissions/accepted/c.cc", "p/submissions/accepted/b.java",
                   "p/submissions/accepted/a.py"}));
  EXPECT_EQ(shown(files.submissions).back(), "-p/submissions/wrong_answer/w.cc");
  ASSERT_EQ(files.validators.size(), 1);
  EXPECT_EQ(files.validators[0].convention, Convention::icpc);
  EXPECT_EQ(files.validators[0].arguments, (Names{"max=5", "strict"}));
  EXPECT_THAT(shown(files.warnings), ElementsAre(HasSubstr("v.ctd is not used"),
                                                 HasSubstr("old.py is not used: it is Python 2"),
                                                 HasSubstr("other/o.cc is not used")));
}

TEST_F(Package, ReadsAnInteractivePackageWithFolderPrograms) {
  write_file("p/problem.yaml",
             "problem_format_version: 2025-09\ntype: [pass-fail, interactive]\n"
             "name: {sv: Gissa, en: Guess}\nlimits: {time_limit: 3, memory: 512}\n");
  write_file("p/data/secret/test_group.yaml",
             "output_validator_args: [a b, c]\ninput_validator_args: {second: [x]}\n");
  write_file("p/output_validator/judge.cpp", "int main() {}\n");
  touch("p", {"output_validator/a.cpp", "output_validator/a.h", "data/secret/1.in",
              "input_validators/first.py", "input_validators/second/__init__.py",
              "input_validators/second/__main__.py"});
  const ProblemFiles files = read_package("p");
  EXPECT_EQ(files.name, "Guess");
  EXPECT_EQ(files.time_limit_seconds, 3);
  EXPECT_EQ(files.memory_limit_megabytes, 512);
  EXPECT_FALSE(files.checker);
  EXPECT_EQ(shown(files.interactor.value()), "p/output_validator/judge.cpp");
  EXPECT_EQ(files.interactor->file.companions, Names{"p/output_validator/a.cpp"});
  EXPECT_EQ(files.interactor->arguments, (Names{"a b", "c"}));
  ASSERT_EQ(shown(files.validators),
            (Names{"p/input_validators/first.py", "p/input_validators/second/__main__.py"}));
  EXPECT_THAT(files.validators[0].arguments, IsEmpty());
  EXPECT_EQ(files.validators[1].arguments, Names{"x"});
}

TEST_F(Package, KeepsTheComparisonOfEachTest) {
  touch("p", {"problem.yaml", "data/secret/1.in", "data/secret/2.in"});
  write_file("p/data/secret/2.yaml",
             "output_validator_args: [case_sensitive, space_change_sensitive]\n");
  const ProblemFiles files = read_package("p");
  EXPECT_FALSE(files.comparison.ignore_case);
  EXPECT_EQ(files.comparison.mode, CompareMode::exact);
  ASSERT_EQ(files.test_setups.size(), 1);
  EXPECT_TRUE(files.test_setups.at("p/data/secret/1.in").comparison.value().ignore_case);
}

TEST_F(Package, FillsInConstantsOutsideThePackage) {
  const std::string source = "{{n}} {{m.value}} {{m.tex}} {{unknown}} {{{n}}}";
  write_file("p/problem.yaml", "constants: {n: 5, m: {value: 1000, tex: '1,000'}}\n");
  write_file("p/output_validators/v/v.py", source);
  EXPECT_EQ(read_file(read_package("p").checker.value().file.path), "5 1000 1,000 {{unknown}} {5}");
  EXPECT_EQ(read_file("p/output_validators/v/v.py"), source);
}

TEST_F(Package, GivesSubmissionsTheIncludedFilesOfTheirLanguage) {
  write_file("p/problem.yaml", "constants: {n: 5}\n");
  write_file("p/include/python3/lib.py", "n = {{n}}");
  touch("p", {"include/default/data.txt", "submissions/accepted/a.c", "submissions/accepted/b.py",
              "submissions/accepted/c.php"});
  const std::vector<SourceFile> references = read_package("p").references;
  ASSERT_EQ(references.size(), 2);
  EXPECT_TRUE(fs::exists(fs::path(references[0].path).replace_filename("data.txt")));
  EXPECT_TRUE(references[1].path.ends_with("/b.py"));
  EXPECT_EQ(read_file(fs::path(references[1].path).replace_filename("lib.py")), "n = 5");
}

TEST_F(Package, RefusesToCompareWhereAnOutputValidatorCannotRun) {
  touch("p", {"problem.yaml", "output_validator/v.hs"});
  EXPECT_THAT(refusal_of_package(),
              AllOf(HasSubstr("needs an output validator"), HasSubstr("language is not known")));
}

}  // namespace
}  // namespace refute
