"""Runs as each kernel of `course lab` starts: a NameError that only needs cells run will say so.

Python's own prompt runs it too, and so does a kernel without the course. It imports nothing of
ours, and leaves no name behind.
"""


def _start() -> None:
    import json
    import os
    import symtable
    from pathlib import Path

    def defines(source: str, name: str) -> bool:
        try:
            symbol = symtable.symtable(source, "cell", "exec").lookup(name)
        except (SyntaxError, ValueError, KeyError):
            return False
        return symbol.is_local()

    def code_above(cell_id: str | None) -> list[str]:
        """By the saved notebook. Above a cell that is not saved yet, only the first is certain."""
        try:
            cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
            code = [cell for cell in cells if cell["cell_type"] == "code"]
            place = next((i for i, cell in enumerate(code) if cell.get("id") == cell_id), 1)
            return ["".join(cell["source"]) for cell in code[:place]]
        except (OSError, ValueError, KeyError, TypeError):
            return []

    def advise(result: object) -> None:
        error = getattr(result, "error_in_exec", None)
        if type(error) is not NameError or not error.name:
            return
        if any(defines(source, error.name) for source in code_above(result.info.cell_id)):
            from IPython.display import display

            advice = (
                f"{error.name} comes from a cell above, which has not run to its end since the "
                "kernel started. Your work is still here. Click on this cell, choose Run → Run All "
                "Above Selected Cell, and then run this one again."
            )
            marked = advice.replace(error.name, f"<code>{error.name}</code>", 1)
            html = f'<div class="course-advice">{marked}</div>'
            display({"text/html": html, "text/plain": advice}, raw=True)

    if "get_ipython" in globals():
        globals()["get_ipython"]().events.register("post_run_cell", advise)
    own = Path(os.environ.get("COURSE_OWN_STARTUP", ""))
    if own.is_file():
        exec(compile(own.read_bytes(), own, "exec"), globals())


globals().pop("_start")()
