// Widens alphabets and sets of words.
#include <algorithm>
#include <cctype>
#include <utility>

#include "gen/infer/draft/inferred_format.h"
#include "gen/infer/probe/loosening.h"
#include "gen/infer/probe/prober.h"

namespace refute::inference {
namespace {

using format::Type;

constexpr std::size_t kMaxSetMembers = 200;
constexpr std::size_t kLongestVaried = 3;  // of the members of a set

// Inputs that have `letter` in this word: an example with one letter changed, and a new input.
Inputs inputs_with_letter(const Draft& draft, Prober& prober, const Domain& word, char letter) {
  const std::string_view cell = word.cells[letter % word.cells.size()];
  std::string text(cell);
  text[text.size() / 2] = letter;
  Inputs inputs;
  if (auto input = prober.edit(cell, text)) inputs.push_back(std::move(*input));
  Draft wider = draft;
  wider[word.key].letters.insert(letter);
  for (std::string& input : prober.make_small(wider, 1, &draft)) inputs.push_back(std::move(input));
  return inputs;
}

void widen_alphabet(Draft& draft, Prober& prober, Domain& word) {
  std::set<char> accepted;
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (word.letters.contains(letter) ||
        prober.ask_any(inputs_with_letter(draft, prober, word, letter)) == Answer::accepted)
      accepted.insert(letter);
  }
  // A validator that takes any letter says nothing, so only the kinds that were seen are kept.
  if (accepted.size() == '~' - '!' + 1) {
    std::erase_if(accepted, [&](char letter) { return !has_letter_like(word, letter); });
  }
  word.letters.insert(accepted.begin(), accepted.end());
}

bool is_member_accepted(const Draft& draft, Prober& prober, const Domain& set,
                        const std::string& member) {
  Inputs inputs;
  for (const std::string_view cell : {set.cells.front(), set.cells.back()}) {
    if (auto input = prober.edit(cell, member)) inputs.push_back(std::move(*input));
  }
  if (inputs.empty()) {
    Draft only = draft;
    only[set.key].members = {member};
    inputs = prober.make_small(only, 2);
  }
  return prober.ask_any(inputs) == Answer::accepted;
}

// Adds the words that differ from a member in one letter, such as the rest of a pack of cards.
void widen_set(Draft& draft, Prober& prober, Domain& set) {
  std::vector<std::string> members(set.members.begin(), set.members.end());
  std::set<std::string> tried = set.members;
  // A query may ask for any name of an earlier list.
  for (const Domain* other : draft.domains()) {
    if (other->type != Type::set) continue;
    for (const std::string& word : other->members) {
      if (tried.size() < kMaxSetMembers && tried.insert(word).second &&
          is_member_accepted(draft, prober, set, word))
        members.push_back(word);
    }
  }
  for (std::size_t i = 0; i < members.size() && members.size() < kMaxSetMembers; ++i) {
    const std::string member = members[i];
    for (std::size_t at = 0; at < member.size() && member.size() <= kLongestVaried; ++at) {
      std::set<char> letters;
      for (const std::string& other : members) {
        if (at < other.size()) letters.insert(other[at]);
      }
      for (char letter = '0'; letter <= 'z' && i == 0; ++letter) {
        if (std::isalnum(letter)) letters.insert(letter);
      }
      for (const char letter : letters) {
        std::string varied = member;
        varied[at] = letter;
        if (tried.insert(varied).second && is_member_accepted(draft, prober, set, varied))
          members.push_back(varied);
      }
    }
  }
  set.members.insert(members.begin(), members.end());
}

// Words such as `55-50+40` follow a rule that formats lack, and yet are no fixed set.
bool has_new_long_word(Draft draft, const Prober& prober, const Domain& domain) {
  if (domain.type == Type::integer || std::cmp_less_equal(domain.range.low, kLongestVaried))
    return false;
  draft[domain.key].type = Type::word;
  const std::optional<Format> free = draft.parse();
  draft[domain.key].type = Type::set;
  const std::optional<Format> listed = draft.parse();
  return free && listed && any_breaks_rule(prober.valid_inputs(), *listed, *free);
}

// The examples alone cannot tell a few fixed values from values that were drawn freely.
void choose_set_or(Type free_type, const Draft& draft, Prober& prober, Domain& domain) {
  const auto share_as = [&](Type type) {
    Draft changed = draft;
    changed[domain.key].type = type;
    return prober.valid_share(changed);
  };
  const double share = share_as(free_type);
  const bool is_set = share < 0.6 && !has_new_long_word(draft, prober, domain) &&
                      domain.members.size() <= kMaxSetMembers && share_as(Type::set) > share + 0.3;
  domain.type = is_set ? Type::set : free_type;
  domain.is_size = domain.type == Type::word;
}

Draft with_seen_words(Draft draft, const std::vector<std::string>& keys, const Prober& prober) {
  for (const std::string& key : keys) {
    draft[key].type = Type::set;
    draft[key].is_size = false;
  }
  // A set has no letters that a rule could be about.
  if (!draft.parse()) drop_unusable_rules(draft, prober.examples());
  return draft;
}

}  // namespace

// A program that knows only a few names refuses nearly every list with other words. No other rule
// can be found until that is known.
void keep_to_seen_words(Draft& draft, Prober& prober) {
  constexpr double kNearlyNone = 0.1;
  constexpr double kMost = 0.6;
  std::vector<std::string> words;
  for (const Domain* word : draft.domains()) {
    if (word->is_word_of_list() && word->limit.empty() && word->members.size() <= kMaxSetMembers &&
        word->same_as.empty())
      words.push_back(word->key);
  }
  const auto is_enough = [&](const std::vector<std::string>& listed) {
    return prober.valid_share(with_seen_words(draft, listed, prober)) >= kMost;
  };
  if (words.empty() || prober.valid_share(draft) >= kNearlyNone) return;
  const auto one = std::ranges::find_if(words, [&](const auto& word) { return is_enough({word}); });
  if (one != words.end()) {
    words = {*one};
  } else if (words.size() == 1 || !is_enough(words)) {
    return;
  }
  for (std::size_t i = words.size(); i-- > 0 && words.size() > 2;) {
    std::vector<std::string> fewer = words;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (is_enough(fewer)) words = std::move(fewer);
  }
  draft = with_seen_words(draft, words, prober);
}

void widen_words(Draft& draft, Prober& prober) {
  for (Domain* domain : draft.domains()) {
    if (!domain->same_as.empty()) continue;
    if (domain->type == Type::integer && !domain->members.empty())
      choose_set_or(Type::integer, draft, prober, *domain);
    if (domain->type != Type::word && domain->type != Type::set) continue;
    if (domain->limit.empty() && !domain->letters.empty() && domain->range.high > 1 &&
        !domain->letters.contains('"'))
      choose_set_or(Type::word, draft, prober, *domain);
    if (domain->type == Type::set) widen_set(draft, prober, *domain);
    if (domain->type == Type::word) widen_alphabet(draft, prober, *domain);
  }
}

}  // namespace refute::inference
