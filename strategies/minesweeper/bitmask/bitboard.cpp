#include "strategies/minesweeper/bitmask/bitboard.hpp"

#include <bit>
#include <cstring>

namespace puzzlebench::minesweeper {
namespace {

constexpr size_t word_bits = 64;

// The 64 bits from any bit on. The shift is split so that neither part reaches 64.
uint64_t bits_at(const std::vector<uint64_t>& plane, size_t bit) {
  const size_t shift = bit % word_bits;
  return plane[bit / word_bits] >> shift | plane[bit / word_bits + 1] << 1 << (63 - shift);
}

// One bit from each of eight bytes, in the bytes' order.
uint64_t gather_bit(uint64_t bytes, size_t bit) {
  static_assert(std::endian::native == std::endian::little);
  return ((bytes >> bit) & 0x0101010101010101) * 0x0102040810204080 >> 56;
}

struct Sum {
  uint64_t low, carry;
};

Sum add(uint64_t a, uint64_t b, uint64_t c = 0) { return {a ^ b ^ c, (a & b) | (c & (a ^ b))}; }

struct Comparison {
  uint64_t greater = 0, differs = 0;
};

Comparison compare(const std::array<uint64_t, 4>& left, const std::array<uint64_t, 4>& right) {
  Comparison result;
  for (size_t bit = 0; bit < left.size(); ++bit) {
    const uint64_t differs = left[bit] ^ right[bit];
    result.greater = (differs & left[bit]) | (~differs & result.greater);
    result.differs |= differs;
  }
  return result;
}

template <class Visit>
void for_each_bit(uint64_t bits, size_t first, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
}

}  // namespace

void Bitboard::load(const Board& board, FreeCells& free) {
  stride_ = board.stride();
  const auto row = static_cast<ptrdiff_t>(stride_);
  offsets_ = {-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1};
  margin_ = (stride_ + 1) / word_bits + 2;
  const size_t words = (board.rows.size() + word_bits - 1) / word_bits;
  for (Plane* plane : {&mines_, &possible_, &shown_}) plane->assign(words + 2 * margin_, 0);
  clue_values_.resize(mines_.size());
  is_awake_.assign(mines_.size(), 0);
  awake_.clear();
  trail_.clear();
  mine_count_ = possible_count_ = words_checked_ = 0;
  for (size_t word = words; word-- > 0;) {
    load_word(margin_ + word, board.rows.substr(word * word_bits, word_bits));
  }
  set_free_cells_aside(free);
}

// The bits of a character tell its kind:
//
//   bit    5 4 3 2 1 0
//   clue   1 1 value
//   '.'    1 0 1 1 1 0
//   '*'    1 0 1 0 1 0
//   '\n'   0 0 1 0 1 0
void Bitboard::load_word(size_t word, std::string_view text) {
  std::array<uint64_t, word_bits / 8> groups{};
  std::memcpy(groups.data(), text.data(), text.size());
  std::array<Word, 6> bit{};
  for (size_t group = 0; group < groups.size(); ++group) {
    for (size_t place = 0; place < bit.size(); ++place) {
      bit[place] |= gather_bit(groups[group], place) << 8 * group;
    }
  }
  clue_values_[word] = {bit[0], bit[1], bit[2], bit[3]};
  shown_[word] = bit[4];
  possible_[word] = bit[5] & ~bit[4];
  mines_[word] = possible_[word] & ~bit[2];
  wake(word);
}

void Bitboard::set_free_cells_aside(FreeCells& free) {
  free.positions.clear();
  for (size_t word = margin_; word < mines_.size() - margin_; ++word) {
    Word unseen = possible_[word] & ~mines_[word];
    for (const ptrdiff_t offset : offsets_) unseen &= ~bits_at(shown_, word * word_bits + offset);
    for_each_bit(unseen, (word - margin_) * word_bits,
                 [&](size_t cell) { free.positions.push_back(cell); });
    possible_[word] &= ~unseen;
    mine_count_ += std::popcount(mines_[word]);
    possible_count_ += std::popcount(possible_[word]);
  }
}

bool Bitboard::propagate() {
  bool consistent = true;
  while (!awake_.empty()) {
    const size_t word = awake_.back();
    awake_.pop_back();
    is_awake_[word] = 0;
    consistent = consistent && apply_rules(word);
  }
  return consistent;
}

Bitboard::Numbers Bitboard::count_neighbours(const Plane& plane, size_t word) const {
  const auto near = [&](size_t side) { return bits_at(plane, word * word_bits + offsets_[side]); };
  const Sum above = add(near(0), near(1), near(2));
  const Sum beside = add(near(3), near(4));
  const Sum below = add(near(5), near(6), near(7));
  const Sum ones = add(above.low, beside.low, below.low);
  const Sum carries = add(above.carry, beside.carry, below.carry);
  const Sum twos = add(carries.low, ones.carry);
  const Sum fours = add(carries.carry, twos.carry);
  return {ones.low, twos.low, fours.low, fours.carry};
}

// If two clues want a cell both ways, the first has its way and the other fails when it is woken.
bool Bitboard::apply_rules(size_t word) {
  ++words_checked_;
  const Comparison fewest = compare(count_neighbours(mines_, word), clue_values_[word]);
  const Comparison most = compare(clue_values_[word], count_neighbours(possible_, word));
  const Word clues = shown_[word];
  if ((clues & (fewest.greater | most.greater)) != 0) return false;
  settle_neighbours(word, clues & ~fewest.differs & most.differs, false);
  settle_neighbours(word, clues & ~most.differs & fewest.differs, true);
  return true;
}

void Bitboard::settle_neighbours(size_t word, Word clues, bool as_mines) {
  if (clues == 0) return;
  // The clues widened by a cell each way: 66 bits, which start one before the word.
  const __uint128_t narrow = clues;
  const __uint128_t wide = narrow | narrow << 1 | narrow << 2;
  for (const ptrdiff_t offset : {offsets_[0], offsets_[3], offsets_[5]}) {
    const size_t start = word * word_bits + offset;
    const size_t shift = start % word_bits;
    const __uint128_t rest = wide >> (word_bits - shift);
    settle(start / word_bits, static_cast<Word>(wide) << shift, as_mines);
    settle(start / word_bits + 1, static_cast<Word>(rest), as_mines);
    if (rest >> word_bits != 0) settle(start / word_bits + 2, rest >> word_bits, as_mines);
  }
}

void Bitboard::settle(size_t word, Word cells, bool as_mines) {
  cells &= possible_[word] & ~mines_[word];
  if (cells == 0) return;
  trail_.push_back({word, mines_[word], possible_[word]});
  if (as_mines) {
    mines_[word] |= cells;
    mine_count_ += std::popcount(cells);
  } else {
    possible_[word] &= ~cells;
    possible_count_ -= std::popcount(cells);
  }
  const size_t first = word * word_bits + std::countr_zero(cells);
  const size_t last = word * word_bits + std::bit_width(cells) - 1;
  for (const ptrdiff_t offset : {offsets_[1], ptrdiff_t{0}, offsets_[6]}) {
    const size_t last_word = (last + 1 + offset) / word_bits;
    for (size_t near = (first - 1 + offset) / word_bits; near <= last_word; ++near) wake(near);
  }
}

void Bitboard::wake(size_t word) {
  if (shown_[word] == 0 || is_awake_[word] != 0) return;
  is_awake_[word] = 1;
  awake_.push_back(word);
}

void Bitboard::assign(size_t cell, bool is_mine) {
  settle(margin_ + cell / word_bits, Word{1} << cell % word_bits, is_mine);
}

void Bitboard::undo(size_t checkpoint) {
  for (; trail_.size() > checkpoint; trail_.pop_back()) {
    const Change& change = trail_.back();
    mine_count_ -= std::popcount(mines_[change.word] ^ change.mines);
    possible_count_ += std::popcount(possible_[change.word] ^ change.possible);
    mines_[change.word] = change.mines;
    possible_[change.word] = change.possible;
  }
}

bool Bitboard::is_open(size_t cell) const {
  const size_t word = margin_ + cell / word_bits;
  return ((possible_[word] ^ mines_[word]) >> cell % word_bits & 1) != 0;
}

size_t Bitboard::next_open(size_t cell) const {
  size_t word = margin_ + cell / word_bits;
  while (possible_[word] == mines_[word]) ++word;
  return (word - margin_) * word_bits + std::countr_zero(possible_[word] ^ mines_[word]);
}

void Bitboard::mark_mines(std::span<char> witness) const {
  for (size_t word = margin_; word < mines_.size() - margin_; ++word) {
    for_each_bit(mines_[word], (word - margin_) * word_bits,
                 [&](size_t cell) { witness[cell] = mine; });
  }
}

}  // namespace puzzlebench::minesweeper
