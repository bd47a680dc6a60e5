#include <sys/resource.h>

#include <algorithm>
#include <map>

#include "driver/cli/commands.h"
#include "driver/cli/help.h"
#include "driver/cli/options_table.h"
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
    {"gen", gen_command},
    {"validate", validate_command},
    {"solve", solve_command},
    {"infer", infer_command},
    {"slow", slow_command}};

// Each worker holds a few descriptors for each program.
void allow_many_descriptors() {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 1 << 15));
  setrlimit(RLIMIT_NOFILE, &files);
}

// If a report cannot be written, the user must still get the counterexample.
void write_report(const std::string& path, std::string (*render)(const Result&), Result& result) {
  if (path.empty()) return;
  try {
    write_report_file(path, render(result));
  } catch (const std::runtime_error& error) {
    result.warnings.push_back({"not_saved", error.what()});
    if (!result.error && !result.counterexample) result.error = usage_error(error.what());
  }
}

void show(const Result& result, bool json, bool has_report) {
  if (json && (has_report || result.error)) {
    print(json_report(result));
  } else if (has_report) {
    print(terminal_report(result, style_of(STDOUT_FILENO)));
  } else {
    for (const Warning& warning : result.warnings) {
      fmt::print(stderr, "warning: {}\n", printable(warning.message));
    }
  }
  if (result.error)
    std::fputs(terminal_error(*result.error, style_of(STDERR_FILENO)).c_str(), stderr);
}

int perform(const Arguments& arguments) {
  CommandContext command(arguments, stopped_by_signals());
  const bool has_report = kReportedCommands.contains(arguments.command);
  if (has_report) {
    check_report_path(arguments.junit);
    check_report_path(arguments.html);
  }
  if (has_report || arguments.command == "slow") leave_time_for_report();
  const bool names_solution = has_report && !arguments.operands.empty();
  Result result{.solution = names_solution ? arguments.operands.front() : "",
                .seed = arguments.search.seed};
  ExitCode own_code = kExitPassed;
  record_outcome(result, command.run(), [&] {
    if (has_report) {
      result = kReportedCommands.at(arguments.command)(command);
    } else {
      own_code = kPrintingCommands.at(arguments.command)(command);
    }
  });
  command.finish(result);
  if (has_report) {
    write_report(arguments.junit, junit_report, result);
    write_report(arguments.html, html_report, result);
  }
  show(result, arguments.json, has_report);
  if (has_report && !result.interrupted && !result.error) {
    Result ignored;
    record_outcome(ignored, command.run(), [&] { command.warm_cache(); });
  }
  return own_code != kExitPassed ? own_code : result.exit_code();
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    std::fputs(help_text("").c_str(), stderr);
    return kExitUsage;
  }
  std::vector<std::string> spelled_out = words;
  if (words.front() == "help") spelled_out.front() = "--help";
  std::ranges::replace(spelled_out, std::string("-h"), std::string("--help"));
  const Arguments arguments = parse_arguments(spelled_out);
  if (!arguments.help && !arguments.version) return perform(arguments);
  print(arguments.help ? help_text(arguments.command) : fmt::format("refute {}\n", version()));
  return kExitPassed;
}

}  // namespace
}  // namespace refute

int main(int count, char** arguments) {
  using namespace refute;
  handle_signals();
  allow_many_descriptors();
  const std::vector<std::string> words(arguments + 1, arguments + count);
  Result failed;
  int code = kExitPassed;
  record_outcome(failed, stopped_by_signals(), [&] { code = dispatch(words); });
  if (!failed.error) return code;
  const ExitCode failure = failed.exit_code();
  record_outcome(failed, stopped_by_signals(),
                 [&] { show(failed, std::ranges::count(words, "--json") > 0, false); });
  return failure;
}
