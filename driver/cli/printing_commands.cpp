#include "driver/cli/commands.h"
#include "driver/core/files.h"
#include "driver/core/on_exit.h"
#include "driver/core/set_aside.h"
#include "driver/core/strings.h"
#include "driver/judge/validation.h"
#include "driver/problem/package/package.h"
#include "driver/report/printable.h"
#include "driver/report/slow_report.h"
#include "driver/report/terminal.h"
#include "driver/usecases/answers.h"
#include "driver/usecases/find_slowest.h"
#include "driver/usecases/generate.h"
#include "driver/usecases/learn_format.h"

namespace refute {
namespace {

// What would be replaced goes to the folder `aside`.
void write_test(const fs::path& path, const std::string& input,
                const std::optional<std::string>& answer, fs::path& aside) {
  set_aside_other_test(path, input, aside);
  write_file(path, input);
  if (!answer) return;
  const fs::path answer_path = fs::path(path).replace_extension(".ans");
  if (fs::is_regular_file(answer_path) && read_file(answer_path) != *answer) {
    if (aside.empty()) aside = make_replaced_folder(path.parent_path());
    fs::rename(answer_path, aside / answer_path.filename());
  }
  write_file(answer_path, *answer);
}

}  // namespace

ExitCode gen_command(CommandContext& command) {
  const Arguments& arguments = command.arguments();
  const SearchOptions& options = arguments.search;
  const std::vector<std::string>& operands = command.operands(0, 1);
  if (options.cases && arguments.case_number) throw usage_error("give --case or --cases, not both");
  if (options.cases && !arguments.has_out) throw usage_error("--cases needs --out DIR to write to");
  if (arguments.has_out && !options.cases) {
    command.warn({{"unused_flag", "refute gen uses --out only with --cases, so it was ignored."}});
  }
  if (arguments.answers && !options.cases)
    throw usage_error("--answers needs --cases N and --out DIR");
  ProblemDescription description = describe_problem(
      arguments.problem, operands.empty() ? "" : operands.front(), {.judging = arguments.answers});
  description.solution.reset();  // It only says whose files to use.
  const Problem problem = command.compile(description).problem;
  InputSpec spec = problem.inputs;
  std::optional<Answers> answers;
  if (arguments.answers) answers.emplace(problem.judging, command.run().stop);
  expect_sources(spec);
  if (arguments.largest) spec = at_the_limits(std::move(spec));
  if (!arguments.has_seed) fmt::print(stderr, "seed {}\n", options.seed);
  if (arguments.case_number) {
    print(generate_case(spec, options.seed, *arguments.case_number, command.run().stop));
    return kExitPassed;
  }
  const std::size_t digits = std::to_string(options.cases.value_or(0)).size();
  std::uint64_t written = 0;
  fs::path aside;
  const OnExit tell_of_moves([&] {
    if (aside.empty()) return;
    command.warn({{"moved_aside", fmt::format("Tests with the same names were moved to {}, with "
                                              "their answers.",
                                              aside.string())}});
  });
  generate_cases(
      spec, options, command.run().stop, [&](std::uint64_t number, const std::string& input) {
        if (arguments.largest && spec.format && number == 1)
          command.warn(check_is_large(*spec.format, input));
        if (!options.cases) {
          print(input);
          return false;
        }
        const fs::path path = fs::path(arguments.out) / fmt::format("{:0{}}.in", number, digits);
        const std::optional<std::string> answer = answers ? answers->to(input) : std::nullopt;
        if (answers && !answer) return true;
        try {
          write_test(path, input, answer, aside);
        } catch (const std::system_error& error) {
          throw usage_error(error.what());
        }
        return ++written < *options.cases;
      });
  return kExitPassed;
}

ExitCode validate_command(CommandContext& command) {
  const std::vector<std::string>& operands = command.operands(1, SIZE_MAX);
  const Needs only_rules = {.judging = false, .sources = false};
  const InputSpec spec =
      command.compile(describe_problem(command.arguments().problem, "", only_rules)).problem.inputs;
  if (!spec.can_validate()) {
    throw usage_error("there are no rules to check. Give --problem, --format or --validator.");
  }
  Validation validation(spec, command.run().stop);
  ExitCode code = kExitPassed;
  for (const std::string& operand : operands) {
    for (const Sample& file : inputs_named(operand == "-" ? "/dev/stdin" : operand)) {
      std::string input = read_file(file.input_path);
      const std::optional<InputError> error = validation.normalize_file(input);
      print(printable(error ? describe(*error, file.input_path) : file.input_path + ": valid") +
            "\n");
      if (error) code = kExitFound;
    }
  }
  return code;
}

ExitCode solve_command(CommandContext& command) {
  const Arguments& arguments = command.arguments();
  const std::vector<std::string>& operands = command.operands(0, 1);
  const BuiltIn* built_in = arguments.problem.problem.empty()
                                ? nullptr
                                : describe_problem(arguments.problem, "", {}).built_in;
  if (built_in == nullptr) {
    throw usage_error(fmt::format("solve answers a built-in problem, as in --problem {}",
                                  built_ins().front().name));
  }
  const bool is_piped = operands.empty() || operands.front() == "-";
  const std::string input = read_file(is_piped ? "/dev/stdin" : operands.front());
  if (const std::optional<InputError> error = built_in->check(input)) {
    throw Error(kExitUsage, Culprit::input,
                describe(*error, is_piped ? "stdin" : operands.front()));
  }
  if (arguments.trace) {
    const bool as_pictures = arguments.trace_as_pictures.value_or(isatty(STDOUT_FILENO) != 0);
    print(as_pictures ? terminal_frames(built_in->draw(input), style_of(STDOUT_FILENO))
                      : built_in->trace(input));
  }
  print(arguments.naive || arguments.trace ? built_in->solve_naive(input) : built_in->solve(input));
  return kExitPassed;
}

ExitCode infer_command(CommandContext& command) {
  const Arguments& arguments = command.arguments();
  const bool names_generator = !arguments.problem.generators.empty();
  const bool generates = arguments.operands.empty() || names_generator;
  // The format in this folder may be the very file that the shell has just emptied for the output.
  ProblemFlags flags = arguments.problem;
  flags.format.clear();
  flags.ignores_format = true;
  const ProblemDescription description =
      describe_problem(flags, "", {.judging = false, .sources = generates});
  Problem problem = command.compile(description).problem;
  if (!generates) problem.inputs.sources.clear();
  if (!arguments.operands.empty() || names_generator) problem.samples.clear();
  for (const std::string& operand : arguments.operands)
    append(problem.samples, samples_in(operand));
  // The same generator gives the same format, unless a seed is asked for.
  const LearnedFormat format =
      learn_format(problem.inputs, problem.samples, arguments.has_seed ? arguments.search.seed : 1,
                   command.run().stop);
  print(format.text);
  command.warn(format.warnings);
  return kExitPassed;
}

ExitCode slow_command(CommandContext& command) {
  const ProblemDescription description = describe_problem(
      command.arguments().problem, command.operands(1, 1).front(), {.judging = false});
  if (description.files.interactor)
    throw usage_error("refute slow cannot run an interactive problem");
  const auto [problem, solutions] = command.compile(description);
  if (problem.samples.empty()) expect_sources(problem.inputs);
  SlowResult slow = find_slowest(problem, solutions.front(), command.options(), command.run());
  if (slow.run.error) throw Error(*slow.run.error);
  command.finish(slow.run);
  print(command.arguments().json ? slow_json_report(slow)
                                 : slow_terminal_report(slow, style_of(STDOUT_FILENO)));
  return slow.run.exit_code();
}

}  // namespace refute
