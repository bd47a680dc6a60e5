#include "driver/cli/command_context.h"

#include <thread>

#include "driver/cli/operands.h"
#include "driver/cli/options_table.h"
#include "driver/core/files.h"
#include "driver/core/strings.h"
#include "driver/problem/load.h"
#include "driver/problem/time_limit.h"

namespace refute {
namespace {

// After a run this long, a few more seconds are hardly noticed.
constexpr double kLongRunSeconds = 9;

std::string as_operand(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

}  // namespace

CommandContext::CommandContext(Arguments arguments, RunContext run)
    : arguments_(std::move(arguments)), run_(std::move(run)) {
  run_.progress = [this](std::string_view text) { progress_line_.show(text); };
  for (const std::string& flag : arguments_.unused_flags) {
    warnings_.push_back({"unused_flag", fmt::format("refute {} does not use {}, so it was ignored.",
                                                    arguments_.command, flag)});
  }
}

RunOptions CommandContext::options() const {
  return {arguments_.search,
          {arguments_.shrink_seconds, arguments_.search.seed, arguments_.out,
           std::bind_front(&CommandContext::replay_line, this)}};
}

const std::vector<std::string>& CommandContext::operands(std::size_t least,
                                                         std::size_t most) const {
  const std::vector<std::string>& given = arguments_.operands;
  if (given.size() >= least && given.size() <= most) return given;
  const CommandInfo& command =
      *std::ranges::find(command_table(), arguments_.command, &CommandInfo::name);
  throw usage_error(fmt::format(
      "{}. Usage: refute {} {}\nFor example: {}",
      given.size() < least ? "a file is missing" : "refute did not expect '" + given[most] + "'",
      command.name, command.operands, command.example));
}

BuildOptions CommandContext::build_options(const ProblemDescription& description) const {
  return {arguments_.engine,
          arguments_.problem.cxxflags,
          description.files.include_folders,
          std::thread::hardware_concurrency(),
          arguments_.search.sanitize != Sanitize::off,
          run_.stop,
          arguments_.cxx,
          arguments_.cc};
}

ProgramBuilder& CommandContext::builder(const ProblemDescription& description) {
  return builder_ ? *builder_ : builder_.emplace(build_options(description));
}

Compiled CommandContext::compile(const ProblemDescription& description) {
  progress_line_.show("compiling");
  std::vector<std::shared_future<Program>> solutions;
  for (const SourceFile& file : solutions_of(description, arguments_))
    solutions.push_back(prepare_solution(description, file, builder(description)));
  LoadedProblem loaded = load_problem(description, builder(description), run_.stop);
  warn(loaded.warnings);
  Compiled compiled = {std::move(loaded.problem)};
  for (const auto& solution : solutions) compiled.solutions.push_back(solution.get());
  if (!compiled.problem.judging.can_judge()) compared_ = split_operands(arguments_).solutions;
  if (description.solution || description.needs.judging) {
    if (const auto limit =
            infer_time_limit(description, compiled.problem, builder(description), run_.stop)) {
      inferred_time_limit_ = limit->seconds;
      for (Program& solution : compiled.solutions) solution.limits.seconds = limit->seconds;
      warn({limit->explanation});
    }
  }
  progress_line_.clear();
  return compiled;
}

std::shared_future<Program> CommandContext::prepare(ProblemDescription description,
                                                    const SourceFile& file) {
  if (inferred_time_limit_) description.files.time_limit_seconds = inferred_time_limit_;
  return prepare_solution(description, file, builder(description));
}

std::string CommandContext::replay_line(const std::string& solution,
                                        const std::string& input) const {
  // A wrapper script names itself, since `refute` may not be on the path.
  const char* wrapper = std::getenv("REFUTE_COMMAND");
  std::vector<std::string> words = {wrapper != nullptr ? wrapper : "refute", "test",
                                    as_operand(solution)};
  for (std::size_t i = 1; i < compared_.size(); ++i) words.push_back(as_operand(compared_[i]));
  words.push_back(as_operand(input));
  append(words, arguments_.replayed_words);
  for (std::string& word : words) word = shell_quoted(word);
  return join(words, " ");
}

void CommandContext::warn(const std::vector<Warning>& warnings) { append(warnings_, warnings); }

void CommandContext::finish(Result& result) {
  progress_line_.clear();
  const std::vector<Warning> of_builds =
      builder_ ? builder_->take_warnings() : std::vector<Warning>();
  const auto complete = [&](Result& run) {
    run.warnings.insert(run.warnings.begin(), warnings_.begin(), warnings_.end());
    append(run.warnings, of_builds);
    for (const std::string& file : arguments_.config_files) run.roles.push_back({"defaults", file});
    run.is_strict = arguments_.strict;
  };
  complete(result);
  std::ranges::for_each(result.runs, complete);
  warnings_.clear();
}

void CommandContext::warm_cache() {
  if (builder_) warm_cache(*builder_);
}

void CommandContext::warm_cache(ProgramBuilder& builder) {
  // A person sees the report at once, but a script waits for the exit. So a script waits for this
  // only after it has shown that it runs refute again and again.
  const bool eager =
      arguments_.watch || isatty(STDOUT_FILENO) != 0 || clock_.seconds() > kLongRunSeconds;
  builder.warm_cache(eager, [this] {
    progress_line_.show(
        "precompiling headers, once, so that later runs start sooner (Ctrl-C skips)");
  });
  progress_line_.clear();
}

void print(std::string_view text) {
  const bool written = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  if (written && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) return;  // The reader has seen enough.
  throw Error(kExitFault, Culprit::refute,
              "cannot write to standard output: " + last_system_error());
}

}  // namespace refute
