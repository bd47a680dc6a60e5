#include <algorithm>
#include <array>

#include "gen/mutate/mutate.h"
#include "gen/mutate/special_values.h"

namespace refute {
namespace {

// Each mutation changes the token `id_` of the field `field_`, or the tokens around it.
class ValueMutator {
 public:
  ValueMutator(ChangedInput& input, const MutationContext& context, Random& random)
      : input_(input),
        context_(context),
        random_(random),
        field_(pick_field()),
        place_(pick_place()),
        id_(field_[place_]),
        token_(context.outline.tokens[id_]) {}

  void mutate() {
    using M = ValueMutator;
    static constexpr std::array kOfIntegers = {
        &M::draw_anew,     &M::draw_anew,      &M::step,        &M::step,
        &M::step,          &M::copy_other,     &M::copy_other,  &M::combine_others,
        &M::use_constant,  &M::use_constant,   &M::use_special, &M::meet_operands,
        &M::meet_operands, &M::meet_operands,  &M::swap,        &M::fill_part,
        &M::reorder,       &M::copy_part,      &M::copy_field,  &M::scale,
        &M::paint,         &M::copy_from_donor};
    static constexpr std::array kOfLetters = {
        &M::other_letter, &M::other_letter, &M::other_letter, &M::copy_text,      &M::swap,
        &M::move,         &M::move,         &M::move,         &M::write_word,     &M::meet_operands,
        &M::fill_part,    &M::reorder,      &M::copy_part,    &M::copy_part,      &M::copy_field,
        &M::rename,       &M::paint,        &M::paint,        &M::copy_from_donor};
    static constexpr std::array kOfTexts = {&M::other_text, &M::similar_text, &M::similar_text,
                                            &M::swap,       &M::copy_text,    &M::copy_from_donor};
    const auto mutation = token_.kind == TokenKind::integer     ? random_.pick(kOfIntegers)
                          : token_.kind == TokenKind::character ? random_.pick(kOfLetters)
                                                                : random_.pick(kOfTexts);
    (this->*mutation)();
  }

 private:
  // Half of the time, a field with more tokens is more likely.
  std::span<const TokenId> pick_field() {
    const auto& one = random_.pick(context_.fields);
    const auto& other = random_.pick(context_.fields);
    return random_.below(one.size() + other.size()) < one.size() ? one : other;
  }

  // The few walls of an empty grid matter more than its many empty cells.
  std::size_t pick_place() {
    std::size_t place = random_.below(field_.size());
    if (random_.chance(0.5)) return place;
    const std::string_view usual = input_.text(field_[place]);
    for (int tries = 0; tries < 30 && input_.text(field_[place]) == usual; ++tries) {
      place = random_.below(field_.size());
    }
    return place;
  }

  Wide value() const { return input_.value(id_); }
  Wide off_by_one() { return random_.pick(std::array{0, 0, 0, 1, -1}); }
  Wide any_sign(Wide number) { return random_.chance(0.5) ? number : -number; }
  std::int64_t most() const { return std::max<std::int64_t>({token_.high, -(token_.low + 1), 1}); }

  // Any integer of the input, counts too. Neighbours, such as the l of an r, are more likely.
  Wide other_value() {
    const std::vector<Token>& tokens = context_.outline.tokens;
    for (int tries = 0; tries < 8; ++tries) {
      const bool is_near = random_.chance(0.3);
      const std::size_t other =
          is_near ? id_ + random_.between(-2, 2) : random_.below(tokens.size());
      if (other < tokens.size() && other != id_ && tokens[other].kind == TokenKind::integer) {
        return input_.value(static_cast<TokenId>(other));
      }
    }
    return value();
  }

  std::span<const TokenId> part() {
    if (random_.chance(0.3)) return field_;
    return field_.subspan(
        place_, any_magnitude(random_, std::ssize(field_) - static_cast<std::int64_t>(place_)));
  }

  // How many tokens of the field stand on a line: the width, if the field is a grid.
  std::int64_t width() const {
    const std::vector<Token>& tokens = context_.outline.tokens;
    TokenId end = field_.front();
    while (end < tokens.size() && tokens[end].kind != TokenKind::line_end) ++end;
    return std::ranges::lower_bound(field_, end) - field_.begin();
  }

  void swap_with(std::size_t place) {
    std::string own(input_.text(id_));
    input_.set_text(id_, std::string(input_.text(field_[place])));
    input_.set_text(field_[place], std::move(own));
  }

  void draw_anew() {
    const Spread spread = random_.pick(
        std::array{Spread::uniform, Spread::uniform, Spread::magnitudes, Spread::mixed});
    input_.set(id_, draw_value(random_, {spread}, token_.low, std::max(token_.low, token_.high)));
  }

