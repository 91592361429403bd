"""The Python call."""

import os
from pathlib import Path

from pdf_to_md.disk.paths import locate
from pdf_to_md.errors import ConversionError, explain
from pdf_to_md.jobs.batch import Batch, plan_outputs
from pdf_to_md.jobs.scheduler import run_batch
from pdf_to_md.options import Options
from pdf_to_md.run.outcomes import Result


def convert(
    path: str | os.PathLike[str],
    output_dir: str | os.PathLike[str] | None = None,
    *,
    pages: str = "",
    password: str = "",
    backend: str = "",
    routing: str = "auto",
    ocr: bool = False,
    keep_running_text: bool = False,
    review: bool = False,
    force: bool = False,
) -> Result:
    """Write one document's Markdown beside it, or in `output_dir`. Raises ConversionError if there is none.

    Pages that are pending or failed are no error: look at `status`.
    """
    options = Options(
        pages=pages,
        password=password,
        backend=backend,
        routing=routing,
        ocr=ocr,
        keep_running_text=keep_running_text,
        review=review,
        force=force,
    )
    try:
        source = locate(os.fspath(path))
        if os.path.isdir(source):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            raise ConversionError("not_a_file", f"{source} is a folder.", "Call convert once for each file in it.")
        batch = Batch(options, *plan_outputs([source], Path(output_dir) if output_dir else None))
        run_batch(batch)
    except (ImportError, OSError) as error:
        raise explain(error) from error
    (result,) = batch.results
    if result.error:
        raise ConversionError(**result.error)
    return result
