"""The one error that users see."""

import errno
import os

TRY_A_FRESH_COPY = "Save a fresh copy from the program that made it, and convert that."
OUR_FAULT = (
    "The file may be sound. Please report this message. Until it is mended, --pages or --backend may get round it."
)
DAMAGE_ERRORS = ("FzErrorFormat", "FzErrorSyntax", "FileDataError")  # MuPDF's, by name, so that it need not be loaded
DETAIL_CHARACTERS = 200
DOWNLOAD_AGAIN = "Download or copy it again."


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


def missing_library(error: BaseException) -> ConversionError:
    """A library may answer a missing DLL with an error of its own, so the whole chain is read."""
    cause: BaseException | None = error
    while cause and "DLL load failed" not in str(cause):
        cause = cause.__cause__ or cause.__context__
    if cause:
        fix = "Install Microsoft's Visual C++ runtime, as with: winget install Microsoft.VCRedist.2015+.x64"
        return ConversionError("missing_library", "Windows lacks a DLL that the libraries need.", fix)
    fix = 'Run the script with "uv run", or install the libraries with: python -m pip install "SKILL FOLDER"'
    if isinstance(error, ModuleNotFoundError):
        return ConversionError("missing_library", f"This Python lacks {error.name}.", fix)
    return ConversionError("missing_library", f"A library does not load: {str(error)[-DETAIL_CHARACTERS:]}.", fix)


def explain(error: Exception) -> ConversionError:
    """Any error, as one that names its cause and a fix."""
    if isinstance(error, ConversionError):
        return error
    if isinstance(error, ImportError):
        return missing_library(error)
    if isinstance(error, MemoryError):
        return ConversionError("too_large", "The file needs more memory than there is.", "Convert it in --pages.")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return ConversionError("disk_full", "The disk is full.", "Free some space or use -o, and run again.")
    if isinstance(error, OSError) and error.filename:
        place = error.filename2 or error.filename
        place = os.path.dirname(place) if str(place).endswith(".tmp") else place  # noqa: PTH120
        fix = "Choose another folder with -o, or close any program that holds the file."
        return ConversionError("unwritable", f"Cannot write to {place}: {error.strerror}.", fix)
    detail = f"{type(error).__name__}: {str(error)[:DETAIL_CHARACTERS]}"
    if type(error).__name__ in DAMAGE_ERRORS:
        return ConversionError("reader_failed", f"The file could not be read ({detail}).", TRY_A_FRESH_COPY)
    return ConversionError("reader_failed", f"pdf-to-md met a fault of its own ({detail}{_place(error)}).", OUR_FAULT)


def _place(error: Exception) -> str:
    """The last line of ours that it passed, for a report."""
    place, step = "", error.__traceback__
    while step:
        if (module := step.tb_frame.f_globals.get("__name__", "")).startswith("pdf_to_md."):
            place = f", at {module}:{step.tb_lineno}"
        step = step.tb_next
    return place
