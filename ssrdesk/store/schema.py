"""The catalog's format. A released step never changes: add another."""

MIGRATIONS = [
    [
        """CREATE TABLE roots (
            id INTEGER PRIMARY KEY,
            path BLOB NOT NULL UNIQUE,
            offline INTEGER NOT NULL DEFAULT 0,
            removed INTEGER NOT NULL DEFAULT 0  -- kept, with its photos, in case it is added again
        )""",
        """CREATE TABLE photos (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            root_id INTEGER NOT NULL REFERENCES roots,
            path BLOB NOT NULL,  -- relative to the root, with forward slashes
            size INTEGER NOT NULL,
            mtime_ns INTEGER NOT NULL,
            sidecar_ns INTEGER NOT NULL,  -- when its XMP sidecar last changed, or 0
            -- Keys this state of the file in the cache. It is random, so that nothing in the cache
            -- is ever taken for another photo's, whichever of the two is deleted or restored.
            content INTEGER NOT NULL DEFAULT (random()),
            state TEXT NOT NULL DEFAULT 'ok' CHECK (state IN ('ok', 'missing', 'failed')),
            unread INTEGER NOT NULL DEFAULT 1,  -- the file, or its sidecar, is new or has changed
            fingerprint BLOB,
            error TEXT,
            from_file TEXT,  -- see facts.py, which writes all the columns below from these two
            by_user TEXT NOT NULL DEFAULT '{}',
            taken INTEGER NOT NULL,  -- local time, in seconds since 1970-01-01 00:00
            taken_source TEXT NOT NULL DEFAULT 'file time',
            width INTEGER,
            height INTEGER,
            rotation INTEGER NOT NULL DEFAULT 0,
            latitude REAL,
            longitude REAL,
            country TEXT,
            town TEXT,  -- null until looked up; empty if none is near
            camera TEXT,
            rating INTEGER,
            favourite INTEGER NOT NULL DEFAULT 0,
            caption TEXT,
            tags TEXT NOT NULL DEFAULT ''  -- one a line
        )""",
        "CREATE INDEX photos_by_path ON photos (root_id, path)",
        "CREATE INDEX photos_by_date ON photos (taken, content, state)",  # covers the listing
        "CREATE INDEX photos_rated ON photos (rating) WHERE rating IS NOT NULL",
        "CREATE INDEX photos_favourite ON photos (state) WHERE favourite",
        "CREATE INDEX photos_tagged ON photos (tags, state) WHERE tags != ''",
        "CREATE INDEX photos_by_town ON photos (country, town, state) WHERE town != ''",
        "CREATE INDEX photos_unread ON photos (id) WHERE unread",
        "CREATE INDEX photos_with_errors ON photos (error) WHERE error IS NOT NULL",
        "CREATE INDEX photos_without_towns ON photos (latitude) WHERE town IS NULL AND latitude IS NOT NULL",
        "CREATE TABLE albums (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE)",
        """CREATE TABLE album_photos (
            album_id INTEGER NOT NULL REFERENCES albums ON DELETE CASCADE,
            photo_id INTEGER NOT NULL REFERENCES photos,
            PRIMARY KEY (album_id, photo_id)
        ) WITHOUT ROWID""",
        "CREATE INDEX albums_by_photo ON album_photos (photo_id)",
        "CREATE TABLE searches (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, query TEXT NOT NULL)",
        # A few, to show a newcomer what drawing does.
        """INSERT INTO searches (name, query) VALUES
            ('Beach', '{"layout": "Sky@0,0,1,0.3 and Water@0,0.35,1,0.65 and Ground:Sand@0,0.7,1,1"}'),
            ('Portrait', '{"layout": "People:Face@0.3,0.1,0.7,0.55 and People:Figure@0.2,0.6,0.8,1"}'),
            ('City skyline', '{"layout": "Sky@0,0,1,0.35 and Building@0,0.4,1,0.8"}'),
            ('Empty landscape', '{"layout": "Sky@top and Mountain@middle and not People@bottom"}')""",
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
