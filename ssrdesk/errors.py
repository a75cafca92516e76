class UserError(Exception):
    """Something that the user can put right. The message says what, and is shown as it is."""


class DamagedFile(UserError):
    """One of the library's own. Opening the library again mends it."""
