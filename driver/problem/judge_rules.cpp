#include "driver/problem/judge_rules.h"

#include <deque>
#include <map>

#include "driver/core/files.h"
#include "driver/judge/compare.h"

namespace refute {
namespace {

// A text that the changed job points to must be put in `texts`.
using JobChange = std::function<void(Job& job, std::deque<std::string>& texts)>;

class ChangingRunner : public Runner {
 public:
  ChangingRunner(std::unique_ptr<Runner> inner, JobChange change)
      : inner_(std::move(inner)), change_(std::move(change)) {}

  std::vector<Outcome> run(std::span<const Job> jobs, const Limits& limits) override {
    std::deque<std::string> texts;
    std::vector<Job> changed(jobs.begin(), jobs.end());
    for (Job& job : changed) change_(job, texts);
    return inner_->run(changed, limits);
  }

  const Engine& engine() const override { return inner_->engine(); }

 private:
  std::unique_ptr<Runner> inner_;
  JobChange change_;
};

Program with_jobs_changed(Program program, const JobChange& change) {
  const auto wrap = [&](auto& make_runner) {
    if (!make_runner) return;
    make_runner = [make_runner, change](const auto&... how) -> std::unique_ptr<Runner> {
      std::unique_ptr<Runner> runner = make_runner(how...);
      return runner ? std::make_unique<ChangingRunner>(std::move(runner), change) : nullptr;
    };
  };
  wrap(program.make_runner);
  wrap(program.make_runner_under);
  return program;
}

// The files of a testlib checker are the input, the output and the answer.
void trim_checked_outputs(Job& job, std::deque<std::string>& texts) {
  for (std::size_t i = 1; i < job.files.size(); ++i) {
    job.files[i] = texts.emplace_back(without_trailing_blanks(job.files[i]));
  }
}

void apply_setup(const TestSetup& setup, Judging& judging, Program& solution) {
  for (Program* program : {&solution, &judging.reference}) {
    *program = with_setup(*program, setup.arguments, setup.working_files);
  }
  if (setup.comparison) judging.comparison = *setup.comparison;
  std::optional<Helper>& judge = judging.interactor ? judging.interactor : judging.checker;
  if (judge && setup.judge_arguments) judge->arguments = *setup.judge_arguments;
}

// Two tests may be links to one file and still have different arguments, so only the folder is
// resolved.
fs::path place_of(const Sample& test) {
  const fs::path path = fs::absolute(test.input_path);
  std::error_code unreachable;
  return fs::canonical(path.parent_path(), unreachable) / path.filename();
}

}  // namespace

Program with_setup(Program program, const std::vector<std::string>& arguments,
                   const std::string& working_files) {
  if (arguments.empty() && working_files.empty()) return program;
  return with_jobs_changed(std::move(program), [=](Job& job, std::deque<std::string>&) {
    if (!arguments.empty()) job.arguments = arguments;
    if (!working_files.empty()) job.working_files = working_files;
  });
}

void apply_judge_rules(const ProblemDescription& description, Problem& problem) {
  const ProblemFiles& files = description.files;
  Judging& judging = problem.judging;
  judging.reference = with_setup(judging.reference, files.solution_arguments);
  if (judging.checker && files.comparison.mode == CompareMode::testcase_ac) {
    judging.checker->program = with_jobs_changed(judging.checker->program, trim_checked_outputs);
  }
  for (Sample& sample : problem.samples) {
    sample.is_verbatim = files.tests_are_verbatim;
    const auto setup = files.test_setups.find(sample.input_path);
    if (setup != files.test_setups.end())
      sample.adapt = std::bind_front(apply_setup, setup->second);
  }
}

void use_package_tests(const Problem& problem, std::vector<Sample>& named) {
  std::map<fs::path, const Sample*> own;
  for (const Sample& test : problem.samples) {
    if (test.is_verbatim && !test.generator) own[place_of(test)] = &test;
  }
  for (Sample& test : named) {
    const auto found = own.find(place_of(test));
    if (found != own.end()) test = *found->second;
  }
}

}  // namespace refute
