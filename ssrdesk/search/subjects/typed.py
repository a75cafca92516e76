from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Engine
from ssrdesk.passes.words import WORDS
from ssrdesk.query.model import Box
from ssrdesk.query.subject import TYPED
from ssrdesk.query.vocabulary import Icon
from ssrdesk.search.scoring import SubjectKind
from ssrdesk.search.snapshot import Snapshot


class TypedIcons(SubjectKind):
    name = TYPED

    def truth(self, icon: Icon, box: Box, engine: Engine, snapshot: Snapshot) -> Array:
        photos = snapshot.indexed(WORDS)
        return photos.truth((icon, box), lambda: WORDS.typed_truth(icon.name, box, photos))
