"""The charts under the score's: as many as can be read in the room, and the rest a key away."""

from collections.abc import Sequence

from textual.containers import Grid

from snaketui.widgets.history_charts import HistoryChart, SpeciesChart

_LEAST_WIDTH, _LEAST_HEIGHT = 24, 8  # of a chart, with the gap to the next


class ChartPages(Grid):
    DEFAULT_CSS = "ChartPages { grid-gutter: 0 2; }"

    def __init__(self, charts: Sequence[HistoryChart]) -> None:
        super().__init__(*charts)
        self._charts = self._offered = charts
        self._page = 0
        self._in_rows = False
        self.page_count = 1

    def offer(self, charts: Sequence[HistoryChart], in_rows: bool) -> None:
        """These of its charts: side by side, or `in_rows` of two."""
        self._offered, self._in_rows = charts, in_rows
        self._arrange()

    def turn_page(self) -> None:
        self._page = (self._page + 1) % self.page_count
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def _span(self, chart: HistoryChart) -> int:
        return 2 if self._in_rows and isinstance(chart, SpeciesChart) else 1

    def _arrange(self) -> None:
        width, height = self.size
        places = (
            2 * ((height + 1) // _LEAST_HEIGHT) if self._in_rows else (width + 2) // _LEAST_WIDTH
        )
        pages: list[list[HistoryChart]] = [[]]
        for chart in self._offered:
            if pages[-1] and sum(map(self._span, [*pages[-1], chart])) > places:
                pages.append([])
            pages[-1].append(chart)
        self.page_count = len(pages)
        page = pages[min(self._page, len(pages) - 1)]
        spans = list(map(self._span, page))
        if self._in_rows and sum(spans) % 2:  # the last has its row to itself
            spans[-1] = 2
        self.styles.grid_size_columns = 2 if self._in_rows else max(1, len(page))
        for chart in self._charts:
            chart.display = chart in page
        for chart, span in zip(page, spans, strict=True):
            chart.styles.column_span = span
