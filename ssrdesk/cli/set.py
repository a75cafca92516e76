from argparse import Namespace
from datetime import datetime

from ssrdesk.cli.terminal import counted, report_failures, tell
from ssrdesk.errors import UserError
from ssrdesk.library import Edit, Library
from ssrdesk.organise.names import clean_name


def run(library: Library, options: Namespace) -> int:
    """Everything is checked before anything is changed."""
    ids = [library.photo_at(path).id for path in options.photos]
    albums = [clean_name(name, "An album's name") for name in options.album]
    edit = Edit(
        rating=options.rating,
        favourite=options.favourite,
        caption=options.caption,
        add_tags=tuple(options.tag),
        remove_tags=tuple(options.untag),
        taken=None if options.date is None else _moment(options.date),
        place=None if options.place is None else _place(library, options.place),
        turn=options.rotate,
    )
    changes = edit != Edit() or albums
    if not (changes or options.write_xmp):
        raise UserError("Say what to set: see `ssrdesk set --help`.")
    if changes:
        library.edit(ids, edit)
        for album in albums:
            library.albums.add(album, ids)
        hint = " `ssrdesk index` makes them searchable again." if edit.turn % 360 else ""
        tell(f"Changed {counted(len(set(ids)), 'photo')}.{hint}")
    if not options.write_xmp:
        return 0
    report = library.write_sidecars(dict.fromkeys(ids))
    tell(f"Wrote {counted(len(report.done), 'sidecar')}.")
    return report_failures("write a sidecar for", report.failed)


def _moment(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise UserError(f"{text!r} is not a date. Write it as 2024-08-31 or 2024-08-31T13:18.") from None


def _place(library: Library, text: str) -> tuple[float, float]:
    try:
        latitude, longitude = map(float, text.split(","))
    except ValueError:
        if not (towns := library.find_towns(text)):
            raise UserError(
                f"No town is named {text!r}. Give a town, or a position such as 48.85,2.35."
            ) from None
        tell(f"Taking {text!r} to be {', '.join(filter(None, towns[0][:3]))}.")
        return towns[0].latitude, towns[0].longitude
    return latitude, longitude
