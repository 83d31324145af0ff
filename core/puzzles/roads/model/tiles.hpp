// A map is a TextGrid of road and empty tiles. Its answer is the same text with dead ends marked.
//
// In that text the neighbours of the tile at offset i are at i - 1, i + 1, i - stride and
// i + stride. The newline that ends each row keeps the east and west edges apart.
#pragma once

namespace puzzlebench::roads {

inline constexpr const char* format_name = "roads/1";

inline constexpr char road = '#';
inline constexpr char empty = '.';
inline constexpr char dead_end = 'X';

}  // namespace puzzlebench::roads
