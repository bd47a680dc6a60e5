#include "driver/problem/testlib/recording.h"

#include "gen/text.h"

namespace refute::proxy {
namespace {

std::string complaint_in(const Outcome& outcome) {
  std::string_view errors = trim_end(outcome.errors);
  errors.remove_prefix(errors.rfind('\n') + 1);  // npos + 1 is 0
  constexpr std::string_view kVerdict = "FAIL ";
  if (errors.starts_with(kVerdict)) errors.remove_prefix(kVerdict.size());
  return errors.empty() ? "a rule for which the validator gives no message" : std::string(errors);
}

}  // namespace

Recording::Recording(const Outcome& outcome) {
  if (outcome.succeeded()) {
    end = End::accepted;
  } else if (outcome.ending == Ending::exited && outcome.code == kExitTooLong) {
    end = End::too_long;
    complaint = "every input that it reads is too long";
  } else {
    complaint = complaint_in(outcome);
  }
  for (std::string_view rest = outcome.output; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string_view tag = take_word(line);
    if (tag.size() != 1) continue;  // the validator's own output
    const auto kind = static_cast<ReadKind>(tag[0]);
    if (line.empty() && kind == ReadKind::space) text += ' ';
    if (line.empty() && kind == ReadKind::line_end) text += '\n';
    if (line.empty() && kind == ReadKind::unread && !text.empty()) {
      text.pop_back();
      if (!reads.empty() && reads.back().offset == text.size()) reads.pop_back();
    }
    const auto site = parse_number<Site>(take_word(line));
    const auto low = parse_number<std::int64_t>(take_word(line));
    const auto high = parse_number<std::int64_t>(take_word(line));
    if (!site || !low || !high || line.empty()) continue;
    line.remove_prefix(1);
    if (kind == ReadKind::name || kind == ReadKind::alphabet) {
      (kind == ReadKind::name ? names : alphabets)[*site] = line;
    } else {
      reads.push_back({kind, *site, *low, *high, text.size(), line.size()});
      text += line;
    }
  }
}

std::vector<Recording> record(Runner& validator, std::span<const std::string> inputs,
                              const Limits& limits) {
  std::vector<Job> jobs;
  for (const std::string& input : inputs) jobs.push_back({.input = input});
  if (jobs.empty()) return {};
  const std::vector<Outcome> outcomes = validator.run_all(jobs, limits);
  return {outcomes.begin(), outcomes.end()};
}

}  // namespace refute::proxy
