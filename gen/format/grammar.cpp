// The grammar of one line of a format, and the nesting of lines by their indentation.
// Nearly no word is reserved, so a value may be called `sum` or `end`, and a new keyword breaks no
// stored file.
#include <fmt/format.h>

#include <tao/pegtl.hpp>
#include <utility>

#include "gen/format/pasted_text.h"
#include "gen/format/syntax.h"
#include "gen/text.h"

namespace refute::format {
namespace {

namespace grammar {
namespace peg = tao::pegtl;
using peg::any, peg::at, peg::blank, peg::digit, peg::eof, peg::identifier, peg::identifier_other,
    peg::list, peg::must, peg::not_at, peg::not_one, peg::one, peg::opt, peg::plus, peg::range,
    peg::seq, peg::sor, peg::star, peg::string;

template <std::size_t Length>
struct Text {
  constexpr Text(const char (&text)[Length]) {
    for (std::size_t i = 0; i < Length; ++i) letters[i] = text[i];
  }
  char letters[Length];
};

template <Text Word, std::size_t... Places>
string<Word.letters[Places]...> letters_of(std::index_sequence<Places...>);
template <Text Word>
using Spelled = decltype(letters_of<Word>(std::make_index_sequence<sizeof Word.letters - 1>()));

// Rules that become a node of the tree. Only a Keep may fail after a Keep inside it has matched.
template <Part Kept, class... Rules>
struct Keep : seq<Rules...> {
  static constexpr Part kPart = Kept;
};
template <class Rule, Text What>
struct Described : seq<Rule> {
  static constexpr std::string_view kExpected = What.letters;
};
template <class Rule, Text What>
using Need = must<Described<Rule, What>>;

// clang-format off
struct Gap : star<blank> {};
template <Text Symbol> struct Mark : seq<Spelled<Symbol>, Gap> {};
template <Text Word> struct Key : seq<Spelled<Word>, not_at<identifier_other>, Gap> {};
template <class... Rules> struct Sign : Keep<Part::sign, Rules..., Gap> {};

struct Reserved : sor<Key<"in">, Key<"of">, Key<"until">, Key<"repeat">> {};
struct Name : Keep<Part::name, not_at<Reserved>, identifier, Gap> {};
struct Digits : plus<digit> {};
// 1,000 is one number, because 000 cannot be another. 5,100 is two, as the comma may end a clause.
template <class First> struct Group : seq<one<','>, First, digit, digit, not_at<digit>> {};
struct Thousands : seq<range<'1', '9'>, opt<digit>, opt<digit>, star<Group<range<'1', '9'>>>, Group<one<'0'>>, star<Group<digit>>> {};
struct Number : Keep<Part::number, sor<Thousands, Digits>, opt<one<'.'>, Digits>, opt<one<'e', 'E'>, Digits>, Gap> {};
struct Integer : Keep<Part::number, opt<one<'-'>>, Digits, Gap> {};
struct Quoted : Keep<Part::quoted, one<'"'>, star<not_one<'"'>>, Need<Mark<"\"">, "a closing `\"`">> {};
struct Fixed : sor<Quoted, Integer> {};

struct Expression;
struct NeedExpression : Need<Expression, "a number or an earlier name"> {};
struct Close : Need<Mark<")">, "`)`"> {};
struct Length : Keep<Part::length, Mark<"|">, Need<Expression, "the name of a word, or a number">, Need<Mark<"|">, "`|`">> {};
struct Call : Keep<Part::call, Name, Mark<"(">, list<NeedExpression, Mark<",">>, Close> {};
struct CountWords : seq<Key<"count">, opt<Key<"distinct">, at<identifier>>> {};
struct Summary : Keep<Part::summary, Mark<"(">, Keep<Part::name, sor<Key<"sum">, Key<"min">, Key<"max">, Key<"last">, CountWords>>,
                      sor<Name, Keep<Part::length, Mark<"|">, Name, Mark<"|">>, Quoted, Number>, Need<Mark<")">, "`)` after one name">> {};
struct ValueCount : Keep<Part::value_count, Mark<"(">, Key<"count">, Name, Key<"in">, Need<Name, "the name of the values to look through">, Close> {};
struct Subscript : Keep<Part::subscript, Name, plus<Keep<Part::expression, Mark<"[">, Expression, Mark<"]">>>> {};
struct Bracketed : Keep<Part::expression, Mark<"(">, NeedExpression, Close> {};
struct Operand : sor<Number, Length, Call, Subscript, Name, ValueCount, Summary, Bracketed> {};
template <class Rule> using NeedOperand = Need<Rule, "a number or an earlier name">;
struct Power : Keep<Part::expression, Operand, opt<Sign<one<'^'>>, NeedOperand<Operand>>> {};
struct Factor : sor<Keep<Part::negation, Mark<"-">, NeedOperand<Power>>, Power> {};
struct Product : Keep<Part::expression, Factor, star<Sign<one<'*', '/', '%'>>, NeedOperand<Factor>>> {};
struct Expression : Keep<Part::expression, Product, star<Sign<one<'+', '-'>>, NeedOperand<Product>>> {};
struct Relation : Sign<sor<seq<one<'<', '>', '='>, opt<one<'='>>>, string<'!', '='>>> {};
struct Amount : Keep<Part::amount, Expression, opt<Mark<"..">, NeedExpression>> {};

struct Base : seq<Key<"from">, Need<Keep<Part::base, one<'0', '1'>, Gap>, "0 or 1">> {};
struct BeforeOperand : at<not_at<Reserved>, sor<identifier_other, one<'|', '('>>> {};
struct Index : Keep<Part::index, Key<"index">, BeforeOperand, Expression, opt<Base>> {};
struct Letter : sor<seq<one<'\\'>, any>, not_one<']'>> {};
struct Alphabet : Keep<Part::alphabet, one<'['>, star<Letter>, Need<Mark<"]">, "a closing `]`">> {};
struct Word : Keep<Part::word, Alphabet, opt<Mark<"{">, Need<Amount, "a length, such as {n} or {1..100}">,
                                             Need<Mark<"}">, "`..` or `}`">>> {};
struct Set : Keep<Part::set, Mark<"{">, list<Need<Fixed, "an integer or a word in quotes">, Mark<",">>,
                  Need<Mark<"}">, "`,` or `}`">> {};
struct Decimals : seq<Key<"with">, Need<Integer, "the number of decimals or digits">,
                      Need<sor<Key<"decimals">, Key<"decimal">, Keep<Part::digits, sor<Key<"digits">, Key<"digit">>>>, "`decimals` or `digits`">> {};
struct Range : Keep<Part::range, Expression, Need<Mark<"..">, "`..` and an upper bound">,
                    Need<Expression, "an upper bound">, opt<Decimals>> {};
struct Value : Keep<Part::value, Name, Key<"in">,
                    Need<sor<Index, Word, Set, Range>, "a range such as 1..n, `index n`, letters such as [a-z] or a set such as {1, 2}">> {};

struct Joined : Keep<Part::joined, sor<Value, Quoted>, star<Mark<"&">, Need<sor<Value, Quoted>, "a value, or text in quotes">>> {};

struct Line;
struct Array : Keep<Part::array, Amount, Key<"of">,
                    Need<sor<Joined, seq<Mark<"(">, Need<Line, "a value">, Close>>, "an element, such as `a in 1..9`">> {};
struct Tree : Keep<Part::tree, Key<"tree">, BeforeOperand, Expression, opt<Base>> {};
struct Graph : Keep<Part::graph, Key<"graph">, BeforeOperand, Expression, Need<Key<"with">, "`with`, as in `graph n with m edges`">,
                    NeedExpression, Need<Key<"edges">, "`edges`">, opt<Base>> {};
struct PathEnd : Need<sor<Keep<Part::all, Key<"all">>, Expression>, "a vertex or `all`"> {};
struct Path : Keep<Part::path, Key<"path">, Key<"from">, PathEnd, Need<Key<"to">, "`to`, as in `path from 1 to n`">, PathEnd> {};
struct MaxDegree : Keep<Part::max_degree, Key<"max">, Key<"degree">, NeedExpression> {};
struct FirstLetters : Keep<Part::first_letters, Key<"first">, BeforeOperand, Expression, Need<Key<"letters">, "`letters`, as in `first k letters`">> {};
struct Limit : seq<Need<Relation, "a comparison, such as `<= 100`">, NeedExpression> {};
struct Sum : Keep<Part::sum, Key<"sum">, BeforeOperand, Expression, Limit> {};
struct Count : Keep<Part::count, Key<"count">, Fixed, Key<"in">, Need<Name, "a name">, Limit> {};
struct Condition : Keep<Part::condition, Expression, plus<Relation, sor<Quoted, NeedExpression>>> {};
struct Distinct : sor<Keep<Part::key, Key<"distinct">, Mark<"(">, list<NeedExpression, Mark<",">>, Close>,
                      Keep<Part::except, Key<"distinct">, Key<"except">, Need<Integer, "an integer">>,
                      Keep<Part::letters, Key<"distinct">, Key<"letters">>> {};
struct Clause : sor<Joined, Tree, Graph, Path, MaxDegree, FirstLetters, Sum, Count, Distinct, Array, Condition, Integer, Name> {};
struct Line : Keep<Part::line, Clause, star<Mark<",">, Need<Clause, "a value or a rule">>> {};

struct OneOf : seq<Key<"one">, Key<"of">> {};
struct Until : seq<Key<"until">, Need<sor<Keep<Part::until_end, Key<"end">>, Quoted>, "`end` or a last line in quotes">> {};
struct Body : seq<Need<Mark<":">, "`:`">, Keep<Part::block, opt<Line>>> {};
struct Cell : Keep<Part::cell, Fixed, Key<"at">, Need<Mark<"(">, "a row and a column, as in `at (1, 1)`">, NeedExpression,
                   Need<Mark<",">, "`,` and a column">, NeedExpression, Close> {};
struct FixedCells : sor<Keep<Part::diagonal, Key<"diagonal">, Fixed>, Keep<Part::border, Key<"border">, Fixed>, Cell> {};
struct Repeat : Keep<Part::repeat, Key<"repeat">, sor<Until, seq<Need<Amount, "a count or `until`">, opt<Until>>>,
                     star<Mark<",">, Need<sor<Keep<Part::one_of, OneOf>, FixedCells, Name>,
                                          "`one of`, or a property such as `distinct`">>, Body> {};
struct Choice : Keep<Part::choice, OneOf, at<one<':'>>, Body> {};
struct BlankLine : Keep<Part::blank_line, Key<"blank">, Key<"line">> {};
struct End : sor<eof, one<'#'>> {};
struct Whole : seq<Gap, sor<End, seq<Need<sor<Repeat, Choice, BlankLine, Line>, "a value such as `n in 1..100`, a rule or `repeat`">,
                                     Need<End, "`in`, `of`, `,` or the end of the line">>>> {};
// clang-format on
}  // namespace grammar

// The tree of one line, as it grows.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view line, std::size_t number) : line_(line), number_(number) {}

