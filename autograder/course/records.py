"""What the gradebook's marks were given for, in a table of our own beside nbgrader's.

It is in the gradebook so that it changes in the same transaction as the marks.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.preprocessors import SaveCells
from sqlalchemy import Column, MetaData, String, Table, Text, inspect, select

_TABLE = Table(
    "course_record",
    MetaData(),
    Column("notebook_id", String(32), primary_key=True),
    Column("record", Text()),
)


@dataclass
class Record:
    """About one submitted notebook, by the nbgrader id of each graded cell.

    Args:
        basis: the digest of the cell's answer, and its points, as the marker now sees them.
        doubted: a manual mark and its extra credit, and the other basis that they were given for.
        dropped: the manual mark and extra credit on a cell that the assignment no longer has.
        comments: the comment on such a cell.
        stamped: whether the time of handing in came from the submission's own file.
    """

    basis: dict[str, list[Any]] = field(default_factory=dict)
    doubted: dict[str, list[Any]] = field(default_factory=dict)
    dropped: dict[str, list[float | None]] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    stamped: bool = False


class Records:
    """Nothing here commits."""

    def __init__(self, book: api.Gradebook) -> None:
        self._db = book.db
        self._has_table = False

    def read(self, notebook: api.SubmittedNotebook) -> Record:
        self._has_table = self._has_table or inspect(self._db.connection()).has_table(_TABLE.name)
        query = select(_TABLE.c.record).where(_TABLE.c.notebook_id == notebook.id)
        text = self._db.execute(query).scalar() if self._has_table else None
        return Record(**json.loads(text or "{}"))

    def write(self, notebook: api.SubmittedNotebook, record: Record) -> None:
        if not self._has_table:
            _TABLE.create(self._db.connection(), checkfirst=True)
        self._db.execute(_TABLE.delete().where(_TABLE.c.notebook_id == notebook.id))
        self._db.execute(
            _TABLE.insert(), {"notebook_id": notebook.id, "record": json.dumps(asdict(record))}
        )


class SaveChangedCells(SaveCells):
    """nbgrader's `SaveCells`, except that cells may come and go after work has been graded."""

    def _create_notebook(self, nb: NotebookNode) -> None:
        try:
            stored = self.gradebook.find_notebook(self.notebook_id, self.assignment_id)
        except api.MissingEntry:
            stored = None
        if stored is None:  # nbgrader would commit each cell by itself
            kernel = json.dumps(nb.metadata.get("kernelspec", {}))
            self._follow(
                self.gradebook.add_notebook(self.notebook_id, self.assignment_id, kernelspec=kernel)
            )
            return
        if stored.submissions:
            self._follow(stored)
        super()._create_notebook(nb)

    def _follow(self, stored: api.Notebook) -> None:
        """Give the gradebook this notebook's cells. Marks on those that go are kept in the records."""
        db, records = self.gradebook.db, Records(self.gradebook)
        kinds = [
            (api.GradeCell, stored.grade_cells, self.new_grade_cells),
            (api.TaskCell, stored.task_cells, self.new_task_cells),
            (api.SolutionCell, stored.solution_cells, self.new_solution_cells),
            (api.SourceCell, [*stored.source_cells], self.new_source_cells),
        ]
        gone = [cell for _, old, new in kinds for cell in old if cell.name not in new]
        added = [
            kind(name=name, notebook_id=stored.id, **info)
            for kind, old, new in kinds
            for name, info in new.items()
            if name not in {cell.name for cell in old}
        ]
        if not gone and not added:
            return
        db.add_all(added)
        db.flush()
        gone_ids = {cell.id for cell in gone}
        for notebook in stored.submissions:
            record = records.read(notebook)
            for grade in [grade for grade in notebook.grades if grade.cell_id in gone_ids]:
                if grade.manual_score is not None or grade.extra_credit:
                    record.dropped[grade.name] = [grade.manual_score, grade.extra_credit]
                db.delete(grade)
            for comment in [
                comment for comment in notebook.comments if comment.cell_id in gone_ids
            ]:
                if comment.manual_comment:
                    record.comments[comment.name] = comment.manual_comment
                db.delete(comment)
            for cell in added:
                ids = {"cell_id": cell.id, "notebook_id": notebook.id}
                if isinstance(cell, api.GradeCell | api.TaskCell):
                    mark, extra = record.dropped.pop(cell.name, [None, None])
                    db.add(api.Grade(**ids, manual_score=mark, extra_credit=extra))
                if isinstance(cell, api.SolutionCell | api.TaskCell):
                    db.add(api.Comment(**ids, manual_comment=record.comments.pop(cell.name, None)))
            records.write(notebook, record)
        db.flush()
        for cell in gone:
            db.delete(cell)
        db.commit()
