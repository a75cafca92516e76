"""What a pass declares if the user can turn it on. Settings, offers, switches and progress go by this."""

from ssrdesk.arrays import Array
from ssrdesk.engines.protocol import Pass


class OptionalPass(Pass):
    """Its `name` is also its setting in the catalog, and its switch on the command line."""

    purpose: str  # as in "Search by what photos show"
    offer: str  # a sentence that says why to turn it on
    cost: float  # how many times as long it takes over a photo as the default engine

    def example_vector(self) -> tuple[float, Array] | None:
        """If search by example should weigh its `vector` column too: how much beside the engine's own, and
        the mean of that vector over photos in general."""
        return None

    @property
    def megabytes_to_fetch(self) -> int:
        return sum(model.megabytes for model in self.models if not model.is_built)
