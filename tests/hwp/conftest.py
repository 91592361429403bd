import pytest

from tests.hwp.files import hwp5, hwpx


@pytest.fixture(params=[hwp5, hwpx])
def make(request):
    """Makes a file from lists of paragraphs, one list a section: once in each format."""
    return request.param
