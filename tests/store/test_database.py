import pytest

from ssrdesk.errors import UserError
from ssrdesk.store.database import Database

FIRST = ["CREATE TABLE notes (text TEXT)"]
SECOND = ["ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 3"]


@pytest.fixture
def path(tmp_path):
    database = Database(tmp_path / "test.sqlite", [FIRST], durable=True)
    with database.transaction() as connection:
        connection.execute("INSERT INTO notes VALUES ('kept')")
    database.close()
    return tmp_path / "test.sqlite"


def test_an_older_format_is_migrated(path):
    database = Database(path, [FIRST, SECOND], durable=True)
    assert database.rows("SELECT * FROM notes") == [("kept", 3)]
    database.close()


def test_a_migration_that_fails_changes_nothing(path):
    with pytest.raises(Exception, match="syntax"):
        Database(path, [FIRST, [*SECOND, "not SQL"]], durable=True)
    database = Database(path, [FIRST], durable=True)
    assert database.rows("SELECT * FROM notes") == [("kept",)]
    database.close()


def test_a_newer_format_is_refused_untouched(path):
    Database(path, [FIRST, SECOND], durable=True).close()
    before = path.read_bytes()
    with pytest.raises(UserError, match="newer ssrdesk"):
        Database(path, [FIRST], durable=True)
    assert path.read_bytes() == before


def test_whole_numbers_come_back_exactly(path):
    database = Database(path, [FIRST], durable=True)
    [numbers] = database.integers(["value"], "json_each(?)", f"[{-(2**63)}, {2**63 - 1}, 0]")
    assert numbers.tolist() == [-(2**63), 2**63 - 1, 0]
    assert database.integers(["1"], "notes WHERE 0")[0].tolist() == []
    database.close()
