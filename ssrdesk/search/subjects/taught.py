from collections.abc import Sequence

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.traces import Plane
from ssrdesk.errors import UserError
from ssrdesk.query.model import Box
from ssrdesk.query.vocabulary import TAUGHT, Icon
from ssrdesk.search.scoring import SubjectKind
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.lessons import Lesson
from ssrdesk.store.store import Store

COLOURS = ["#d6409f", "#12a594", "#e5602e", "#6e56cf", "#5a9e1f", "#0090d1", "#c48a00", "#d23b55"]


class TaughtIcons(SubjectKind):
    name = TAUGHT

    def icons(self, store: Store) -> Sequence[Icon]:
        return [
            Icon(name, COLOURS[number % len(COLOURS)], True, kind=TAUGHT, id=str(number), symbol="teach")
            for number, name in store.lessons.names().items()
        ]

    def can_find(self, icon: Icon, engine: Engine) -> bool:
        return engine.knows(icon)

    def truth(self, icon: Icon, box: Box, engine: Engine, snapshot: Snapshot) -> Array:
        photos, lessons = snapshot.indexed(engine, engine.columns_for("taught icons")), snapshot.lessons
        lesson = _lesson(icon, snapshot)
        return photos.truth(
            (icon.subject, box, lessons), lambda: engine.taught_truth(lesson, box, photos, lessons)
        )

    def plane(self, icon: Icon, engine: Engine, snapshot: Snapshot) -> Plane:
        photos = snapshot.indexed(engine, engine.columns_for("taught icons"))
        return engine.taught_plane(_lesson(icon, snapshot), photos)


def _lesson(icon: Icon, snapshot: Snapshot) -> Lesson:
    if lesson := next((each for each in snapshot.lessons if str(each.id) == icon.id), None):
        return lesson
    raise UserError(f"The icon {icon.name} has been deleted.")
