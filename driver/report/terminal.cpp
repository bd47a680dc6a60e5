#include "driver/report/terminal.h"

#include <algorithm>

#include "driver/report/excerpt.h"
#include "driver/report/layout.h"
#include "driver/report/phrases.h"
#include "driver/report/printable.h"
#include "driver/report/submissions_table.h"
#include "driver/report/terminal_case.h"
#include "driver/report/terminal_picture.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kReasonColumns = 120;

Block headline_block(const Headline& headline, Colour colour, const Style& style) {
  Block lines = wrapped(headline.verdict + headline.detail, style.width);
  if (!lines.empty() && lines.front().starts_with(headline.verdict)) {
    lines.front().replace(0, headline.verdict.size(), style.paint(colour, headline.verdict));
  }
  return lines;
}

Block tests_block(const std::vector<TestResult>& tests, const Style& style) {
  std::vector<std::vector<std::string>> rows;
  for (const TestResult& test : tests) {
    const Colour colour = test.verdict == Verdict::ok ? Colour::green
                          : is_failure(test.verdict)  ? Colour::red
                                                      : Colour::yellow;
    std::string_view reason = test.reason;
    rows.push_back({style.paint(colour, name_of(test.verdict)), printable_line(test.path),
                    style.paint(Colour::faint, in_seconds(test.seconds)),
                    shortened(take_line(reason), kReasonColumns)});
  }
  return tabulated(rows);
}

Block counterexample_block(const Counterexample& counterexample, const Style& style,
                           std::size_t input_lines) {
  Block lines = case_block(counterexample, style, input_lines);
  append_paragraph(lines, facts_block(failure_facts(counterexample), style));
  append_paragraph(lines, facts_block(input_facts(counterexample), style));
  return lines;
}

Colour colour_of(const Result& result) {
  if (result.exit_code() == kExitFound) return Colour::red;
  return result.exit_code() != kExitPassed || result.guess ? Colour::yellow : Colour::green;
}

// The report from its headline to its end.
Block verdict_block(const Result& result, const Style& style, std::size_t input_lines) {
  Block page;
  append_paragraph(page, headline_block(headline_of(result), colour_of(result), style));
  if (result.counterexample) {
    if (!result.submissions.empty()) {
      const Headline headline = failure_headline(*result.counterexample, result.seed);
      append_paragraph(page, headline_block(headline, Colour::red, style));
    }
    append_paragraph(page, counterexample_block(*result.counterexample, style, input_lines));
  }
  if (result.guess) {
    if (result.counterexample)
      append_paragraph(page, headline_block(guess_headline(*result.guess), Colour::yellow, style));
    append_paragraph(page, counterexample_block(*result.guess, style, input_lines));
  }
  append_paragraph(page, facts_block(run_facts(result), style));
  return page;
}

bool fits_screen(const Block& lines, const Style& style) {
  std::size_t rows = 1;  // The shell's prompt needs one.
  for (const std::string& line : lines) {
    rows += std::max<std::size_t>(1, (columns_of(line) + style.width - 1) / style.width);
  }
  return style.height == 0 || rows <= style.height;
}

// The verdict and both outputs once more, as many lines of them as fit.
Block reminder_block(const Result& result, const Style& style) {
  const Counterexample& shown = result.counterexample ? *result.counterexample : *result.guess;
  const Headline headline =
      result.counterexample ? failure_headline(shown, result.seed) : guess_headline(shown);
  for (std::size_t output_lines = kOutputLines;; --output_lines) {
    Block lines =
        headline_block(headline, result.counterexample ? Colour::red : Colour::yellow, style);
    append(lines, outputs_block(shown.judgement, style, output_lines));
    if (output_lines == 1 || fits_screen(lines, style)) return lines;
  }
}

// Shows less of the input if that keeps the verdict on the screen, and otherwise repeats it.
Block verdict_in_view(const Result& result, const Style& style) {
  Block whole = verdict_block(result, style, kInputLines);
  if (fits_screen(whole, style) || (!result.counterexample && !result.guess)) return whole;
  for (const std::size_t input_lines : {24U, 18U, 14U, 10U, 8U, 6U}) {
    Block shorter = verdict_block(result, style, input_lines);
    if (fits_screen(shorter, style)) return shorter;
  }
  append_paragraph(whole, reminder_block(result, style));
  return whole;
}

// What the tests printed, except for the counterexample, which is shown anyway.
Block printed_block(const Result& result, const Style& style) {
  Block page;
  for (const TestResult& test : result.tests) {
    if (!test.output || (result.counterexample && result.counterexample->origin == test.path))
      continue;
    const std::string place = result.tests.size() > 1 ? " on " + printable_line(test.path) : "";
    append_paragraph(page, stream_block("output" + place, *test.output, style));
    if (!test.errors.empty()) append(page, stream_block("standard error", test.errors, style));
  }
  return page;
}

// The reports that have something to show, and then a line for each run.
Block runs_block(const std::vector<Result>& runs, const Style& style) {
  Block page;
  std::vector<std::vector<std::string>> rows;
  for (const Result& run : runs) {
    const std::string name = printable_line(run.solution);
    const Headline headline = summary_of(run);
    rows.push_back({name, style.paint(colour_of(run), headline.verdict) + headline.detail});
    const bool is_plain_pass = run.exit_code() == kExitPassed && !run.guess &&
                               run.warnings.empty() && printed_block(run, style).empty();
    if (is_plain_pass) continue;
    append_paragraph(page, {style.paint(Colour::cyan, "== " + name)});
    append(page, lines_of(terminal_report(run, {style.colour, style.width})));
    if (run.error) append(page, lines_of(terminal_error(*run.error, style)));
  }
  append_paragraph(page, tabulated(rows));
  return page;
}

}  // namespace

std::string terminal_report(const Result& result, const Style& style) {
  if (!result.runs.empty()) return text_of(runs_block(result.runs, style));
  Block page = printed_block(result, style);
  // If the only file fails, the headline names it, so no table is needed.
  if (!has_searched(result) && result.tests.size() > (result.counterexample ? 1 : 0)) {
    append_paragraph(page, tests_block(result.tests, style));
  }
  append_paragraph(page, submissions_block(result, style));
  append_paragraph(page, verdict_in_view(result, style));
  return text_of(page);
}

std::string terminal_error(const Error& error, const Style& style) {
  Block page =
      lines_of(style.paint(Colour::red, "error:") + " " + printable(trim_end(error.what())));
  if (error.input) append_paragraph(page, input_block(*error.input, "", style));
  return text_of(page);
}

std::string terminal_frames(const Picture& picture, const Style& style) {
  Block page = wrapped(printable(picture.legend), style.width);
  for (const Frame& frame : picture.frames) {
    append_paragraph(page, frame_block(picture, frame, style));
  }
  return text_of(page);
}

}  // namespace refute
