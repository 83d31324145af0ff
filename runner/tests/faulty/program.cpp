// usage: faulty-program PUZZLES SOLUTIONS FAULT TRIGGER
// Answers one-line instances by looking them up in two files, with buffered output, and commits
// the fault on each instance that contains the trigger.
#include <fstream>
#include <iostream>
#include <map>
#include <string>

#include "runner/tests/faulty/misbehaviour.hpp"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): one of its faults
  if (count != 5) return 2;
  std::map<std::string, std::string> solutions;
  std::ifstream puzzle_file(arguments[1]);
  std::ifstream solution_file(arguments[2]);
  for (std::string puzzle; std::getline(puzzle_file, puzzle);) {
    std::getline(solution_file, solutions[puzzle]);
  }
  const std::string_view fault = arguments[3];
  std::cin.tie(nullptr);
  int status = 0;
  for (std::string puzzle; std::getline(std::cin, puzzle);) {
    std::string answer = solutions[puzzle] + '\n';
    if (puzzle.find(arguments[4]) != std::string::npos) {
      puzzlebench::faulty::misbehave(fault);
      if (fault == "wrong") std::swap(answer[0], answer[1]);
      if (fault == "garbage") answer = "\x1b[2Jno idea\n";
      if (fault == "binary") answer[40] = '\0';
      if (fault == "silent") answer.clear();
      if (fault == "extra") answer += "0\n";
      if (fault == "status") status = 3;
      if (fault == "untidy") answer = "\r\n  " + solutions[puzzle] + " \t\r\n\r\n";
      while (fault == "blank_lines") std::cout << '\n';
      while (fault == "endless_line") std::cout << "123456789";
    }
    std::cout << answer;
  }
  return status;
}
