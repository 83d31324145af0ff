#pragma once

class QMenu;

namespace puzzlebench::board {

// Fills the menu with a choice of system, light and dark colours. The choice is kept in the
// application's settings, and takes effect now.
void offer_themes(QMenu& menu);

}  // namespace puzzlebench::board
