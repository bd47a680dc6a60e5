// Visits every sequence of choices once, in passes that allow more and more options at each choice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "gen/format/expression.h"

namespace refute::format {

// What a choice decides: a variable's number, or one letter of a word.
struct ChoiceSubject {
  VariableId variable = 0;
  bool is_letter = false;

  auto operator<=>(const ChoiceSubject&) const = default;
};

struct Options {
  ChoiceSubject subject;
  Wide count = 0;
  Wide allowed = 0;         // the first so many are tried in this pass
  Wide allowed_before = 0;  // and so many were in the pass before
};

// The caller makes its choices again from the start for each sequence. The same earlier choices
// must lead to the same Options.
class ChoiceTree {
 public:
  // The option to take, from 0. Nothing if this sequence leads nowhere.
  std::optional<Wide> choose(const Options& options) {
    if (depth_ == path_.size()) {
      // Below the deepest choice that the last pass cut short, it has left nothing to find.
      const bool must_be_new = !is_new_ && depth_ >= deepest_cut_before_;
      const Wide first = must_be_new ? options.allowed_before : 0;
      if (options.count > options.allowed) {
        cut_.insert(options.subject);
        deepest_cut_ = std::max(deepest_cut_, depth_);
      }
      const Wide end = std::min(options.count, options.allowed);
      if (first >= end) return std::nullopt;
      path_.push_back({first, end});
    }
    const Wide option = path_[depth_++].option;
    is_new_ |= option >= options.allowed_before;
    return option;
  }

  // Whether the choices so far were also made for the sequence before, and so passed its checks.
  bool is_replaying() const { return depth_ < replayed_; }
  // Whether no earlier pass has made the choices so far.
  bool is_new() const { return is_new_; }
  // The choices that had more options than this pass allowed.
  const std::set<ChoiceSubject>& cut() const { return cut_; }

  // Moves on to the next sequence. False at the end of the pass.
  bool advance() {
    while (!path_.empty() && ++path_.back().option == path_.back().end) path_.pop_back();
    replayed_ = path_.size();
    depth_ = 0;
    is_new_ = is_first_pass_;
    return !path_.empty();
  }

  void start_next_pass() {
    deepest_cut_before_ = std::exchange(deepest_cut_, 0);
    cut_.clear();
    is_first_pass_ = is_new_ = false;
  }

 private:
  struct Choice {
    Wide option;
    Wide end;
  };

  std::vector<Choice> path_;
  std::size_t depth_ = 0;
  std::size_t replayed_ = 0;
  bool is_first_pass_ = true;
  bool is_new_ = true;
  std::set<ChoiceSubject> cut_;
  std::size_t deepest_cut_ = 0;
  std::size_t deepest_cut_before_ = 0;
};

}  // namespace refute::format
