"""How Qt's own widgets look. Each `$name` is a field of `theme.Colours`; `role` is set by `widgets`."""

STYLE_SHEET = """
QMainWindow, QDialog { background: $panel; }
QWidget[role="page"] { background: $page; }
QWidget[role="bar"] { background: $page; border-bottom: 1px solid $line; }
QWidget[role="banner"] { background: $warning_wash; border-bottom: 1px solid $line; }
QWidget[role="offer"] { background: $accent_wash; border-bottom: 1px solid $line; }
QWidget[role="popup"] { background: $panel; border: 1px solid $faint; }
QWidget[role="segments"] { background: $hover; border-radius: 8px; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="warning"] { color: $warning; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="title"] { font-size: 20px; font-weight: 600; }

QMenuBar { background: $panel; border-bottom: 1px solid $line; padding: 2px 4px; }
QMenuBar::item { padding: 4px 9px; border-radius: 5px; background: transparent; }
QMenuBar::item:selected { background: $hover; }
QMenu { background: $field; border: 1px solid $line; padding: 5px; }
QMenu::item { padding: 5px 18px 5px 10px; border-radius: 5px; }
QMenu::item:selected { background: $accent_wash; color: $text; }
QMenu::item:disabled { color: $faint; }
QMenu::icon, QMenu::indicator { left: 5px; }
QMenu::separator { height: 1px; background: $line; margin: 5px 6px; }
QToolTip { background: $field; color: $text; border: 1px solid $line; padding: 4px 6px; }
QStatusBar { background: $panel; border-top: 1px solid $line; }
QStatusBar::item { border: none; }
QSplitter::handle { background: $line; }

QToolButton { border: 1px solid transparent; border-radius: 6px; padding: 3px 5px; background: transparent; }
QToolButton:hover { background: $hover; }
QToolButton:pressed { background: $line; }
QToolButton:checked { background: $accent_wash; }
QToolButton:focus { border-color: $accent; }
QToolButton[role="segment"] { padding: 3px 2px; }
QToolButton[role="segment"]:checked { background: $raised; }
QToolButton[role="engine"] { background: $warning_wash; border-color: $line; }
QToolButton[role="engine"]::menu-indicator { image: none; }
QToolButton[role="choice"] { background: $field; border-color: $line; padding: 2px 12px 2px 3px; }
QToolButton[role="choice"]:focus { border-color: $accent; }
QToolButton[role="choice"]::menu-indicator { subcontrol-position: right center; right: 3px; }
QToolButton[role="outlined"]:!focus { border-color: $line; }
QToolButton[role="plain"]:checked:!hover { background: transparent; }
QToolButton[role="not"]:checked { background: rgba(255, 214, 10, 90); border-color: #d9b400; }
QPushButton { background: $field; border: 1px solid $line; border-radius: 6px; padding: 5px 14px; }
QPushButton:hover { background: $hover; }
QPushButton:disabled { color: $faint; }
QPushButton:checked { background: $accent_wash; border-color: $accent; }
QPushButton:focus { border-color: $accent; outline: none; }
QPushButton[role="primary"] {
    background: $accent; color: white; border-color: $accent; padding: 9px 22px; font-weight: 600;
}
QPushButton[role="accent"] { background: $accent; color: white; border-color: $accent; font-weight: 600; }
QPushButton[role="primary"]:hover, QPushButton[role="accent"]:hover { background: #1f5bc9; }
QPushButton[role="accent"]:focus { border-color: $text; }
QPushButton[role="accent"]:disabled { background: $hover; border-color: $line; color: $faint; }
QPushButton[role="chip"] {
    background: $accent_wash; border-color: $accent; border-radius: 11px; padding: 3px 10px;
}
QPushButton[role="chip"]:hover, QPushButton[role="chip"]:focus { background: $hover; }
QLineEdit { background: $field; border: 1px solid $line; border-radius: 6px; padding: 4px 6px; }
QLineEdit[role="words"] { border-radius: 8px; padding: 6px; }
QLineEdit:focus { border-color: $accent; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QComboBox, QDateTimeEdit { min-height: 26px; }
QCheckBox::indicator:unchecked { border: 1px solid $faint; border-radius: 3px; background: $field; }
QComboBox QLineEdit { border: none; padding: 0; background: transparent; }
QLineEdit QToolButton { padding: 0; border: none; }

QTabBar { outline: none; }
QTabBar QToolButton { background: $panel; padding: 0; border-radius: 0; }

QProgressBar { background: $line; border: none; border-radius: 3px; min-height: 6px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QSlider { min-height: 18px; }
QSlider::groove:horizontal { height: 4px; background: $line; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; border-radius: 7px; background: $accent; }
QSlider::handle:horizontal:focus { background: $text; }

QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: $faint; border-radius: 3px; margin: 3px; }
QScrollBar::handle:vertical { min-height: 36px; }
QScrollBar::handle:horizontal { min-width: 36px; }
QScrollBar::handle:hover { background: $muted; }
QScrollBar::handle:disabled { background: transparent; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }

QTreeView { background: $field; border: 1px solid $line; }
QTreeView[role="sidebar"] { background: $panel; border: none; outline: none; padding: 6px 2px 0 0; }
QListWidget { background: $field; border: 1px solid $line; border-radius: 6px; padding: 3px; outline: none; }
QListWidget:focus { border-color: $accent; }
QListWidget::item { padding: 4px; border-radius: 4px; }
QListWidget::item:selected { background: $accent_wash; color: $text; }
QTreeView::item { padding: 4px 2px; }
QHeaderView::section {
    background: $field; color: $muted; border: none; border-bottom: 1px solid $line; padding: 5px;
}
"""
