"""The catalog's format. A released step never changes: add another."""

MIGRATIONS = [
    [
        """CREATE TABLE roots (
            id INTEGER PRIMARY KEY,
            path BLOB NOT NULL UNIQUE,
            offline INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE photos (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            root_id INTEGER NOT NULL REFERENCES roots,
            path BLOB NOT NULL,  -- relative to the root, with forward slashes
            size INTEGER NOT NULL,
            mtime_ns INTEGER NOT NULL,
            -- Keys this state of the file in the cache. It is random, so that nothing in the cache
            -- is ever taken for another photo's, whichever of the two is deleted or restored.
            content INTEGER NOT NULL DEFAULT (random()),
            state TEXT NOT NULL DEFAULT 'ok' CHECK (state IN ('ok', 'missing', 'failed')),
            taken INTEGER NOT NULL,  -- local time, in seconds since 1970-01-01 00:00
            taken_source TEXT NOT NULL DEFAULT 'file time',
            -- The rest is null until the file has been read.
            fingerprint BLOB,
            error TEXT,
            width INTEGER,
            height INTEGER,
            latitude REAL,
            longitude REAL,
            camera TEXT,
            file_rating INTEGER,
            file_caption TEXT,
            file_tags TEXT  -- one a line
        )""",
        "CREATE INDEX photos_by_path ON photos (root_id, path)",
        "CREATE INDEX photos_by_date ON photos (state, taken, content)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",  # JSON values
        "CREATE TABLE taught_icons (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE)",
        """CREATE TABLE taught_examples (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            icon_id INTEGER NOT NULL REFERENCES taught_icons ON DELETE CASCADE,
            x0 REAL NOT NULL,
            y0 REAL NOT NULL,
            x1 REAL NOT NULL,
            y1 REAL NOT NULL,
            is_right INTEGER NOT NULL,
            preview BLOB NOT NULL  -- a JPEG of the whole photo
        )""",
    ],
]
