import shutil
import subprocess
import sys

import pytest
from conftest import ROOT


@pytest.mark.parametrize(
    "source", ["{}/clients/python", "git+file://{}#subdirectory=clients/python"]
)
def test_it_installs_with_its_types(source, tmp_path):
    repository, target = tmp_path / "repository", tmp_path / "target"
    shutil.copytree(ROOT / "clients" / "python", repository / "clients" / "python")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--message", "Add the client"]):
        subprocess.run([*git, *words], cwd=repository, check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", target]
    subprocess.run([*pip, source.format(repository)], check=True)
    script = "import tiltyard; print(tiltyard.__file__)"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=target, text=True)
    assert found.strip() == str(target / "tiltyard" / "__init__.py")
    assert (target / "tiltyard" / "py.typed").exists()
