"""Look for one or two edits after which every case passes, and choose the likeliest."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from autograder.checking import values
from autograder.checking.calling import call
from autograder.checking.exercise import Mistake
from autograder.tutor.bench import Bench
from autograder.tutor.evidence import flat
from autograder.tutor.following import Follower
from autograder.tutor.stepping import Notes
from autograder.tutor.trees import Path
from autograder.tutor.variants import Edit, Variants, statements

WORK, WORK_A_STATEMENT, MOST_WORK = 900_000, 90_000, 3_000_000  # in the runner's microseconds
_LEADS = 8  # first edits from which to look for a second


@dataclass
class Draft:
    """The answer after some edits, with what one run of it on the probe has shown."""

    tree: ast.Module
    edits: tuple[Edit, ...] = ()
    notes: Notes = field(default_factory=dict)
    has_result: bool = False
    progress: float = 0


class Search:
    def __init__(self, bench: Bench, mistakes: Sequence[Mistake]) -> None:
        self._bench, self._start = bench, Draft(bench.program.tree)
        count = len(statements(self._start.tree))
        self._budget = bench.runner.work + min(MOST_WORK, WORK + WORK_A_STATEMENT * count)
        made = (call(m.code, bench.probe.arguments) for m in mistakes if not bench.probe.verify)
        self._mistaken = {_key(m.value) for m in made if m.error is None}
        self._leads: dict[Any, Draft] = {}
        self._had: set[float] = set()

    def mend(self) -> Draft | None:
        """An edit with no `changes` stands for a right answer's value: see `following`."""
        start, bench = self._start, self._bench
        if (function := bench.load(start.tree)) is None:
            return None
        called = bench.run(function, bench.probe, start.notes)
        if bench.is_right(bench.probe, called):  # it isn't the code that was judged
            return None
        start.has_result = called.error is None
        self._mistaken.discard(_key(called.value))
        self._had = bench.numbers_in([*start.notes.values(), called.value])
        variants, paths = self._variants(start), self._suspects_first(start)
        if found := self._best(start, self._slight(variants, paths), self._share(0.5)):
            return found
        follower = Follower(bench)
        followed = follower.first_wrong(start.tree, self._share(0.3))
        paths = sorted(paths, key=lambda path: not followed or path != followed[0])
        until = self._share(0.45)
        for path in paths[:1] if followed else paths:
            if found := self._best(start, variants.larger(path), until):
                return found
        return self._with_two_edits(None if followed else follower) or (
            Draft(start.tree, (followed[1],)) if followed else None
        )

    def _with_two_edits(self, follower: Follower | None) -> Draft | None:
        leads = sorted(self._leads.values(), key=lambda draft: -draft.progress)[:_LEADS]
        for lead in leads:
            edits = self._slight(self._variants(lead), self._suspects_first(lead))
            if found := self._best(lead, edits, self._share(0.4)):
                return found
        for lead in leads[:3] if follower else ():
            assert follower is not None
            if followed := follower.first_wrong(lead.tree, self._budget):
                return Draft(lead.tree, (*lead.edits, followed[1]))
        for lead in leads[:2]:
            variants = self._variants(lead)
            for path in self._suspects_first(lead):
                if found := self._best(lead, variants.larger(path), self._budget):
                    return found
        return None

    def _share(self, part: float) -> int:
        """The work at which to stop, for a part of what is left."""
        done = self._bench.runner.work
        return done + int(part * (self._budget - done))

    def _variants(self, draft: Draft) -> Variants:
        notes: Notes = {}
        if function := self._bench.load(draft.tree, closely=True):
            self._bench.run(function, self._bench.probe, notes)
        return Variants(draft.tree, notes, self._bench.right.constants)

    def _suspects_first(self, draft: Draft) -> list[Path]:
        """First those that make strange numbers, then loops and tests, then those not yet reached."""
        strange = self._bench.strange(draft.notes)

        def rank(found: tuple[Path, Any]) -> int:
            key = id(found[1])
            return 2 * (key not in strange[:1]) + (key in draft.notes) - (key in strange[1:])

        return [path for path, _ in sorted(statements(draft.tree), key=rank)]

    def _slight(self, variants: Variants, paths: Sequence[Path]) -> Iterable[Edit]:
        made: list[Edit] = []
        for path in paths:
            edits = [*variants.slight(path)]
            self._bench.runner.work += 30 * len(edits)
            made += edits
            yield from edits
        yield from variants.repeated(sorted(made, key=lambda e: e.spots[0][1].lineno))

    def _best(self, draft: Draft, edits: Iterable[Edit], until: int) -> Draft | None:
        """Of the edits that mend a draft, the one that leaves fewest strange numbers on the way.

        So a second slip that would cancel the first is passed over.
        """
        bench, mends = self._bench, []
        for edit in edits:
            if bench.runner.work > until:
                break
            bench.runner.work += 60
            new = Draft(edit.made_in(draft.tree), (*draft.edits, edit))
            if self._is_mended(new):
                mends.append((len(bench.strange(new.notes)), len(edit.spots), len(mends), new))
                if mends[-1][0] == 0:
                    break
                until = min(until, bench.runner.work + 150_000)
        return min(mends)[-1] if mends else None

    def _is_mended(self, draft: Draft) -> bool:
        bench = self._bench
        if (function := bench.load(draft.tree)) is None:
            return False
        bench.runner.read = []
        called = bench.run(function, bench.probe, draft.notes)
        is_right = bench.is_right(bench.probe, called)
        if is_right and bench.passes(partial(bench.run, function)):
            return True
        if not draft.edits[1:]:
            numbers = bench.numbers_in([*draft.notes.values(), called.value])
            gained = (numbers & bench.known) - self._had
            lost = (self._had & bench.known) - numbers
            draft.progress = (
                100 * is_right
                + 20 * (called.error is None and _key(called.value) in self._mistaken)
                + 5 * (called.error is None and not self._start.has_result)
                + 30 * (len(gained) - len(lost)) / (len(numbers) + 1)
                + (len(gained) > len(lost))
            )
            if draft.progress > 0:
                self._leads.setdefault((frozenset(numbers), is_right and id(draft)), draft)
        return False


def _key(result: Any) -> Any:
    return values.size(result), flat([result]).tobytes()
