"""What student code can't reach. Every probe aims at a file or a server that the test has made."""

import os
import socket
import sys
import threading
import time

import psutil
import pytest

from autograder.folder import CourseError
from autograder.running import hosts, sandbox
from autograder.running.hosts import ForkingHost, Setting, SpawningHost
from autograder.running.job import Job, Step, run
from autograder.running.limits import Limits
from tests.support import courses
from tests.support.courses import autograded, course, solved, submit, with_cell

needs_sandbox = pytest.mark.skipif(
    bool(sandbox.obstacle()) and not os.environ.get("COURSE_REQUIRE_TOOLS"),
    reason=f"{sandbox.obstacle()}, so containment was not tested",
)
pytestmark = [pytest.mark.xdist_group("containment"), pytest.mark.usefixtures("cold")]
LIMITS = Limits(cell_seconds=4, memory_mb=200, processes=4, file_mb=1, submission_mb=1)
CHAPTER = "00_start_here"


def told(host, *sources):
    """What each cell printed, or the error that it met."""
    steps = [Step(i, "student", source) for i, source in enumerate(sources)]
    outputs = run(host, Job(steps, {"given.txt": b"given"}, 7, host.setting)).outputs
    return [
        "".join(o.get("text") or f"{o.get('ename')}: {o.get('evalue')}" for o in cell).strip()
        for cell in outputs.values()
    ]


@pytest.fixture(scope="module")
def host():
    host = hosts.new_host(Setting(LIMITS))
    yield host
    host.close()


@needs_sandbox
def test_the_course_folder_and_the_environment_are_out_of_reach(root, monkeypatch):
    monkeypatch.setenv("TOKEN", "t")
    other = submit(root, "other", CHAPTER, solved(CHAPTER))
    paths = [other, root / "gradebook.db", root / ".course_secret", root / "solutions"]
    probe = f"import os\nprint([os.path.exists(p) for p in {[*map(str, paths)]}], 'TOKEN' in os.environ)"
    submit(root, "curious", CHAPTER, with_cell(solved(CHAPTER), probe, "weighted_sum"))
    (root / "submitted" / "linked" / CHAPTER).mkdir(parents=True)
    (root / "submitted" / "linked" / CHAPTER / other.name).symlink_to(other)
    result = course("grade", CHAPTER, cwd=root)
    assert "[False, False, False, False] False" in str(autograded(root, "curious", CHAPTER))
    assert "No score for linked" in result.stdout and "No sandbox" not in result.stderr


