"""The one error that users see."""

import errno
import os

TRY_A_FRESH_COPY = "Save a fresh copy from the program that made it, and convert that."


class ConversionError(Exception):
    """A stable `code` for programs, a `message` that names the cause, and a `fix` to try."""

    def __init__(self, code: str, message: str, fix: str) -> None:
        super().__init__(code, message, fix)
        self.code = code
        self.message = message
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.message} {self.fix}"

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message, "fix": self.fix}


def password_error(password: str) -> ConversionError:
    if password:
        return ConversionError("wrong_password", "The password is wrong.", "Give the right one with --password.")
    return ConversionError("password_required", "The file needs a password.", "Give it with --password.")


def missing_library(name: str | None) -> ConversionError:
    fix = 'Run the script with "uv run", or install the libraries with: python -m pip install "SKILL FOLDER"'
    return ConversionError("missing_library", f"This Python lacks {name}.", fix)


def explain(error: Exception) -> ConversionError:
    """Any error, as one that names its cause and a fix."""
    if isinstance(error, ConversionError):
        return error
    if isinstance(error, ModuleNotFoundError):
        return missing_library(error.name)
    if isinstance(error, MemoryError):
        return ConversionError("too_large", "The file needs more memory than there is.", "Convert it in --pages.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return ConversionError("disk_full", "The disk is full.", "Free some space or use -o, and run again.")
    if isinstance(error, OSError) and error.filename:
        place = error.filename2 or error.filename
        place = os.path.dirname(place) if str(place).endswith(".tmp") else place  # noqa: PTH120
        fix = "Choose another folder with -o, or close any program that holds the file."
        return ConversionError("unwritable", f"Cannot write to {place}: {error.strerror}.", fix)
    message = f"The file could not be read ({type(error).__name__}: {str(error)[:200]})."
    return ConversionError("reader_failed", message, TRY_A_FRESH_COPY)
