"""The workbench: grows, tunes, tests and explains a tree for the reader's own table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treeprimer.core.table import Table
    from treeprimer.core.tree import Tree
    from treeprimer.workbench.method.findings import Findings
    from treeprimer.workbench.source import Source

__all__ = ["current"]


@dataclass(repr=False, eq=False)
class Current:
    """What is on the workbench, for a Python cell. Each part is None until the reader has got that far."""

    table: Table | None = None
    train: Table | None = None
    test: Table | None = None
    tree: Tree | None = None
    _study: tuple[Source, Findings] | None = None

    def predict(self, rows: Any, **options: Any) -> Table:
        """New rows with their predictions and reasons. Each column is read as the study's own was.

        Args:
            rows: A data frame, a dict of lists, or a file's path or bytes.
            **options: Those of `read_table`, for these rows.
        """
        from treeprimer.core.errors import DataError
        from treeprimer.reading.like import read_like
        from treeprimer.workbench.method.new_rows import NewRows

        if self._study is None:
            raise DataError("The workbench has no tree yet: go on to step 4, Tune.")
        source, found = self._study
        new = NewRows(source, found, read_like(rows, source.reading, **options))
        new.check()
        return new.table()

    def __repr__(self) -> str:
        ready = [
            f"current.{name}"
            for name in ("table", "train", "test", "tree")
            if getattr(self, name) is not None
        ]
        if not ready:
            return "No table is ready. Choose one, and settle any questions in step 2, Check."
        return f"Ready to use: {', '.join(ready)}"


current = Current()
