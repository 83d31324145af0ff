#include "board/game/saved_game.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/input_error.hpp"

namespace puzzlebench::board {
namespace {

constexpr auto saved_format = "puzzlebench-board";
constexpr int saved_version = 1;

void require_intact(bool intact, const std::string& part) {
  if (!intact) throw InputError("it is damaged (" + part + ")");
}

QJsonArray json_of(const sudoku::Move& move) {
  QJsonArray changes;
  for (const auto& [cell, entry] : move) {
    changes.append(QJsonObject{{"cell", cell}, {"digit", entry.digit}, {"marks", entry.marks}});
  }
  return changes;
}

// A missing or mistyped number becomes -1, which no move may hold.
sudoku::Move move_of(const QJsonArray& changes) {
  sudoku::Move move;
  for (const QJsonValue change : changes) {
    const auto number = [&](const char* key) { return change[key].toInt(-1); };
    move.push_back({number("cell"), {number("digit"), number("marks")}});
  }
  return move;
}

sudoku::Game game_of(const QJsonObject& root) {
  const std::string givens = root["givens"].toString().toStdString();
  require_intact(givens.size() == sudoku::cell_count &&
                     givens.find_first_not_of(".123456789") == std::string::npos,
                 "givens");
  sudoku::Game game(sudoku::grid_of(givens));

  require_intact(root["moves"].isArray(), "moves");
  size_t number = 0;
  for (const QJsonValue move : root["moves"].toArray()) {
    game.play(move_of(move.toArray()));
    ++number;
    require_intact(game.moves_in_force() == number, "move " + std::to_string(number));
  }

  const int undone = root["undone"].toInt(-1);
  require_intact(undone >= 0 && undone <= std::ssize(game.history()), "undone");
  for (int step = 0; step < undone; ++step) game.undo();
  return game;
}

}  // namespace

std::string write_saved_game(const SavedGame& saved) {
  QJsonArray moves;
  for (const sudoku::Move& move : saved.game.history()) moves.append(json_of(move));
  const QJsonObject root{
      {"format", saved_format},
      {"version", saved_version},
      {"title", saved.title},
      {"givens", QString::fromLatin1(saved.game.givens().data(), sudoku::cell_count)},
      {"moves", moves},
      {"undone", static_cast<int>(saved.game.moves_undone())},
      {"selected", saved.selected},
      {"pencil", saved.pencil}};
  return QJsonDocument(root).toJson(QJsonDocument::Compact).toStdString() + "\n";
}

SavedGame read_saved_game(std::string_view text) {
  QJsonParseError error;
  const QJsonObject root =
      QJsonDocument::fromJson(QByteArray(text.data(), std::ssize(text)), &error).object();
  require_intact(error.error == QJsonParseError::NoError, error.errorString().toStdString());
  require_intact(root["format"] == saved_format, "format");
  const int version = root["version"].toInt();
  if (version > saved_version) {
    throw InputError("a newer release saved it, in format version " + std::to_string(version));
  }
  require_intact(version == saved_version, "version");

  const int selected = root["selected"].toInt(-1);
  require_intact(selected >= 0 && selected < sudoku::cell_count, "selected");
  require_intact(root["title"].isString(), "title");
  require_intact(root["pencil"].isBool(), "pencil");
  return {game_of(root), root["title"].toString(), selected, root["pencil"].toBool()};
}

}  // namespace puzzlebench::board