  void open(Part part, const char* at) {
    // One level of brackets opens four nodes.
    if (open_.size() > 4 * (kMaxNesting + 3)) {
      refuse(place(at), fmt::format("brackets are nested more than {} deep", kMaxNesting));
    }
    open_.push_back({part, place(at)});
  }

  void drop() { open_.pop_back(); }

  void keep(const char* end) {
    Syntax node = std::move(open_.back());
    open_.pop_back();
    node.text = trim_end({line_.data() + node.place.column - 1, end});
    const bool only_wraps =
        (node.part == Part::expression || node.part == Part::joined) && node.size() == 1;
    open_.back().children.push_back(std::move(only_wraps ? node.children[0] : node));
  }

  [[noreturn]] void expected(std::string_view what, const char* at) const {
    std::string_view rest = line_.substr(place(at).column - 1);
    const std::string advice = advice_for({line_.data(), at}, rest);
    const std::string_view found = take_word(rest);
    refuse(place(at), fmt::format("expected {}, found {}{}", what,
                                  found.empty() ? "the end of the line" : cite(found), advice));
  }

  std::vector<Syntax>& result() { return open_.front().children; }

 private:
  Place place(const char* at) const {
    return {number_, static_cast<std::size_t>(at - line_.data()) + 1};
  }

