#include "board/window/picker.hpp"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>
#include <limits>

#include "board/window/board_view.hpp"
#include "board/window/plain_text.hpp"

namespace puzzlebench::board {

Picker::Picker(PuzzleFile file, Chosen chosen, QWidget* parent)
    : QDialog(parent), file_(std::move(file)), chosen_(std::move(chosen)) {
  setWindowTitle("Choose a Puzzle");
  lay_out();
  connect(this, &QDialog::finished, this, [this] {
    reader_.request_stop();
    reveal_.stop();
    deleteLater();
  });
  constexpr int unnoticed_ms = 300;
  reveal_.setSingleShot(true);
  reveal_.callOnTimeout(this, &QDialog::open);
  reveal_.start(unnoticed_ms);
  go_to(0);
}

void Picker::accept() {
  const int row = list_->currentRow();
  if (row < 0) return;
  QString title = displayed(file_.name());
  if (!has_one_puzzle()) title += QString("\nPuzzle %L1").arg(page_start() + row + 1);
  QDialog::accept();
  chosen_(sudoku::grid_of(page_.puzzles[row]), title);
}

void Picker::lay_out() {
  summary_ = plain_label("summary", this);
  list_ = new QListWidget(this);
  list_->setAccessibleName("Puzzles");
  list_->setUniformItemSizes(true);
  list_->setSpacing(2);
  connect(list_, &QListWidget::currentRowChanged, this, &Picker::preview);
  connect(list_, &QListWidget::itemDoubleClicked, this, &Picker::accept);
  preview_ = new BoardView(this);
  preview_->setAccessibleName("Preview");
  preview_->setFixedSize(320, 320);

  number_ = new QSpinBox(this);
  number_->setRange(1, std::numeric_limits<int>::max());
  connect(number_, &QSpinBox::valueChanged, this, [this](int number) { go_to(number - 1); });
  auto* number_label = new QLabel("&Go to puzzle", this);
  number_label->setBuddy(number_);
  previous_ = new QPushButton("&Previous Page", this);
  next_ = new QPushButton("&Next Page", this);
  connect(previous_, &QPushButton::clicked, this,
          [this] { go_to(page_start() - puzzles_per_page); });
  connect(next_, &QPushButton::clicked, this, [this] { go_to(page_start() + puzzles_per_page); });

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
  play_ = buttons->addButton("Play", QDialogButtonBox::AcceptRole);
  play_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, &Picker::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto* grid = new QGridLayout(this);
  grid->addWidget(summary_, 0, 0, 1, 3);
  grid->addWidget(list_, 1, 0, 1, 2);
  grid->addWidget(preview_, 1, 2);
  grid->addWidget(previous_, 2, 0);
  grid->addWidget(next_, 2, 1);
  grid->addWidget(number_label, 3, 0);
  grid->addWidget(number_, 3, 1);
  grid->addWidget(buttons, 3, 2);
  grid->setRowStretch(1, 1);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  grid->setSpacing(10);
  resize(720, 440);
}

void Picker::go_to(uint64_t puzzle) {
  wanted_ = puzzle;
  const uint64_t page_number = puzzle / puzzles_per_page;
  reader_ = {};
  if (!page_.puzzles.empty() && page_number == page_.number) return list_page();

  list_->clear();
  for (QPushButton* button : {previous_, next_, play_}) button->setEnabled(false);
  summary_->setText("Reading " + displayed(file_.name()) + "…");
  reader_ = std::jthread([this, page_number](const std::stop_token& stop) {
    QMetaObject::invokeMethod(this, [this, stop, page = file_.read_page(page_number, stop)] {
      if (!stop.stop_requested()) take_page(page);
    });
  });
}

void Picker::take_page(const Page& page) {
  page_ = page;
  if (page_.puzzles.empty()) {
    reject();
    const std::string none = file_.name() + ": there is no puzzle in it";
    return show_message(parentWidget(), displayed(page_.fault.empty() ? none : page_.fault));
  }
  list_page();
  if (has_one_puzzle()) return accept();
  if (isVisible()) return;
  reveal_.stop();
  open();
}

void Picker::list_page() {
  const InstanceList& puzzles = page_.puzzles;
  list_->clear();
  for (size_t row = 0; row < puzzles.size(); ++row) {
    const auto givens = sudoku::cell_count - std::ranges::count(puzzles[row], sudoku::blank);
    list_->addItem(QString("Puzzle %L1  ·  %2 givens  ·  line %L3")
                       .arg(page_start() + row + 1)
                       .arg(givens)
                       .arg(puzzles.line(row)));
  }
  list_->setCurrentRow(static_cast<int>(std::min(wanted_ - page_start(), puzzles.size() - 1)));
  previous_->setEnabled(page_.number > 0);
  next_->setEnabled(page_.has_next);
  play_->setEnabled(true);

  QString summary =
      displayed(file_.name()) +
      QString(": puzzles %L1 to %L2").arg(page_start() + 1).arg(page_start() + puzzles.size());
  if (page_.has_next) summary += ", and more follow";
  if (!page_.fault.empty()) summary += "\nThe rest cannot be read. " + displayed(page_.fault);
  summary_->setText(summary);
}

void Picker::preview() {
  const int row = list_->currentRow();
  if (row >= 0) preview_->display(sudoku::Game(sudoku::grid_of(page_.puzzles[row])), std::nullopt);
}

bool Picker::has_one_puzzle() const {
  return page_.number == 0 && page_.puzzles.size() == 1 && page_.fault.empty();
}

}  // namespace puzzlebench::board
