import subprocess
import sys


def modules_after(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_annotating_imports_no_training_library():
    loaded = modules_after(
        "import navytime; navytime.load()('It fell today.', dct='2024-05-09').to_timeml()"
    )
    assert "navytime.syntax.network" in loaded
    assert not loaded & {"nltk", "pandas", "sklearn", "matplotlib", "spacy", "torch"}


def test_a_format_is_not_imported_until_it_is_read():
    loaded = modules_after("import navytime; list(navytime.read('examples/articles.csv'))")
    assert not loaded & {"trafilatura", "pypdfium2", "pyarrow", "mammoth", "quotequail", "yaml"}


def test_help_imports_nothing_heavy():
    loaded = modules_after(
        "import navytime.annotate, navytime.train, navytime.evaluate, navytime.report"
    )
    assert not loaded & {"numpy", "spacy"}