  std::string_view line_;
  std::size_t number_;
  std::vector<Syntax> open_ = std::vector<Syntax>(1);
};

template <class Rule>
struct BuildTree : tao::pegtl::normal<Rule> {
  static constexpr bool kKept = requires { Rule::kPart; };

  static void start(const auto& in, TreeBuilder& tree) {
    if constexpr (kKept) tree.open(Rule::kPart, in.current());
  }
  static void success(const auto& in, TreeBuilder& tree) {
    if constexpr (kKept) tree.keep(in.current());
  }
  static void failure(const auto&, TreeBuilder& tree) {
    if constexpr (kKept) tree.drop();
  }
  [[noreturn]] static void raise(const auto& in, TreeBuilder& tree) {
    tree.expected(Rule::kExpected, in.current());
  }
};

std::vector<Syntax> parse_lines(std::string_view text) {
  std::vector<Syntax> lines;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim_end(take_line(text));
    TreeBuilder tree(line, number);
#if TAO_PEGTL_VERSION_MAJOR >= 4
    tao::pegtl::view_input in(line.data(), line.size());
#else
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> in(line.data(), line.size(), "");
#endif
    tao::pegtl::parse<grammar::Whole, tao::pegtl::nothing, BuildTree>(in, tree);
    for (Syntax& parsed : tree.result()) lines.push_back(std::move(parsed));
  }
  return lines;
}

// Moves into `block` the lines from `next` on that are indented beyond column `outer`.
void nest(std::vector<Syntax>& lines, std::size_t& next, std::size_t outer, std::size_t depth,
          Syntax& block) {
  while (next < lines.size() && lines[next].place.column > outer) {
    Syntax line = std::move(lines[next++]);
    if (depth > kMaxNesting) {
      refuse(line.place, fmt::format("blocks are nested more than {} deep", kMaxNesting));
    }
    if (block.size() > 0 && line.place.column != block[0].place.column) {
      refuse(line.place,
             fmt::format("expected the same indentation as on line {}", block[0].place.line));
    }
    const bool is_heading = line.part == Part::repeat || line.part == Part::choice;
    if (is_heading && line.children.back().size() == 0) {
      nest(lines, next, line.place.column, depth + 1, line.children.back());
      if (line.children.back().size() == 0) refuse(line.place, "expected indented lines after `:`");
    }
    block.children.push_back(std::move(line));
  }
}

}  // namespace

Syntax parse_syntax(std::string_view text) {
  std::vector<Syntax> lines = parse_lines(text);
  Syntax file{Part::block, {1, 1}};
  std::size_t next = 0;
  nest(lines, next, 0, 0, file);
  return file;
}

}  // namespace refute::format