@needs_sandbox
def test_a_course_inside_a_readable_folder_is_hidden_too(tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    (site / "course").mkdir(parents=True)
    (site / "course" / "secret").touch()
    monkeypatch.setattr(sys, "path", [*sys.path, str(site)])
    host = ForkingHost(Setting(LIMITS, private=(str(site / "course"),)))
    seen = told(
        host, f"import os; print(os.listdir({str(site)!r}), os.listdir({str(site / 'course')!r}))"
    )
    host.close()
    assert seen == ["['course'] []"]


@needs_sandbox
def test_nothing_outside_the_scratch_folder_can_be_written(host, tmp_path):
    code = sandbox.PACKAGES[0] / "written-by-a-test"
    attempts = [f"open({str(path)!r}, 'w')" for path in (tmp_path / "a", code)]
    outside, package, inside = told(host, *attempts, "print(open('mine', 'w').write('ok'))")
    assert "Error" in outside and "Read-only" in package and inside == "2"
    assert not code.exists() and not any(tmp_path.iterdir())


@needs_sandbox
def test_there_is_no_network(host):
    with socket.create_server(("127.0.0.1", 0)) as server:
        socket.create_connection(server.getsockname(), 5).close()
        (said,) = told(host, f"import socket; socket.create_connection({server.getsockname()}, 2)")
    assert said.startswith("ConnectionRefusedError")


@needs_sandbox
@pytest.mark.parametrize(
    "mess",
    [
        "open('left', 'w').close(); open('/dev/shm/left', 'w').close()",
        "import subprocess; subprocess.Popen(['sleep', '600'], start_new_session=True)",
        "import os; os.makedirs('a/b'); os.chmod('a', 0); os.chmod('.', 0o500)",
        "import numpy; numpy.pi = 3",
    ],
)
def test_nothing_is_left_for_the_next_submission(host, mess):
    look = (
        "import os, numpy, psutil\n"
        "print(os.listdir(), os.listdir('/dev/shm'), len(psutil.pids()), round(numpy.pi, 2))"
    )
    assert told(host, mess + "; print('done')") == ["done"]
    assert told(host, look) == ["['given.txt'] [] 2 3.14"]


def test_processes_and_files_have_limits(host):
    many = (
        "import subprocess, sys, time\n"
        "for _ in range(6): subprocess.Popen([sys.executable, '-Sc', 'import time; time.sleep(60)'])\n"
        "time.sleep(3)"
    )
    processes, file, after = told(host, many, "open('f', 'wb').write(bytes(2**21))", "print(1)")
    assert "more than 4 processes" in processes and after == "1"
    assert "File too large" in file or sys.platform == "win32"


@pytest.mark.parametrize("kind", [SpawningHost, *[ForkingHost] * hasattr(os, "fork")])
def test_each_kind_of_host_carries_on_after_a_crash_without_a_sandbox(kind):
    before = set(psutil.Process().children(recursive=True))
    host = kind(Setting(LIMITS, contained=False))
    seed = "print(a, open('given.txt').read(), os.environ['COURSE_GRADING_SEED'])"
    said = told(host, "import os; a = 1", "os._exit(1)", seed)
    host.close()
    assert "ended the Python process" in said[1] and said[2] == "1 given 7"
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_notebook_has_a_time_limit_of_its_own():
    host = hosts.new_host(Setting(Limits(notebook_seconds=0.2), contained=False))
    steps = [Step(i, "student", "import time; time.sleep(0.3)") for i in range(3)]
    result = run(host, Job(steps, {}, 0, host.setting))
    host.close()
    assert "more than 0.2 seconds" in result.problem


def test_without_bubblewrap_the_command_says_so_once(root, monkeypatch):
    for student in "ab":
        submit(root, student, CHAPTER, solved(CHAPTER))
    monkeypatch.setenv("PATH", str(root / "nothing"))
    result = courses.run("autograder", "grade", CHAPTER, cwd=root)
    assert result.stderr.count("No sandbox") == 1 and "2 graded" in result.stdout


@pytest.mark.parametrize("setting", [{"memory": 1}, {"memory_mb": "lots"}, {"processes": 0}])
def test_a_bad_limit_is_named(setting):
    with pytest.raises(CourseError, match=next(iter(setting))):
        Limits.from_config({"CourseGrade": setting})


@pytest.mark.skipif(sys.platform == "win32", reason="there a pause counts as running")
@pytest.mark.parametrize("work", ["time.sleep(0.05)", "sum(range(10**6))"])
def test_a_pause_of_the_machine_is_not_the_cells_time(tmp_path, work):
    host = hosts.new_host(Setting(Limits(cell_seconds=2), contained=False))
    begun, resumed = tmp_path / "begun", tmp_path / "resumed"

    def pause():
        while not begun.exists():
            time.sleep(0.01)
        family = host.family()
        for process in family:
            process.suspend()
        time.sleep(6)
        resumed.touch()
        for process in family:
            process.resume()

    threading.Thread(target=pause, daemon=True).start()
    wait = f"open({str(begun)!r}, 'w')\nwhile not os.path.exists({str(resumed)!r}): {work}\nprint('done')"
    assert told(host, "import os, time", wait) == ["", "done"]
    host.close()


def test_a_cell_that_the_system_kills_runs_again(tmp_path):
    host = hosts.new_host(Setting(LIMITS, contained=False))
    flag = repr(str(tmp_path / "ran"))
    once = f"import os\nif not os.path.exists({flag}): open({flag}, 'w'); os._exit(9)\nprint(1)"
    assert told(host, once) == ["1"]
    host.close()


def test_only_linux_forks(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert type(hosts.new_host(Setting(LIMITS))) is SpawningHost


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
def test_forbidden_namespaces_get_a_remedy_and_can_stop_the_grading(root, tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    submit(root, "s", CHAPTER, solved(CHAPTER))
    courses.configure(root, "c.CourseGrade.require_sandbox = True")
    said = courses.run("autograder", "grade", CHAPTER, cwd=root, ok=False).stderr
    assert (
        "uid map" in said and "bwrap-userns-restrict" in said and not (root / "autograded").exists()
    )