  void step() {
    input_.set(id_, value() + any_sign(random_.chance(0.7) ? random_.between(1, 2)
                                                           : any_magnitude(random_, most())));
  }

  void copy_other() { input_.set(id_, other_value() + off_by_one()); }

  void combine_others() {
    const Wide a = other_value();
    const Wide b = other_value();
    const Wide c = other_value();
    Wide sum = 0;
    for (const TokenId id : random_.pick(context_.fields)) sum += id == id_ ? 0 : input_.value(id);
    const std::array<Wide, 10> results = {a + b, a + b + c, a - b,       a - b - c, a * b,
                                          a ^ b, 2 * a,     (a + b) / 2, -a,        sum};
    input_.set(id_, random_.pick(results) + off_by_one());
  }

  // As a value, as a multiple, and as the difference from another value.
  void use_constant() {
    if (context_.dictionary.numbers.empty()) return use_special();
    const Wide constant = random_.pick(context_.dictionary.numbers);
    const std::uint64_t way = random_.below(4);
    const Wide result = way == 0   ? constant
                        : way == 1 ? constant * any_magnitude(random_, 16)
                                   : other_value() + any_sign(constant);
    input_.set(id_, result + off_by_one());
  }

  void use_special() {
    const Wide special = special_value(random_, most());
    input_.set(id_, token_.low < 0 ? any_sign(special) : special);
  }

  // If one side of a comparison is in the input, it becomes the other side. Otherwise that side may
  // be a sum that holds this token, so the token moves by the difference.
  void meet_operands() {
    if (context_.operands.empty()) return copy_text();
    auto [from, to] = random_.pick(context_.operands);
    if (random_.chance(0.5)) std::swap(from, to);
    for (std::size_t i = 0; i < std::min<std::size_t>(field_.size(), 64); ++i) {
      const TokenId id = field_[(place_ + i) % field_.size()];
      if (input_.value(id) == from) return input_.set(id, to + off_by_one());
    }
    if (token_.kind == TokenKind::character) return other_letter();
    input_.set(id_,
               value() + (Wide{to} - from) / random_.pick(std::array{1, 1, 1, 2}) + off_by_one());
  }

  // Sums and orders stay as they are, but products may overflow.
  void scale() {
    Wide largest = 1;
    for (const std::int64_t number : input_.values(field_))
      largest = std::max({largest, Wide{number}, -Wide{number}});
    const Wide factor =
        any_magnitude(random_, static_cast<std::int64_t>(std::max<Wide>(most() / largest, 1)));
    const bool is_shift = random_.chance(0.3);
    const bool is_of_all = random_.chance(0.5);
    for (const std::vector<TokenId>& field : context_.fields) {
      const Token& first = context_.outline.tokens[field.front()];
      if (field.data() != field_.data() &&
          (!is_of_all || first.kind != TokenKind::integer || first.high < token_.high / 100))
        continue;
      for (const TokenId id : field)
        input_.set(
            id, is_shift ? input_.value(id) + (factor - 1) * largest : input_.value(id) * factor);
    }
  }

  void swap() { swap_with(random_.below(field_.size())); }

  // To a place that is near this one, or near another token with the same text.
  void move() {
    auto target = static_cast<std::int64_t>(place_);
    for (int tries = random_.chance(0.5) ? 40 : 0; tries > 0; --tries) {
      const std::size_t other = random_.below(field_.size());
      if (other == place_ || input_.text(field_[other]) != input_.text(id_)) continue;
      target = static_cast<std::int64_t>(other);
      break;
    }
    target += static_cast<std::int64_t>(any_sign(random_.chance(0.5) ? 1 : width()));
    if (target >= 0 && target < std::ssize(field_)) swap_with(static_cast<std::size_t>(target));
  }

  void copy_text() { input_.set_text(id_, std::string(input_.text(random_.pick(field_)))); }

  void fill_part() {
    const Wide filling = token_.kind == TokenKind::integer && random_.chance(0.4)
                             ? (random_.chance(0.6) ? token_.high : token_.low)
                             : value();
    for (const TokenId id : part()) input_.set(id, filling);
  }

  void reorder() {
    using enum ValuePattern;
    const std::span<const TokenId> ids = part();
    ValueList values = input_.values(ids);
    const ValuePattern pattern = random_.pick(
        std::array{none, ascending, descending, periodic, palindrome, zigzag, organ_pipe});
    arrange(random_, {.pattern = pattern, .variety = random_.between<std::uint64_t>(1, 4)}, false,
            values);
    if (pattern == none) std::ranges::reverse(values);
    input_.set(ids, values);
  }

