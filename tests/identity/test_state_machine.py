"""Random accidents between scans. Every annotation stays on the photo that it was given to, and on no other.

Each annotation is a tag of its own. The model knows which photograph each file shows, and which file must
have which tags. Where several things happen to one photograph between two scans, it can be undecidable which
of its files is the original, and then any one of them may have the tags.
"""

import os
import random
import shutil
from collections import Counter
from dataclasses import dataclass, field

import pytest
from PIL import ImageEnhance

from ssrdesk.library import Edit, Library
from tests.helpers import retouch
from tests.identity.pictures import add_comment, save, scene

SEEDS = int(os.environ.get("SSRDESK_SEEDS", 12))
STEPS = 70
NAMES = [f"{folder}IMG_{number}.jpg" for folder in ("", "trip/") for number in range(4)]


@dataclass(eq=False)
class Original:
    photograph: int
    tags: set = field(default_factory=set)
    content: bytes = b""  # once it has been deleted


class Machine:
    def __init__(self, library, folder, seed):
        self.library, self.folder, self.choose = library, folder, random.Random(seed)
        self.drives = {folder / name: True for name in ("main", "backup")}  # whether each is plugged in
        self.files, self.deleted, self.given_to, self.events = {}, [], {}, Counter()
        self.just_deleted, self.writes_sidecars = [], seed % 2
        self.photographs, self.log = iter(range(1000 * seed, 1000 * seed + 1000)), []
        for drive in self.drives:
            (drive / "trip").mkdir(parents=True)
            library.add_folder(drive)

    def step(self):
        weights = {
            self.shoot: 3, self.annotate: 4, self.move: 3, self.copy: 3, self.edit: 2, self.tag_elsewhere: 1,
            self.edit_keeping_original: 1, self.delete: 2, self.restore: 1, self.plug: 1,
            self.scan: 5, self.lose_cache: 0.3,
        }  # fmt: skip
        [action] = self.choose.choices(list(weights), list(weights.values()))
        reachable = sorted(filter(self.is_reachable, self.files))
        drive = self.choose.choice([drive for drive, is_in in self.drives.items() if is_in] or [None])
        if drive is None or action == self.plug:
            return self.plug()
        source, target = self.choose.choice(reachable or [None]), drive / self.choose.choice(NAMES)
        action = action if source else self.shoot
        self.log.append(f"{action.__name__} {source} {target}".replace(str(self.folder), ""))
        return action(source, target)

    def is_reachable(self, path):
        return any(path.is_relative_to(drive) and is_in for drive, is_in in self.drives.items())

    def shoot(self, _, target):
        """Under a name that is in use, this is a replacement."""
        number = next(self.photographs)
        self.make_way(target)
        save(
            target,
            scene(number),
            f"2020:01:01 10:{number % 1000 // 60:02}:{number % 1000 % 60:02}" if number % 2 else None,
        )
        self.files[target] = Original(number)

    def annotate(self, source, _):
        self.scan()
        tag = f"t{len(self.given_to)}"
        self.library.edit([self.library.photo_at(source).id], Edit(add_tags=(tag,)))
        if self.writes_sidecars and self.choose.random() < 0.6:  # which every accident leaves behind
            self.library.write_sidecars([self.library.photo_at(source).id])
        self.files[source].tags.add(tag)
        self.given_to[tag] = self.files[source].photograph

    def move(self, source, target):
        if source != target:
            self.make_way(target)
            self.happen(source)
            if source.relative_to(self.folder).parts[0] == target.relative_to(self.folder).parts[0]:
                source.rename(target)
            else:  # as between drives
                shutil.copy2(source, target)
                source.unlink()
            self.files[target] = self.files.pop(source)

    def copy(self, source, target):
        if source != target:
            self.make_way(target)
            self.happen(source)
            self.choose.choice([shutil.copy, shutil.copy2])(source, target)
            self.files[target] = Original(self.files[source].photograph)

    def edit(self, source, _):
        self.happen(source)
        retouch(source, lambda image: ImageEnhance.Contrast(image).enhance(self.choose.uniform(0.8, 1.2)))

    def tag_elsewhere(self, source, _):
        self.happen(source)
        add_comment(source, str(self.choose.random()))

    def edit_keeping_original(self, source, target):
        if source != target:
            self.make_way(target)
            shutil.copy(source.rename(target), source)
            self.edit(source, None)
            self.files[target] = Original(self.files[source].photograph)

    def delete(self, source, _):
        self.make_way(source)

    def restore(self, *_):
        if self.deleted and self.is_reachable(path := self.deleted[-1][0]):
            _, file = self.deleted.pop()
            self.make_way(path)
            path.write_bytes(file.content)
            self.files[path] = file
            self.happen(path)

    def plug(self, *_):
        """What was done is scanned first: of a file that leaves a drive unseen, only its return can tell."""
        self.scan()
        drive = self.choose.choice(list(self.drives))
        away = drive.with_suffix(".away")
        if self.drives[drive]:
            drive.rename(away)
            self.choose.random() < 0.5 or drive.mkdir()
        else:
            away.replace(drive)
        self.drives[drive] ^= True
        self.log.append(f"{drive.name} plugged in: {self.drives[drive]}")

    def lose_cache(self, *_):
        self.library.clear_cache()

    def make_way(self, path):
        if file := self.files.get(path):
            self.happen(path)
            file.content = path.read_bytes()
            self.just_deleted.append(file)
            self.deleted.append((path, self.files.pop(path)))
            path.unlink()

    def happen(self, path):
        self.events[self.files[path].photograph] += 1

    def scan(self, *_):
        self.library.indexer(engine="histogram", workers=1).run()
        shown = {photo.path: set(photo.tags) for photo in self.library.photos() if photo.state != "missing"}
        story = "\n".join(self.log)
        assert shown.keys() == self.files.keys(), story
        for path, file in self.files.items():
            assert {self.given_to[tag] for tag in shown[path]} <= {file.photograph}, story
            among = set().union(
                *(shown[each] for each, other in self.files.items() if other.photograph == file.photograph)
            )
            assert file.tags <= (shown[path] if self.events[file.photograph] <= 1 else among), story
        self.check_that_copies_inherit(shown, story)
        for path, file in self.files.items():
            file.tags = shown[path]
        self.events.clear()
        self.just_deleted.clear()

    def check_that_copies_inherit(self, shown, story):
        contents = {path.read_bytes() for path in self.files if self.is_reachable(path)}
        for file in self.just_deleted:
            if file.content in contents:
                among = set().union(
                    *(
                        shown[path]
                        for path, other in self.files.items()
                        if other.photograph == file.photograph
                    )
                )
                assert file.tags <= among, story


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_annotation_stays_on_its_photo(tmp_path, seed):
    with Library(tmp_path / "library") as library:
        machine = Machine(library, tmp_path, seed)
        for _ in range(STEPS):
            machine.step()
        machine.scan()
        assert machine.given_to
