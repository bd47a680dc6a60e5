#include "driver/cli/invocation.h"

#include <map>

#include "driver/cli/commands.h"
#include "driver/cli/problem_folders.h"
#include "driver/cli/report_file.h"
#include "driver/cli/signals.h"
#include "driver/core/files.h"
#include "driver/report/html.h"
#include "driver/report/json.h"
#include "driver/report/junit.h"
#include "driver/report/printable.h"
#include "driver/report/terminal.h"

namespace refute {
namespace {

const std::map<std::string_view, Result (*)(CommandContext&)> kReportedCommands = {
    {"run", run_command}, {"shrink", shrink_command}, {"test", test_command}};

const std::map<std::string_view, ExitCode (*)(CommandContext&)> kPrintingCommands = {
    {"debug", debug_command}, {"gen", gen_command},     {"validate", validate_command},
    {"solve", solve_command}, {"infer", infer_command}, {"slow", slow_command}};

void show_error(const Result& result) {
  if (!result.error) return;
  std::fputs(terminal_error(*result.error, style_of(STDERR_FILENO)).c_str(), stderr);
}

}  // namespace

Invocation::Invocation(Arguments arguments, RunContext run)
    : command_(std::move(arguments), std::move(run)),
      has_report_(kReportedCommands.contains(command_.arguments().command)) {
  if (!has_report_) return;
  check_report_path(command_.arguments().junit);
  check_report_path(command_.arguments().html);
}

const Result& Invocation::perform() {
  const Arguments& arguments = command_.arguments();
  if (has_report_ || arguments.command == "slow") leave_time_for_report();
  if (has_report_ && !arguments.operands.empty()) result_.solution = arguments.operands.front();
  result_.seed = arguments.search.seed;
  record_outcome(result_, command_.run(), [&] {
    if (has_report_) {
      result_ = kReportedCommands.at(arguments.command)(command_);
    } else {
      own_code_ = kPrintingCommands.at(arguments.command)(command_);
    }
  });
  const bool has_folders = !result_.runs.empty() && names_folder(arguments);
  if (!has_folders) command_.finish(result_);  // Each folder's own invocation did that.
  return result_;
}

// If a report cannot be written, the user must still get the counterexample.
void Invocation::write_report(const std::string& path, std::string (*render)(const Result&)) {
  if (path.empty()) return;
  try {
    write_report_file(path, render(result_));
  } catch (const std::runtime_error& error) {
    result_.warnings.push_back({"not_saved", error.what()});
    if (!result_.error && !result_.counterexample) result_.error = usage_error(error.what());
  }
}

void Invocation::report() {
  const Arguments& arguments = command_.arguments();
  if (!has_report_) return show_problems(result_, arguments.json);
  write_report(arguments.junit, junit_report);
  write_report(arguments.html, html_report);
  print(arguments.json ? json_report(result_) : terminal_report(result_, style_of(STDOUT_FILENO)));
  if (arguments.json || result_.runs.empty()) show_error(result_);
}

void Invocation::warm_cache() {
  const bool is_run_often = has_report_ || command_.arguments().command == "debug";
  if (!is_run_often || result_.interrupted || result_.error) return;
  Result ignored;
  record_outcome(ignored, command_.run(), [&] { command_.warm_cache(); });
}

void show_problems(const Result& result, bool json) {
  if (json && result.error) {
    print(json_report(result));
  } else {
    for (const Warning& warning : result.warnings) {
      fmt::print(stderr, "warning: {}\n", printable(warning.message));
    }
  }
  show_error(result);
}

}  // namespace refute
