"""A program to be killed. It prints each edit once the library has confirmed it."""

import sys
from itertools import count
from pathlib import Path
from threading import Thread

from ssrdesk.indexing import round as indexing_round
from ssrdesk.library import Edit, Library
from ssrdesk.query.model import Query

indexing_round.SAVE_SECONDS = 0  # so that more kills land in the middle of a save
library = Library(Path(sys.argv[1]))
indexer = library.indexer(workers=1)
Thread(target=indexer.run).start()
print("started", flush=True)
for number in count():
    ids = library.search(Query()).ids
    photo, label = ids[number % len(ids)], f"{sys.argv[2]}-{number}"
    library.edit([photo], Edit(add_tags=(label,)))
    library.albums.add(sys.argv[2], [photo])
    sys.stdout.write(f"{photo} {label}\n")
    sys.stdout.flush()
