from ssrdesk.arrays import Array, sigmoid
from ssrdesk.engines import calibration
from ssrdesk.engines.protocol import Engine
from ssrdesk.engines.traces import Plane
from ssrdesk.passes.words import WORDS
from ssrdesk.query.model import Box
from ssrdesk.query.subject import TYPED
from ssrdesk.query.vocabulary import Icon
from ssrdesk.search.scoring import SubjectKind
from ssrdesk.search.snapshot import Snapshot


class TypedIcons(SubjectKind):
    name = TYPED

    def truth(self, icon: Icon, box: Box, engine: Engine, snapshot: Snapshot) -> Array:
        plane = self.plane(icon, engine, snapshot)
        return plane.measure(box, lambda block: sigmoid(calibration.free_evidence(block, box)))

    def plane(self, icon: Icon, engine: Engine, snapshot: Snapshot) -> Plane:
        return WORDS.typed_plane(icon.name, snapshot.indexed(WORDS))
