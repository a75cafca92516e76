from argparse import Namespace

from ssrdesk.cli.terminal import show
from ssrdesk.library import Library


def run(library: Library, options: Namespace) -> None:
    for icon in library.vocabulary():
        show(icon.name)
