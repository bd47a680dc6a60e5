#include "gen/infer/draft/draft_builder.h"

namespace refute::inference {
namespace {

std::string indentation(std::size_t depth) {
  std::string spaces(2 * depth, ' ');
  return spaces;
}

}  // namespace

void DraftBuilder::add_lines_of_rules(const Clauses& rules, std::size_t depth) {
  draft_.pieces.push_back({indentation(depth), {}, rules, RulePlace::own_lines});
}

void DraftBuilder::add_domain(Domain domain) {
  if (!loops_.empty()) {
    domain.repeated_by = loops_.front();
    domain.counted_by = loops_.back();
  }
  draft_.pieces.push_back({.domain = std::move(domain)});
}

std::string DraftBuilder::add_amount(Range range) {
  const std::string key = std::to_string(draft_.pieces.size());
  add_domain({.range = range, .is_size = true, .key = key});
  return key;
}

void DraftBuilder::start_line(std::size_t depth) {
  add_text(indentation(depth));
  start_list();
}

void DraftBuilder::start_clause(const std::string& text) {
  add_text((std::exchange(is_list_empty_, false) ? "" : ", ") + text);
}

void DraftBuilder::comment_on_line(const std::string& heading, const std::string& subject) {
  comment_ += (comment_.empty() ? "  # " + heading + ": " : ", ") + subject;
}

void DraftBuilder::end_line() { add_text(std::exchange(comment_, "") + "\n"); }

void DraftBuilder::add_line(const std::string& text, std::size_t depth) {
  add_text(indentation(depth) + text + "\n");
}

}  // namespace refute::inference
