"""Parts a designed page into its figures and its text. The layout model proposes, and what is drawn settles."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, permutations

from pdf_to_md.core.geometry import Box, clusters_of, union
from pdf_to_md.core.rules import report
from pdf_to_md.language.captions import CAPTION, is_caption_or_credit
from pdf_to_md.pdf.engine.layout_model import regions
from pdf_to_md.pdf.layout.figure_bounds import MIN_DRAWING, Area, is_prose
from pdf_to_md.pdf.page.axes import upright_axes
from pdf_to_md.pdf.page.producer import habits_of
from pdf_to_md.pdf.page.ruling import ruling_of
from pdf_to_md.pdf.page.shapes import shapes_of
from pdf_to_md.pdf.page_model import Line, Snapshot, Span
from pdf_to_md.pdf.text.lines import build_lines
from pdf_to_md.pdf.text.prose import PROSE_LINES

MIN_LABELS = 3  # spans near a drawing; with fewer there is nothing to part from the text around it
SHARED = 0.5  # of the smaller of two areas, for them to be one figure
NEARLY_ALL = 0.9
BACKDROP_GROWTH = 3.0  # an image with this many times the area of a drawing on it lies behind other things too
TITLE_GAP = 3.0  # ems between a figure or a table and its title or its credit
CHART_MARGIN = 6.0  # ems around the axes and the strokes, for a legend and for slanted labels
TITLE_KINDS = ("caption", "section-header", "title")


def are_one(a: Box, b: Box) -> bool:
    return a.overlap(b) > SHARED * min(a.area, b.area)


class Segments:
    """Only a page with an axis or a labelled drawing pays for the model. Hancom's pages are parted by their cells."""

    def __init__(self, snapshot: Snapshot, spans: list[Span], drawings: list[Box], em: float) -> None:
        self.snapshot, self.spans, self.drawings, self.em = snapshot, spans, drawings, em
        self.shapes = shapes_of(snapshot)
        is_drawn_on = self.shapes.art or self.shapes.panels or snapshot.images
        self.axes = [union(tick.box for tick in axis) for axis in upright_axes(spans)] if is_drawn_on else []
        is_labelled = any(sum(d.grown(em).holds_centre(span.box) for span in spans) >= MIN_LABELS for d in drawings)
        self.proposed = regions(snapshot) if (self.axes or is_labelled) and not habits_of(snapshot).hancom else []
        self.titles, self.tables = self._texts(*TITLE_KINDS), self._texts("table")
        captions = [line.box for line in self.lines if CAPTION.match(line.text)] if self.proposed else []
        self.titles += [box for box in captions if not any(title.overlap(box) for title in self.titles)]

    def _texts(self, *kinds: str) -> list[Box]:
        boxes = (region.box.grown(self.em / 4) for region in self.proposed if region.kind in kinds)
        return [box for box in boxes if not any(are_one(box, axis) for axis in self.axes)]

    @cached_property
    def lines(self) -> list[Line]:
        return build_lines(self.spans, self.snapshot)

    def figures(self, images: list[Box]) -> Iterator[Area]:
        charts = [chart for r in self.proposed if r.kind == "picture" and (chart := self._chart_in(r.box))]
        # Strokes that reach over several charts, or from one into a table, give way to the charts.
        drawings = charts + [
            drawing
            for drawing in self.drawings
            if not any(are_one(drawing, chart) for chart in charts)
            or sum(are_one(drawing, other) for other in (*charts, *self.tables)) == 1
        ]
        drawings += self._plots([axis for axis in self.axes if not any(are_one(axis, d) for d in drawings)])
        images = [image for image in images if not self._is_behind(image, drawings)]
        for cluster in clusters_of(drawings + images, gap=-self.em / 2):
            if not any(member in drawings for member in cluster.members):
                yield Area(cluster.box, False, self.snapshot.box)
                continue
            rooms = list(self._rooms(cluster.box, self.snapshot.box)) if self.proposed else [self.snapshot.box]
            for room in rooms:
                box = cluster.box.within(room)
                if len(rooms) == 1 or self._is_figure(box, images):
                    room = self._within_rules(box, room)
                    yield Area(box.within(room), True, room)

    def _chart_in(self, words: Box) -> Box | None:
        """The model bounds a chart by its words alone, so the strokes among them are added."""
        box, reach = words.grown(self.em / 4), words.grown(self.em)
        lines = [line for line in self.lines if box.holds_centre(line.box)]
        if (
            min(box.width, box.height) < MIN_DRAWING * self.em
            or not any(are_one(box, drawn) for drawn in (*self.axes, *self.drawings))
            or sum(is_prose(line, self.em) for line in lines) >= PROSE_LINES
        ):
            return None
        report("is proposed as a figure", "the layout model", box)
        parts = (s for s in (*self.shapes.art, *self.shapes.panels) if reach.overlap(s) > NEARLY_ALL * s.area > 0)
        return union([box, *parts, *(line.box for line in lines)])

    def _plots(self, axes: list[Box]) -> Iterator[Box]:
        """An axis shows that the strokes beside it are a chart, however few or flat they are."""
        for axis in axes:
            lane = axis.grown(self.em)._replace(x0=0, x1=self.snapshot.width)
            level = [art for art in self.shapes.art if art.within(lane) == art]
            if near := [c.box for c in clusters_of(level, self.em) if c.box.gap_across(axis) < TITLE_GAP * self.em]:
                yield union([axis, *near])

    def _is_behind(self, image: Box, drawings: list[Box]) -> bool:
        on_it = [drawing for drawing in drawings if are_one(drawing, image)]
        if not on_it or image.area < BACKDROP_GROWTH * max(drawing.area for drawing in on_it):
            return False
        beside = (s for s in self.spans if image.holds_centre(s.box) and not any(d.overlap(s.box) for d in on_it))
        return sum(1 for _ in beside) >= MIN_LABELS

    def _is_figure(self, box: Box, images: list[Box]) -> bool:
        is_large = min(box.width, box.height) >= MIN_DRAWING * self.em
        return is_large and any(box.holds_centre(part) for part in (*self.axes, *self.shapes.art, *images))

    def _rooms(self, box: Box, room: Box) -> Iterator[Box]:
        """Titles that stand side by side each have a lane, and a credit or a caption ends the figure over it."""
        box, reach = box.within(room), box.within(room).grown(TITLE_GAP * self.em)
        titles = (title for title in self.titles if reach.overlap(title) and title.gap_across(box) < 0)
        pairs = (pair for pair in permutations(titles, 2) if abs(pair[0].y0 - pair[1].y0) < self.em)
        if x := next(filter(None, (self._gutter(box, a, b) for a, b in pairs if a.x1 < b.x0)), None):
            yield from self._rooms(box, room._replace(x1=x))
            yield from self._rooms(box, room._replace(x0=x))
            return
        lane = Box(box.x0, box.y0 + MIN_DRAWING * self.em, box.x1, min(reach.y1, room.y1))
        ends = (line.box for line in self.lines if lane.holds_centre(line.box) and is_caption_or_credit(line.text))
        ticks = [axis for axis in self.axes if are_one(axis, box)]
        if end := next((end for end in ends if not any(a.y0 < end.y0 and end.y1 < a.y1 for a in ticks)), None):
            yield from self._rooms(box, room._replace(y1=end.y0))
            yield from self._rooms(box, room._replace(y0=end.y1)) if end.y1 < box.y1 else ()
        else:
            yield room

    def _gutter(self, box: Box, left: Box, right: Box) -> float | None:
        """The white between the figures of two titles: where the second title starts, or else the widest."""
        rules = (rule for rule in self.shapes.rules if rule.width < SHARED * box.width)
        parts = (part for part in (*self.shapes.art, *rules, *(s.box for s in self.spans)) if box.holds_centre(part))
        runs = sorted(cluster.box for cluster in clusters_of([Box(p.x0, 0, p.x1, 1) for p in parts], gap=0))
        gaps = [(a.x1, b.x0) for a, b in pairwise(runs) if left.centre[0] < b.x0 and a.x1 < right.centre[0]]
        if not gaps:
            return None
        return sum(max(gaps, key=lambda gap: (gap[0] - self.em < right.x0 < gap[1] + self.em, gap[1] - gap[0]))) / 2

    def _within_rules(self, box: Box, room: Box) -> Box:
        """A rule that passes over or under the ticks is no grid line, and ends a chart."""
        if not (own := [axis for axis in self.axes if box.grown(2 * self.em).within(room).holds_centre(axis)]):
            return room
        ticks, rules = union(own), ruling_of(self.snapshot).across.lines
        levels = [rule.at for rule in rules if rule.start <= ticks.x0 + self.em and rule.end > ticks.x1 + self.em]
        top = max((y for y in levels if y < ticks.y0), default=room.y0)
        bottom = min((y for y in levels if y > ticks.y1), default=room.y1)
        plot = union([ticks, *(art for art in self.shapes.art if box.holds_centre(art))]).grown(CHART_MARGIN * self.em)
        return room.within(Box(room.x0, max(top, plot.y0), room.x1, min(bottom, plot.y1)))
