#include "driver/report/terminal.h"

#include <algorithm>

#include "driver/report/excerpt.h"
#include "driver/report/layout.h"
#include "driver/report/phrases.h"
#include "driver/report/printable.h"
#include "driver/report/terminal_case.h"
#include "driver/report/terminal_facts.h"
#include "driver/report/terminal_picture.h"
#include "gen/text.h"

namespace refute {
namespace {

constexpr std::size_t kReasonColumns = 120;
constexpr Window kNoteWindow{.lines = 4, .columns = 400};

Block headline_block(const Headline& headline, Ink ink, const Style& style) {
  Block lines = wrapped(headline.verdict + headline.detail, style.width);
  if (!lines.empty() && lines.front().starts_with(headline.verdict)) {
    lines.front().replace(0, headline.verdict.size(), style.paint(ink, headline.verdict));
  }
  return lines;
}

Block tests_block(const std::vector<TestResult>& tests, const Style& style) {
  std::vector<std::vector<std::string>> rows;
  for (const TestResult& test : tests) {
    const Ink ink = test.verdict == Verdict::ok ? Ink::green
                    : is_failure(test.verdict)  ? Ink::red
                                                : Ink::yellow;
    std::string_view reason = test.reason;
    rows.push_back({style.paint(ink, name_of(test.verdict)), printable_line(test.path),
                    style.paint(Ink::faint, in_seconds(test.seconds)),
                    shortened(take_line(reason), kReasonColumns)});
  }
  return tabulated(rows);
}

Block submissions_block(const std::vector<SubmissionResult>& submissions, const Style& style) {
  std::vector<std::vector<std::string>> rows;
  for (const SubmissionResult& submission : submissions) {
    const Ink ink = submission.is_surprise() ? Ink::red
                    : submission.verdict     ? Ink::green
                                             : Ink::yellow;
    rows.push_back({style.paint(ink, fate_of(submission)), printable_line(submission.path)});
    for (const std::string& line : lines_of(ends_of(submission.note, kNoteWindow))) {
      rows.push_back({"", "  " + style.paint(Ink::faint, line)});
    }
  }
  return tabulated(rows);
}

Block counterexample_block(const Counterexample& counterexample, const Style& style) {
  Block lines = case_block(counterexample, style);
  append_paragraph(lines, facts_block(failure_facts(counterexample), style));
  append_paragraph(lines, facts_block(input_facts(counterexample), style));
  return lines;
}

Ink ink_of(const Result& result) {
  if (result.exit_code() == kExitFound) return Ink::red;
  return result.interrupted ? Ink::yellow : Ink::green;
}

}  // namespace

std::string terminal_report(const Result& result, const Style& style) {
  Block page;
  // A lone failing file is named by the headline.
  if (!has_searched(result) && result.tests.size() > (result.counterexample ? 1 : 0)) {
    page = tests_block(result.tests, style);
  }
  append_paragraph(page, submissions_block(result.submissions, style));
  append_paragraph(page, headline_block(headline_of(result), ink_of(result), style));
  if (result.counterexample) {
    if (!result.submissions.empty()) {
      const Headline headline = failure_headline(*result.counterexample, result.seed);
      append_paragraph(page, headline_block(headline, Ink::red, style));
    }
    append_paragraph(page, counterexample_block(*result.counterexample, style));
  }
  if (result.guess) {
    append_paragraph(page, headline_block(guess_headline(*result.guess), Ink::yellow, style));
    append_paragraph(page, counterexample_block(*result.guess, style));
  }
  append_paragraph(page, facts_block(run_facts(result), style));
  return text_of(page);
}

std::string terminal_error(const Error& error, const Style& style) {
  Block page = lines_of(style.paint(Ink::red, "error:") + " " + printable(trim_end(error.what())));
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
