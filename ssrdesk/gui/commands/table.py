"""Every command of the window, once, and the menus that hold them."""

from ssrdesk.engines.registry import ENGINES
from ssrdesk.gui.actions import Submenu
from ssrdesk.gui.commands import drawing, general, organising, searching
from ssrdesk.gui.state.qualifiers import COUNTS
from ssrdesk.gui.views.registry import VIEWS

_OF_VIEWS = {name: command for view in VIEWS for name, command in view.all_commands().items()}
COMMANDS = general.COMMANDS | searching.COMMANDS | drawing.COMMANDS | organising.COMMANDS | _OF_VIEWS

# fmt: off
MENUS = {
    "&File": "add_folder folders rescan - export write_sidecars stop_files - open_outside show_in_folder - "
             "trash - pause resume model_folder problems - quit",
    "&Edit": "undo redo - copy - select_all select_none - settings",
    "&Photo": "favourite stars - caption tags - date place turn_left turn_right - add_to_album "
              "remove_from_album",
    "&Library": "all_photos go_to_sidebar go_to_photos - new_album save_search rename_entry delete_entry - "
                f"{' '.join(_OF_VIEWS)} collapse - relocate_folder remove_folder exclude_folder",
    "&Search": f"find_words {' '.join(searching.PASS_COMMANDS)} - canvas cells find_icon go_to_drawing - "
               "as_drawn anywhere landscape portrait - not or colours counts negate_box remove_box reset - "
               "keywords filters filter_folder clear_filters - engines",
    "E&xamples": "add_examples less_like example_files clear_examples - similar_subject similar_layout - "
                 "find_similar use_layout",
    "&Icons": "teach mark_right mark_wrong - find_taught taught_examples rename_icon delete_icon - "
              "forget_typed",
    "&View": "open back previous next - slideshow full_screen - zoom_in zoom_out fit actual_size - "
             "information why why_boxes overlay weaker - sidebar search_panel - orders themes",
    "&Help": "shortcuts about",
}
SUBMENUS: dict[str, Submenu] = {
    "stars": ("&Stars", " ".join(f"stars_{stars}" for stars in range(6))),
    "correct": ("Co&rrect", "date place turn_left turn_right"),
    "search_from": ("Searc&h with It", "add_examples less_like - find_similar use_layout"),
    "colours": ("Colou&r", f"{' '.join(drawing.COLOUR_NAMES)} - colour_alone"),
    "counts": ("&How Many", " ".join(COUNTS)),
    "keywords": ("&Keywords", searching.keyword_commands),
    "engines": ("&Engine", " ".join(f"engine_{name}" for name in ENGINES)),
    "orders": ("Or&der", "order_best order_newest order_oldest"),
    "themes": ("T&heme", "theme_system theme_light theme_dark"),
}
# fmt: on
