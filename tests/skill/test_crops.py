import pytest

from pdf_to_md.core.document import Note, Picture, Reading, walk
from pdf_to_md.core.geometry import Box
from pdf_to_md.options import Options
from pdf_to_md.output.claim import Claim
from pdf_to_md.output.previous import Previous
from pdf_to_md.output.readings import crop_name
from pdf_to_md.output.work_folder import WorkFolder
from pdf_to_md.run.transcripts import Transcripts, unread_crops

BOX = Box(10, 20, 200, 60)


@pytest.mark.parametrize(
    ("reading", "left"),
    [("$$x^2$$", [Reading]), ("x^2", [Picture, Reading]), ("[illegible]", [Picture, Reading])],
)
def test_a_formulas_picture_gives_way_to_latex_alone_even_in_a_note(tmp_path, reading, left):
    work = WorkFolder(tmp_path)
    work.write(f"{crop_name(1, BOX)}.md", reading.encode())
    note = Note("a", "1", [Picture(b"x", "png", box=BOX, holds="formula")])
    blocks = Transcripts(Claim(tmp_path / "a.md", Previous(), work, ""), Options()).with_crops_read([note])
    assert [type(block) for block in walk(blocks) if isinstance(block, Picture | Reading)] == left
    assert not list(unread_crops(blocks))
