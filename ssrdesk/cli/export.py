from argparse import Namespace

from ssrdesk.cli.terminal import report_failures, show
from ssrdesk.library import Library


def run(library: Library, options: Namespace) -> int:
    ids = dict.fromkeys(library.photo_at(path).id for path in options.photos)
    report = library.export(ids, options.to, options.size)
    for path in report.done:
        show(path)
    return report_failures("export", report.failed)
