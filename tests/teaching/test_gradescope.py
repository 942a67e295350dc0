"""The zip's two scripts, laid out as Gradescope does."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.courses import course, marks, solved, submit
from tests.support.term import SHORT, WEEK


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_it_gives_the_marks_and_the_diagnoses_of_course_grade(term, tmp_path):
    top = tmp_path / "autograder"
    course("gradescope", WEEK, "--output", "for.zip", cwd=term)
    with zipfile.ZipFile(term / "for.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
        assert (term / ".course_secret").read_bytes() not in everything
        assert b"BEGIN SOLUTION" not in archive.read("assignment.json")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(top / "source")
    bare = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}

    def run(script):
        command, environment = ["bash", top / "source" / script], bare | {"AUTOGRADER": str(top)}
        done = subprocess.run(command, cwd="/", env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def results_for(path):
        shutil.rmtree(top / "submission", ignore_errors=True)
        shutil.copytree(path.parent, top / "submission")
        run("run_autograder")
        return json.loads((top / "results" / "results.json").read_text())

    run("setup.sh")
    results = results_for(
        submit(term, "a", WEEK, solved(WEEK, term, weighted_sum=SHORT), "my (1).ipynb")
    )
    course("grade", WEEK, cwd=term)
    theirs = {f"{test['name']}_check": test["score"] for test in results["tests"]}
    assert theirs | {"summary": None} == marks(term, "a", WEEK) and results["score"] == 2
    assert "A change to line 3 alone" in results["tests"][0]["output"]
    assert "NOT GRADED" in results_for(submit(term, "b", WEEK, b"%PDF"))["output"]
