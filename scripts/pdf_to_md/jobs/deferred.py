"""How a worker hands a document back, for work that is better done for the whole batch."""

from pdf_to_md.jobs.caching import Cache


class Deferred(Exception):
    """The document's steps start again once the work is done, and find its result in the work folder."""


class PartsWanted(Deferred):
    """A long PDF's pages, in parts for every core to take from."""

    def __init__(self, parts: list[list[int]], sha256: str, cache: Cache) -> None:
        super().__init__(parts, sha256, cache)
        self.parts = parts
        self.sha256 = sha256
        self.cache = cache


class BackendsWanted(Deferred):
    """Pages for outside backends, each of which starts once for all documents."""

    def __init__(self, cache: Cache, file_type: str, pages: dict[str, list[int]]) -> None:
        super().__init__(cache, file_type, pages)
        self.cache = cache
        self.file_type = file_type
        self.pages = pages
