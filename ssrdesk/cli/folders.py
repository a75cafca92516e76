from argparse import Namespace

from ssrdesk.cli.terminal import counted, show, tell
from ssrdesk.library import Library


def run(library: Library, options: Namespace) -> None:
    if options.remove:
        library.remove_folder(options.remove)
        tell(f"Removed {options.remove}. Its stars and albums are there again if it is added again.")
    elif options.relocate:
        library.relocate_folder(*options.relocate)
        tell(f"{options.relocate[0]} is now {options.relocate[1]}. `ssrdesk index` brings it up to date.")
    elif options.forget:
        tell(f"Forgot {options.forget} and {counted(library.forget_folder(options.forget), 'photo')}.")
    else:
        states = {
            "added": library.folders(),
            "excluded": library.excluded_folders(),
            "removed": library.removed_folders(),
        }
        for state, folders in states.items():
            for folder in folders:
                show(state, folder)
