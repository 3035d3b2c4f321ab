"""All that a study found, as text, JSON, CSV, pictures and a report."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pylearn.errors import InputError, LimitError
from pylearn.experiments import export, presentation
from pylearn.experiments.results import Comparison, Result
from pylearn.experiments.store import make_folder
from pylearn.files import StrPath, write_atomically
from pylearn.render.document import Block, Section, document_text
from pylearn.render.page import to_html, to_page
from pylearn.render.plot import plot


@dataclass(frozen=True, repr=False)
class Findings:
    title: str
    comparisons: Sequence[Comparison]  # one for each data set
    computed: int = 0  # jobs done in this run
    reused: int = 0  # jobs answered from the store

    @property
    def results(self) -> list[Result]:
        return [result for comparison in self.comparisons for result in comparison.results]

    def to_text(self) -> str:
        """One data set in detail, or an overview of several."""
        if len(self.comparisons) > 1:
            return document_text(presentation.overview(self.comparisons))
        return document_text(_details(self.comparisons[0], pictures=False))

    __repr__ = to_text

    def to_html(self) -> str:
        """The report: one page that needs no other file."""
        return to_page(self.title, self._report())

    def _repr_html_(self) -> str:
        return to_html(self._report())

    def to_picture(self, format: str = "svg") -> bytes:
        """The learning curves, and the mistakes over time."""
        return plot(
            [chart for one in self.comparisons for chart in presentation.charts(one)], format
        )

    def to_json(self) -> dict[str, Any]:
        return export.to_json(self.title, self.comparisons)

    def save(self, folder: StrPath) -> None:
        """Write the exports and the report into a folder, which is made if need be."""
        make_folder(folder)
        for name, write in EXPORTS.items():
            write_atomically(Path(folder, name), write(self))

    def require_complete(self) -> None:
        """Raise InputError if a learner could not run, and LimitError if one was cut short."""
        for comparison in self.comparisons:
            for result in comparison.refused:
                raise InputError(f"{result.name} cannot run on {comparison.data}: {result.refusal}")
        for comparison in self.comparisons:
            for result in comparison.results:
                if any(outcome.status == "limit" for outcome in result.outcomes):
                    raise LimitError(
                        f"{result.name} reached a limit on {comparison.data}, so its figures may "
                        "be too low. Raise the timeout."
                    )

    def _report(self) -> list[Block]:
        if len(self.comparisons) == 1:
            return _details(self.comparisons[0], pictures=True)
        parts = [Section(one.data, _details(one, pictures=True)) for one in self.comparisons]
        return [*presentation.overview(self.comparisons), *parts]


EXPORTS: dict[str, Callable[[Findings], str]] = {
    "results.json": lambda findings: json.dumps(findings.to_json(), ensure_ascii=False) + "\n",
    "results.csv": lambda findings: export.summary_csv(findings.comparisons),
    "splits.csv": lambda findings: export.splits_csv(findings.comparisons),
    "report.html": Findings.to_html,
}


def _details(comparison: Comparison, pictures: bool) -> list[Block]:
    blocks = [*presentation.scores(comparison), *presentation.paired_tests(comparison)]
    if any(result.smaller or result.mistakes for result in comparison.results):
        blocks.append(Section("Learning curves", presentation.curves(comparison)))
        if not pictures:
            return blocks
    for result in comparison.results:
        model = presentation.model(result) if pictures else []
        blocks.append(Section(result.name, [presentation.class_table(result), *model]))
    return blocks
