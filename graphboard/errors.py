"""What miai raises for bad input. Each message is written to be shown to a user as it is."""


class MiaiError(ValueError):
    """Some input can't be used."""


class BoardError(MiaiError):
    """A graph that can't be a board, or a point that is not on it."""


class IllegalMove(MiaiError):
    """A move, or an arrangement of stones, that the rules don't allow."""


class FileError(MiaiError):
    """A file that can't be read. The message gives the file, the place and the cause."""


class FileWarning(UserWarning):
    """A file was passed over, or was read but not quite as it was meant."""


class IllegalMoveWarning(FileWarning):
    """A record was read only as far as a move that can't be played."""
