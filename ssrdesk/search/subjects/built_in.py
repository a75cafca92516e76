from collections.abc import Sequence

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.traces import Plane
from ssrdesk.query.model import Box
from ssrdesk.query.subject import NAMED
from ssrdesk.query.vocabulary import BUILT_IN, Icon
from ssrdesk.search.scoring import SubjectKind
from ssrdesk.search.snapshot import Snapshot
from ssrdesk.store.store import Store


class BuiltInIcons(SubjectKind):
    name = NAMED

    def icons(self, store: Store) -> Sequence[Icon]:
        return list(BUILT_IN)

    def can_find(self, icon: Icon, engine: Engine) -> bool:
        return engine.knows(icon)

    def truth(self, icon: Icon, box: Box, engine: Engine, snapshot: Snapshot) -> Array:
        photos, lessons = snapshot.indexed(engine, engine.columns_for("icons")), snapshot.lessons
        return photos.truth((icon, box, lessons), lambda: engine.icon_truth(icon, box, photos, lessons))

    def plane(self, icon: Icon, engine: Engine, snapshot: Snapshot) -> Plane | None:
        return engine.icon_plane(icon, snapshot.indexed(engine, engine.columns_for("icons")))