  // A run of the field, or a rectangle of a grid, is written over another place.
  void copy_part() {
    const ValueList values = input_.values(field_);
    const auto columns = static_cast<std::size_t>(width());
    const auto wide = static_cast<std::size_t>(any_magnitude(random_, width()));
    const auto high =
        static_cast<std::size_t>(any_magnitude(random_, std::ssize(field_) / width()));
    const std::size_t target = random_.below(field_.size());
    for (std::size_t cell = 0; cell < wide * high; ++cell) {
      const std::size_t offset = cell / wide * columns + cell % wide;
      if (std::max(place_, target) + offset < field_.size())
        input_.set(field_[target + offset], values[place_ + offset]);
    }
  }

  // A rectangle of a grid, or only its border, gets one value. The rest may get another.
  void paint() {
    const std::int64_t columns = width();
    const auto span_in = [&](std::int64_t size) {
      const std::int64_t one = random_.between<std::int64_t>(0, size - 1);
      const std::int64_t other = random_.between<std::int64_t>(0, size - 1);
      return random_.chance(0.3) ? std::pair<std::int64_t, std::int64_t>(0, size - 1)
                                 : std::pair(std::min(one, other), std::max(one, other));
    };
    const auto [top, bottom] = span_in(std::ssize(field_) / columns);
    const auto [left, right] = span_in(columns);
    const Wide colour = value();
    const Wide background = input_.value(random_.pick(field_));
    const bool is_hollow = random_.chance(0.5);
    const bool clears = random_.chance(0.5);
    for (std::int64_t cell = 0; const TokenId id : field_) {
      const std::int64_t row = cell / columns;
      const std::int64_t column = cell++ % columns;
      const bool is_inside = top <= row && row <= bottom && left <= column && column <= right;
      const bool is_on_border = row == top || row == bottom || column == left || column == right;
      if (is_inside && (is_on_border || !is_hollow)) {
        input_.set(id, colour);
      } else if (clears) {
        input_.set(id, background);
      }
    }
  }

  // The field becomes a copy, a rotation or a shuffle of another field, or of its own start.
  void copy_field() {
    const std::vector<TokenId>& source = random_.pick(context_.fields);
    if (context_.outline.tokens[source.front()].kind != token_.kind) return copy_part();
    ValueList values = input_.values(source);
    if (random_.chance(0.4))
      std::ranges::rotate(
          values, values.begin() + static_cast<std::ptrdiff_t>(random_.below(values.size())));
    if (random_.chance(0.3)) random_.shuffle(values);
    const std::span<const TokenId> target =
        source.data() == field_.data() ? field_.subspan(place_) : field_;
    input_.set(target.first(std::min(target.size(), values.size())), values);
  }

  // A part of the field takes the values that another input has in the same field.
  void copy_from_donor() {
    if (context_.donor == nullptr) return swap();
    std::vector<const Token*> theirs;
    for (const Token& token : context_.donor->tokens) {
      if (token.field == token_.field && token.kind == token_.kind) theirs.push_back(&token);
    }
    const std::span<const TokenId> ids = part();
    const std::size_t from = random_.chance(0.5) || theirs.empty()
                                 ? static_cast<std::size_t>(ids.data() - field_.data())
                                 : random_.below(theirs.size());
    for (std::size_t i = 0; i < ids.size() && from + i < theirs.size(); ++i)
      input_.set_text(ids[i], theirs[from + i]->text);
  }

  char any_letter() {
    const std::string& alphabet = context_.outline.fields[token_.field].alphabet;
    return alphabet.empty() ? input_.text(random_.pick(field_)).front() : random_.pick(alphabet);
  }

  void other_letter() { input_.set(id_, any_letter()); }

  void rename() {
    const Wide from = value();
    const char to = any_letter();
    for (const TokenId id : field_) {
      if (input_.value(id) == from) input_.set(id, to);
    }
  }

  void write_word() {
    if (context_.dictionary.words.empty()) return other_letter();
    const std::string& word = random_.pick(context_.dictionary.words);
    for (std::size_t i = 0; i < word.size() && place_ + i < field_.size(); ++i)
      input_.set(field_[place_ + i], word[i]);
  }

  void other_text() {
    const auto known = context_.dictionary.texts.find(token_.field);
    if (known != context_.dictionary.texts.end()) input_.set_text(id_, random_.pick(known->second));
  }

  // One character changes, such as a card's suit or a real's digit.
  void similar_text() {
    std::string text(input_.text(id_));
    random_.chance(0.5) ? other_text() : copy_text();
    const std::string_view other = input_.text(id_);
    const std::size_t at = random_.below(text.size());
    text[at] = other[std::min(at, other.size() - 1)];
    input_.set_text(id_, std::move(text));
  }

  ChangedInput& input_;
  const MutationContext& context_;
  Random& random_;
  std::span<const TokenId> field_;
  std::size_t place_;
  TokenId id_;
  const Token& token_;
};

}  // namespace

void mutate_values(ChangedInput& input, const MutationContext& context, Random& random) {
  ValueMutator(input, context, random).mutate();
}

}  // namespace refute
