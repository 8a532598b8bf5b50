import json
from dataclasses import replace
from pathlib import Path

import pytest

from navytime import evaluate, train
from navytime.readers.timeml import read_timeml
from navytime.writers.records import to_record
from navytime.writers.timeml import to_timeml

PAIRS = "document\tsource\ttarget\trelation\nstorm\te2\tt1\tIS_INCLUDED\nstorm\te2\te4\tAFTER\n"


@pytest.fixture
def run(capsys):
    def command(*arguments):
        code = evaluate.main(list(map(str, arguments)))
        return code, *capsys.readouterr()

    return command


@pytest.fixture
def score_table(run, gold, folder_of, tmp_path):
    """Scores a table against the storm document."""
    storm = folder_of("gold", [gold["storm"]])

    def score(content, name="table.tsv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code, out, err = run(storm, tmp_path / name, "--format", "json")
        return code, out and json.loads(out), err

    return score


def test_a_system_compared_with_itself_has_p_1_and_a_worse_one_does_not(run, gold, folder_of):
    weak = folder_of("weak", [replace(doc, links=doc.links[:3]) for doc in gold.values()])
    code, out, _ = run("sample", weak, weak, "sample", "--format", "json")
    first, same, perfect = (json.loads(line)["awareness"] for line in out.splitlines())
    assert code == 0
    assert first["low"] < first["f1"] < first["high"] < 100
    assert same["p_value"] == 1
    assert perfect["f1"] == 100
    assert perfect["p_value"] < 0.01


def test_documents_that_do_not_line_up_are_named_and_cost_recall(run, gold, folder_of):
    system = {**gold, "storm": replace(gold["storm"], text=gold["storm"].text.replace("ty", "TY"))}
    system["probe"] = replace(gold["probe"], id="stranger", text=gold["probe"].text + "More.")
    folder = folder_of("system", system.values())
    Path(folder, "broken.tml").write_text("<TimeML>")
    code, out, err = run("sample", folder, "--format", "json")
    lost = len(gold["storm"].events) + len(gold["probe"].events)
    everything = sum(len(document.events) for document in gold.values())
    assert code == 1
    assert json.loads(out)["event"]["r"] == pytest.approx(100 - 100 * lost / everything, abs=0.01)
    for problem in ("storm has another text ('TY", "probe is missing", "stranger", "broken.tml"):
        assert problem in err
    assert "(incomplete)" in run("sample", folder)[1]


def test_other_names_and_white_space_change_nothing(run, gold, folder_of):
    def respaced(document):
        timeml = to_timeml(replace(document, id="other")).replace("<TEXT>\n", "<TEXT>")
        return read_timeml(timeml.replace(". ", ".\n\n  ").encode(), "other")

    folder = folder_of("system", map(respaced, reversed(gold.values())))
    code, out, _ = run("sample", folder, "--format", "json")
    assert code == 0
    assert {each["f1"] for each in json.loads(out).values() if isinstance(each, dict)} == {100}


def test_navytimes_own_json_is_a_system(run, gold, tmp_path):
    lines = [json.dumps(to_record(document)) for document in gold.values()]
    (tmp_path / "out.jsonl").write_text("\n".join(lines))
    _, out, _ = run("sample", tmp_path / "out.jsonl", "--format", "json")
    assert json.loads(out)["anchor"] == {"p": 100, "r": 100, "f1": 100}


def test_errors_are_shown_in_context(run, gold, folder_of):
    storm = gold["storm"]
    times = (replace(storm.times[0], value="2021"), *storm.times[1:])
    system = replace(storm, times=times, events=storm.events[1:], links=storm.links[2:])
    folders = folder_of("gold", [storm]), folder_of("system", [system])
    misses = map(json.loads, run(*folders, "--errors", "--format", "json")[1].splitlines())
    by_measure = {miss["measure"]: miss for miss in misses}
    assert set(by_measure) == {
        "event",
        "time_value",
        "anchor",
        "anchor_to_dct",
        "pair",
        "awareness",
    }
    assert by_measure["event"]["context"].startswith("A [storm] struck")
    assert [by_measure["time_value"][side] for side in ("gold", "answer")] == ["2021-01-16", "2021"]
    assert "coast on [Saturday], flooding" in run(*folders, "--errors")[1]


def test_a_model_is_flagged_on_its_training_documents(run, gold, folder_of, tmp_path):
    documents, model = list(gold.values()), tmp_path / "model"
    training = folder_of("training", documents[:7])
    assert train.main(["--recipe", "paper", "--corpus", training, "-o", str(model)]) == 0
    _, out, _ = run("sample", model, "--given", "entities")
    assert "(trained on these)" in out
    assert "trained on 7 of these documents" in out
    assert "trained on" not in run(folder_of("fresh", documents[7:]), model)[1]


@pytest.mark.parametrize(
    "content",
    [
        PAIRS,
        PAIRS.encode("utf-16"),
        PAIRS.replace("\n", "\r\n").encode("utf-8-sig"),
        PAIRS.replace("\t", ";"),
        PAIRS.replace("\t", ", ").upper(),
        "Run 7, final\n\n" + PAIRS.replace("\n", "\n\t\t\t\n"),
        PAIRS + PAIRS,
        "storm\te2\tt1\tii\nstorm\te2\te4\ta\nanother\te1\te2\tb\n",
        "\nstorm e2  t1 ii\r\nstorm e2 e4 AFTER\r\n",
        "Label,Doc ID,Source,Target,p\nii,storm.tml,ei2,t1,0.9\nbefore,storm,ei4,ei2,0.8",
    ],
)
def test_pair_tables_as_people_save_them(score_table, content):
    code, scores, _ = score_table(content)
    assert code == 0
    assert (scores["pair"]["p"], scores["pair"]["r"]) == pytest.approx((50, 100 / 14), abs=0.01)
    assert "event" not in scores


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "document\tevent\tanchor\nstorm\te1\t16 Jan 2021\nstorm\te2\tbefore 2021-01-18"),
        (
            "a.csv",
            "document,event,begin_earliest,begin_latest,end_earliest,end_latest\n"
            "storm,e1,1/16/2021,2021-01-16,2021-01-16 00:00:00,16.01.2021\n"
            "storm,e2,,2021-01-18,NaN,2021-01-18",
        ),
        (
            "a.tab",
            "storm\t0\t1\tevent\te1\t1\ttime\t2021-01-16\n"
            "storm\t0\t2\tevent\te2\t1\ttime\tbefore2021-01-18\n"
            "storm\t0\t3\tevent\te3\t1\ttime\tn/a",
        ),
        (
            "a.jsonl",
            '{"document": "storm", "event": "e1", "anchor": "2021-01-16"}\n'
            '{"document": "storm", "event": "e2", "anchor": "before 2021-01-18"}',
        ),
    ],
)
def test_anchor_tables(score_table, name, content):
    code, scores, _ = score_table(content, name)
    assert (code, scores["anchor"]["p"], scores["anchor_relaxed"]["p"]) == (0, 50, 100)
    assert "pair" not in scores


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("file\te1\te2\tlink", "no header line; expected the columns document, source"),
        ("document,event,anchor", "no rows"),
        ("document,event,anchor\nstorm,e1,01/02/2021", "line 2: the date '01/02/2021' may be"),
        ("document,event,anchor\nstorm,e1,after 2021-01-01, before 2021-02-01", "more cells"),
        ("document,event,anchor\nstorm,e1,2021\nstorm,e1,2020", "line 3: a second anchor"),
        ("document,event,anchor\nstorm,e1,after lunch", "line 2: not a time anchor"),
        ("document,event,anchor\nstorm,t1,2021", "line 2: storm has no event 't1'"),
        ("doc,source,target,label,relation\nstorm,e1,e2,a,b", "two columns mean 'relation'"),
        (PAIRS + "storm\te2\te4", "line 4: the relation is empty"),
        (PAIRS + "storm\te2\te77\tAFTER", "line 4: storm has no mention 'e77'"),
        (PAIRS.replace("storm", "gale"), "no rows for the gold's documents"),
        ("storm\te2\tt1\tb\nstorm\te2", "line 2: not a row of TimeBank-Dense"),
        (b"\x00\x01\xff", "binary"),
    ],
)
def test_a_bad_table_is_explained(score_table, content, cause):
    code, _, err = score_table(content)
    assert code == 1
    assert any("table.tsv" in line and cause in line for line in err.splitlines())


def test_a_label_that_the_gold_lacks_is_pointed_out(score_table):
    assert "never uses: LATER (1)" in score_table(PAIRS.replace("AFTER", "later"))[2]


def test_a_missing_system_is_a_wrong_call(run):
    assert run("sample", "nowhere") == (2, "", "navytime: nowhere: no such file, folder or model\n")


def test_a_table_may_encode_the_accents_of_an_id_differently(run, gold, folder_of, tmp_path):
    folder = folder_of("gold", [replace(gold["storm"], id="tempe\u0302te")])
    (tmp_path / "pairs.tsv").write_text(PAIRS.replace("storm", "tempête"), encoding="utf-8")
    code, _, notes = run(folder, tmp_path / "pairs.tsv")
    assert (code, notes) == (0, "")
