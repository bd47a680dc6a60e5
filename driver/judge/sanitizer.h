// Looks for undefined behaviour with a program's sanitizer build.
//
// The sanitizers do not see a read of memory that was never set. So the build fills such memory
// with a byte, and its output is judged. A wrong output alone proves nothing, because a build
// without optimisation may differ for other reasons. It counts only if the same build, with nothing
// changed but the byte, does something else.
#pragma once

#include <array>

#include "driver/judge/case_runner.h"

namespace refute {

// As an int they are about 17 million, -17 million, 1.2 billion and 0. The first is also `true`.
constexpr std::array<std::uint8_t, 4> kFills = {0x01, 0xfe, 0x47, 0x00};

struct SanitizedRun {
  std::optional<Finding> finding;
  bool finished = false;  // If not, the run has checked nothing.
  bool is_wrong = false;
  bool is_slow = false;
};

// Which fills to try. Where a finding is known, it may take any of them, however slow they are.
enum class Fills { while_quick, every };

// Each thread needs its own.
class Sanitizer {
 public:
  // `cases` judges the outputs, by the checker or by a case's answer.
  Sanitizer(const Program& program, CaseRunner& cases, std::stop_token stop)
      : program_(program), cases_(cases), stop_(std::move(stop)) {}

  bool is_available() { return runner(0) != nullptr; }

  // One run with kFills[fill], and more only if its output is wrong.
  SanitizedRun check(const Case& test, std::size_t fill);
  // The same with the fill that gave the last finding.
  SanitizedRun check_again(const Case& test) { return check(test, last_fill_); }
  // With each fill in turn, until one gives a finding.
  SanitizedRun check_all(const Case& test, Fills fills = Fills::while_quick);
  // Repeats the finding in a fresh process, and names the line. It may be about resources.
  std::optional<Finding> explain(const Case& test, Fills fills = Fills::while_quick);

  // The lines that the last check ran.
  const Trace& trace() const { return trace_; }

 private:
  Runner* runner(std::size_t fill);
  Outcome run(Runner& runner, const Case& test) const;
  bool is_wrong(const Case& test, const Outcome& outcome);
  bool fill_decides(const Case& test, std::size_t fill, const Outcome& outcome);
  bool passes_with_another_fill(const Case& test);

  const Program& program_;
  CaseRunner& cases_;
  std::stop_token stop_;
  std::array<std::optional<std::unique_ptr<Runner>>, kFills.size()> runners_;  // opened on demand
  std::size_t last_fill_ = 0;
  Trace trace_;
};

}  // namespace refute
