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
    # An item is what the user sees and annotates. It has files, and a picture file has frames.
    [
        "ALTER TABLE roots ADD COLUMN identity TEXT",  # of the folder itself, when it last held anything
        "ALTER TABLE roots ADD COLUMN mounts TEXT NOT NULL DEFAULT '[]'",  # folders on other drives
        """CREATE TABLE items (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            edits TEXT NOT NULL DEFAULT '{}',  -- what the user has set: see facts.py
            -- items.py writes all the columns below from the edits and the item's files.
            file_id INTEGER,  -- the file that is shown
            frame_key INTEGER,  -- and its frame
            companions BLOB,  -- the names of the other pictures beside that file, with / between them
            state TEXT NOT NULL DEFAULT 'ok' CHECK (state IN ('ok', 'missing', 'failed')),
            unread INTEGER NOT NULL DEFAULT 1,
            error TEXT,
            taken INTEGER NOT NULL,  -- local time, in seconds since 1970-01-01 00:00
            taken_source TEXT NOT NULL DEFAULT 'file time',
            width INTEGER,
            height INTEGER,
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
        """CREATE TABLE files (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
            role TEXT NOT NULL CHECK (role IN ('picture', 'raw', 'clip', 'sidecar')),
            describes INTEGER REFERENCES files ON DELETE CASCADE,  -- for a sidecar
            root_id INTEGER NOT NULL REFERENCES roots,
            path BLOB NOT NULL,  -- relative to the root, with forward slashes
            size INTEGER NOT NULL,
            mtime_ns INTEGER NOT NULL,
            ctime_ns INTEGER,
            inode INTEGER,
            -- former: the item has moved on to a copy of this file, which may yet come back.
            -- sidecar_files.py explains the states of a sidecar.
            state TEXT NOT NULL DEFAULT 'ok'
                CHECK (state IN ('ok', 'failed', 'missing', 'former', 'foreign')),
            unread INTEGER NOT NULL DEFAULT 1,
            tentative INTEGER NOT NULL DEFAULT 0,  -- in this item by its name alone, until it has been read
            unsettled INTEGER NOT NULL DEFAULT 0,  -- not yet matched: 1 if moved, changed or gone; 2 if new
            handed_on INTEGER NOT NULL DEFAULT 0,  -- has gone, and a copy has been given its annotations
            rotation INTEGER NOT NULL DEFAULT 0,  -- degrees clockwise, by the user
            fingerprint BLOB,  -- these four are from photos/reading.py; format 1 knew only the first
            digest BLOB,
            pixel_hash BLOB,
            captured TEXT,
            error TEXT,
            facts TEXT NOT NULL DEFAULT '{}'  -- what the file says: see facts.py
        )""",
        """CREATE TABLE frames (
            -- The cache knows the frame by this. It is random, and is drawn again when the pixels change, so
            -- that nothing in the cache is taken for another frame's, whichever is deleted or restored.
            key INTEGER NOT NULL DEFAULT (random()),
            file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
            seconds REAL NOT NULL DEFAULT 0,  -- into a clip
            failed_passes TEXT NOT NULL DEFAULT '{}',  -- the reason, by the pass's name
            PRIMARY KEY (file_id, seconds)
        ) WITHOUT ROWID""",
        """CREATE TABLE miniatures (
            file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
            webp BLOB NOT NULL
        )""",
        """CREATE TABLE album_items (
            album_id INTEGER NOT NULL REFERENCES albums ON DELETE CASCADE,
            item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
            PRIMARY KEY (album_id, item_id)
        ) WITHOUT ROWID""",
        """INSERT INTO items SELECT id, json_remove(by_user, '$.rotation'), id, content, NULL, state,
            unread AND state = 'ok', error, taken, taken_source, width, height, latitude, longitude, country,
            town, camera, rating, favourite, caption, tags FROM photos""",
        """INSERT INTO files (id, item_id, role, root_id, path, size, mtime_ns, state, unread, rotation,
            unsettled, fingerprint, captured, error, facts)
            SELECT id, id, iif(instr(' .3fr .arw .cr2 .cr3 .crw .dcr .dng .erf .fff .iiq .kdc .mef .mos .mrw
                .nef .nrw .orf .pef .raf .rw2 .rwl .sr2 .srf .srw',
                ' ' || lower(CAST(substr(path, -4) AS TEXT))), 'raw', 'picture'),
            root_id, path, size, mtime_ns, state, unread AND state != 'failed', rotation,
            -- The first scan looks for a copy of each annotated photo that is missing.
            state = 'missing' AND (by_user != '{}' OR id IN (SELECT photo_id FROM album_photos)), fingerprint,
            iif(json_extract(from_file, '$.taken_source') = 'metadata',
                strftime('%Y-%m-%dT%H:%M:%S', json_extract(from_file, '$.taken'), 'unixepoch'), NULL),
            error, json_patch(coalesce(from_file, json_object('taken', taken)),
                json_object('sidecar_mtime_ns', nullif(sidecar_ns, 0))) FROM photos""",
        "INSERT INTO frames (key, file_id) SELECT content, id FROM photos",
        "INSERT INTO album_items SELECT album_id, photo_id FROM album_photos",
        # No id is ever given out twice.
        "DELETE FROM sqlite_sequence WHERE name = 'items'",
        "INSERT INTO sqlite_sequence SELECT 'items', seq FROM sqlite_sequence WHERE name = 'photos'",
        "CREATE VIRTUAL TABLE texts USING fts5(tokens, tokenize = 'ascii', columnsize = 0)",  # see texts.py
        """INSERT INTO texts (rowid, tokens) SELECT id,
            search_tokens(path, caption, tags, iif(town != '', town || ' ' || country, '')) FROM photos""",
        "CREATE TRIGGER item_deleted AFTER DELETE ON items BEGIN DELETE FROM texts WHERE rowid = old.id; END",
        # A saved search notes which icon each name stood for, and so outlasts a rename.
        """UPDATE searches SET query = json_set(query, '$.subjects', json((
            SELECT json_group_object(name, json_array('taught', CAST(id AS TEXT))) FROM taught_icons)))""",
        "DROP TABLE album_photos",
        "DROP TABLE photos",
        "CREATE INDEX items_by_date ON items (taken, frame_key, state)",  # covers the listing
        "CREATE INDEX items_rated ON items (rating) WHERE rating IS NOT NULL",
        "CREATE INDEX items_favourite ON items (state) WHERE favourite",
        "CREATE INDEX items_tagged ON items (tags, state) WHERE tags != ''",
        "CREATE INDEX items_by_town ON items (country, town, state) WHERE town != ''",
        "CREATE INDEX items_unread ON items (id) WHERE unread",
        "CREATE INDEX items_edited ON items (id) WHERE edits != '{}'",
        "CREATE INDEX items_with_errors ON items (error) WHERE error IS NOT NULL",
        "CREATE INDEX items_without_towns ON items (latitude) WHERE town IS NULL AND latitude IS NOT NULL",
        "CREATE INDEX files_by_item ON files (item_id)",
        "CREATE INDEX files_by_path ON files (root_id, path)",
        "CREATE INDEX files_described ON files (describes) WHERE describes IS NOT NULL",
        "CREATE INDEX files_unsettled ON files (id) WHERE unsettled",
        "CREATE INDEX frames_failed ON frames (file_id) WHERE failed_passes != '{}'",
        "CREATE INDEX albums_by_item ON album_items (item_id)",
    ],
]
