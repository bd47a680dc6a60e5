// Puts a draft together from left to right, and keeps track of its lines and open loops.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gen/infer/draft/draft.h"

namespace refute::inference {

class DraftBuilder {
 public:
  void add_text(std::string text) { draft_.pieces.push_back({std::move(text)}); }
  // They follow the latest text or domain.
  void add_rules(const Clauses& rules) { append(last_piece().rules, rules); }
  // The rules that are added next are about this place.
  void start_rules(RulePlace place) { draft_.pieces.push_back({.place = place}); }
  void add_lines_of_rules(const Clauses& rules, std::size_t depth);
  void add_domain(Domain domain);
  // A count that the input does not state. This gives its key.
  std::string add_amount(Range range);

  void start_line(std::size_t depth);
  // The first clause after this has no comma before it.
  void start_list() { is_list_empty_ = true; }
  void start_clause(const std::string& text);
  void comment_on_line(const std::string& heading, const std::string& subject);
  void end_line();
  void add_line(const std::string& text, std::size_t depth);

  // The key is that of its count, or empty if the count cannot vary.
  void enter_loop(std::string key) { loops_.push_back(std::move(key)); }
  void leave_loop() { loops_.pop_back(); }
  const std::vector<std::string>& loops() const { return loops_; }  // the outermost first

  Piece& last_piece() { return draft_.pieces.back(); }
  Draft& draft() { return draft_; }

 private:
  Draft draft_;
  std::vector<std::string> loops_;
  bool is_list_empty_ = true;
  std::string comment_;
};

}  // namespace refute::inference
