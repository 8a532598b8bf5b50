"""Long runs: workers, streams, faults and resuming."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import tracemalloc
from itertools import count
from pathlib import Path

import pytest

import navytime
from navytime import Annotator, NavytimeError, report, workers
from navytime.cli.journal import Journal
from navytime.pipeline import Pipeline, model_folder
from navytime.readers.source import MAX_CHARACTERS

COMMAND = [sys.executable, "-m", "navytime.annotate"]
# The command, made to wait for a signal once it has done five documents.
STALLING = """
import signal, sys, time
from navytime import annotate
from navytime.cli.summary import Summary

# A test run in the background inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)

add = Summary.add
def stall(tally, result):
    add(tally, result)
    if tally.done == 5:
        print(flush=True)
        time.sleep(100)
Summary.add = stall
sys.exit(annotate.main())
"""


@pytest.fixture
def news(run, monkeypatch):
    """Twelve records in news.jsonl, of which the third is bad, to be taken two at a time."""
    monkeypatch.setattr("navytime.annotator.BATCH_DOCUMENTS", 2)
    monkeypatch.setenv("PYTHONPATH", str(Path(navytime.__file__).parents[1]))
    lines = [
        json.dumps({"text": f"Mill {n} closed on Monday.", "dct": f"2024-05-{n + 10}"})
        for n in range(12)
    ]
    lines[2] = "{broken"
    Path("news.jsonl").write_text("\n".join(lines))


@pytest.fixture
def saved(run, news):
    """Annotated records, which a real process can write out with no model to load."""
    Path("saved.jsonl").write_text(run("news.jsonl --format json")[1] * 2)


def interrupt(run, arguments):
    """Run the command as far as its fifth document."""
    add, calls = Journal.add, count()

    def add_or_stop(journal, item):
        if next(calls) > 5:
            raise KeyboardInterrupt
        add(journal, item)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Journal, "add", add_or_stop)
        assert run(arguments)[0] == 130


def contents(path):
    files = sorted(Path(path).iterdir()) if Path(path).is_dir() else [Path(path)]
    return [file.read_bytes() for file in files]


def test_a_document_that_breaks_the_model_is_named_and_the_rest_finish(run, news, monkeypatch):
    predict = Pipeline.predict

    def fragile(model, documents, **options):
        if any("Mill 7" in document.text for document in documents):
            raise RecursionError("too deep")
        return predict(model, documents, **options)

    monkeypatch.setattr(Pipeline, "predict", fragile)
    code, out, notes = run("news.jsonl --format json")
    assert (code, len(out.splitlines())) == (1, 10)
    assert "news.jsonl, line 8: cannot be annotated: RecursionError" in notes[1]


@pytest.mark.parametrize("size", [MAX_CHARACTERS + 1, 5 * MAX_CHARACTERS])
def test_a_text_over_the_limit_is_refused_unparsed(run, size, monkeypatch):
    Path("a.txt").write_text("a" * size)
    Path("b.csv").write_text("text\n" + "a" * size)
    monkeypatch.delattr(Annotator, "_annotate")
    code, _, notes = run("a.txt b.csv")
    assert (code, ["over the limit of 5,000,000" in note for note in notes]) == (1, [True, True])


def test_workers_give_the_same_bytes_and_their_parent_loads_no_model(run, news, monkeypatch):
    alone = run("news.jsonl --format csv")
    monkeypatch.delattr(Pipeline, "load")
    assert run("news.jsonl --format csv --model default --jobs 2") == alone


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_busy_workers_are_stopped_quietly():
    results = workers.in_order(time.sleep, [0, *[600] * 20], n_jobs=2)
    assert next(results) is None
    results.close()


def test_workers_wait_for_a_slow_reader():
    tasks = count()
    results = workers.in_order(abs, tasks, n_jobs=2)
    assert [next(results), next(results)] == [0, 1]
    results.close()
    assert next(tasks) <= 2 * workers.TASKS_PER_WORKER + 1


def test_a_dead_worker_process_gets_one_line():
    with pytest.raises(NavytimeError, match="a worker process died"):
        list(workers.in_order(os._exit, [1], n_jobs=2))


def test_memory_does_not_grow_with_the_stream(run, saved):
    def peak(copies):
        Path("long.jsonl").write_text(Path("saved.jsonl").read_text() * copies)
        tracemalloc.start()
        assert run("long.jsonl -o out.json")[0] == 0
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(100) < 1.2 * peak(10)


@pytest.mark.parametrize("output", ["out.json", "out.csv", "out.html", "out/"])
def test_resume_neither_redoes_nor_duplicates(run, news, monkeypatch, output):
    expected_notes = run(f"news.jsonl -o whole-{output}")[2]
    interrupt(run, f"news.jsonl -o {output}")
    (journal,) = Path().rglob("*.unfinished")
    assert not Path(output).is_file()
    with journal.open("a") as file:
        file.write('[null, "half a li')

    predict, seen = Pipeline.predict, []
    monkeypatch.setattr(
        Pipeline,
        "predict",
        lambda model, docs, **options: seen.extend(docs) or predict(model, docs, **options),
    )
    code, _, notes = run(f"news.jsonl -o {output} --resume")
    assert [document.id for document in seen] == [f"news-{n}" for n in range(6, 13)]
    assert contents(output) == contents(f"whole-{output}")
    assert (code, journal.exists()) == (1, False)
    assert set(notes) == {*expected_notes, "navytime: resuming after 5 documents"}


@pytest.mark.parametrize("changed", ["options", "input", "model"])
def test_resume_refuses_a_changed_run(run, news, changed):
    shutil.copytree(model_folder("paper"), "model")
    arguments = "news.jsonl --model model -o out.json"
    interrupt(run, arguments)
    journal = Path("out.json.unfinished").read_bytes()
    if changed == "options":
        arguments += " --explain"
    else:
        with Path("news.jsonl" if changed == "input" else "model/manifest.json").open("a") as file:
            file.write("\n")
    code, _, (note,) = run(f"{arguments} --resume")
    assert (code, Path("out.json.unfinished").read_bytes()) == (2, journal)
    assert f"the {changed} changed" in note


def test_resume_into_a_folder_inside_the_input_folder(run, news):
    interrupt(run, ". -o out/")
    assert "navytime: resuming after 5 documents" in run(". -o out/ --resume")[2]
    assert len(contents("out")) == 12


def test_without_resume_a_run_starts_again(run, news):
    interrupt(run, "news.jsonl -o out.json")
    assert "starting again" in run("news.jsonl -o out.json")[2][0]
    assert len(Path("out.json").read_text().splitlines()) == 11
    assert not list(Path().glob("*.unfinished"))


@pytest.mark.parametrize("output", ["out.json", "out/"])
@pytest.mark.parametrize("mistake", ["nwes.jsonl", "news.jsonl --text-column txt", "interrupted"])
def test_progress_outlives_a_run_that_does_not_replace_it(run, news, output, mistake):
    interrupt(run, f"news.jsonl -o {output}")
    if mistake == "interrupted":
        interrupt(run, f"news.jsonl --explain -o {output}")
    else:
        code, _, notes = run(f"{mistake} -o {output}")
        assert (code, "kept the unfinished run" in notes[-1]) == (1, True)
    assert "navytime: resuming after 5 documents" in run(f"news.jsonl -o {output} --resume")[2]


def test_a_complete_run_removes_only_the_progress_that_it_replaces(run, news):
    for output, left in (("out.json", 0), ("out/", 1)):
        interrupt(run, f"news.jsonl -o {output}")
        assert run(f"a.txt -o {output}")[0] == 0
        assert len(list(Path().rglob("*.unfinished"))) == left


def test_the_drafts_of_killed_runs_are_removed(run, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Path, "replace", lambda *paths: None)
        killed.setattr(Path, "unlink", lambda *path, **options: None)
        for name in ("old.json", "out.json", "busy.json"):
            navytime.write([], name)
            if name == "old.json":
                os.utime(next(Path().glob(".*.tmp")), (0, 0))
    assert len(list(Path().glob(".*.tmp"))) == 3
    assert run("a.txt -o out.json")[0] == 0
    assert len(list(Path().glob(".*.tmp"))) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
class TestRealProcesses:
    @pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
    def test_a_stopped_run_leaves_the_old_output_and_no_workers(self, run, saved, stop):
        Path("out.json").write_text("earlier")
        command = [sys.executable, "-c", STALLING, "saved.jsonl", "-o", "out.json", "--jobs", "2"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, **pipes, text=True) as process:
            process.stdout.readline()
            process.send_signal(getattr(signal, stop))
            # The workers share these pipes, so this returns only once they have all ended.
            _, errors = process.communicate(timeout=60)
        assert process.returncode == {"SIGINT": 130, "SIGKILL": -9}[stop]
        assert "Traceback" not in errors
        assert Path("out.json").read_text() == "earlier"
        assert run("saved.jsonl -o out.json --resume")[0] == 0
        assert contents("out.json") == contents("saved.jsonl")

    def test_a_full_disk_leaves_a_run_to_resume(self, run, saved):
        limited = ["sh", "-c", 'ulimit -f 16; exec "$@"', "sh", *COMMAND]
        result = subprocess.run(
            [*limited, "saved.jsonl", "-o", "out.json"], capture_output=True, text=True
        )
        assert (result.returncode, Path("out.json").exists()) == (1, False)
        assert result.stderr.endswith("navytime: out.json: File too large\n")
        assert "resuming after" in run("saved.jsonl -o out.json --resume")[2][0]
        assert contents("out.json") == contents("saved.jsonl")

    def test_a_closed_pipe_ends_quietly(self, saved):
        reader, writer = os.pipe()
        os.close(reader)
        result = subprocess.run([*COMMAND, "saved.jsonl"], stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert (result.returncode, result.stderr) == (0, b"")


def test_a_cluster_survives_a_killed_worker(run, news, monkeypatch):
    distributed = pytest.importorskip("distributed")
    Path("news.jsonl").write_text(f"{Path('news.jsonl').read_text()}\n" * 4)
    run("news.jsonl -o alone.json")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        victim, add, calls = cluster.workers[0].pid, Journal.add, count()

        def add_and_kill(journal, item):
            if next(calls) == 6:
                os.kill(victim, signal.SIGKILL)
            add(journal, item)

        monkeypatch.setattr(Journal, "add", add_and_kill)
        run(f"news.jsonl -o shared.json --scheduler {cluster.scheduler_address}")
        assert cluster.workers[0].pid != victim
    assert contents("shared.json") == contents("alone.json")
    assert len(Path("shared.json").read_text().splitlines()) == 44


def test_folds_run_on_a_cluster(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")

    def scores(name, *options):
        call = f"cv --recipe paper --corpus sample --stage events --folds 2 -o {tmp_path / name}"
        assert report.main([*call.split(), *options]) == 0
        return (tmp_path / name / "scores.csv").read_text()

    monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path / "cluster-cache"))
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        shared = scores("shared", "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks > 0
    monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path / "own-cache"))
    assert shared == scores("alone")


def test_a_scheduler_needs_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, (note,) = run("a.txt --scheduler 127.0.0.1:8786")
    assert code == 2
    assert ".[cluster]" in note
