"""Gives a Colab runtime the grader's library versions. Colab's own accept some code that those reject."""

import subprocess
import sys

from .data_setup import SetupError
from .versions import find_installed_version, list_version_differences


def install_grader_versions() -> None:
    """Install the pinned versions that are missing. Raise SetupError if the session must restart to use them."""
    differences = [difference for difference in list_version_differences() if difference.is_installable]
    # Only the pins are installed. The rest of requirements.txt could replace packages that Colab's kernel needs.
    pins = [
        f"{difference.name}=={difference.grader_version}"
        for difference in differences
        if find_installed_version(difference.name) != difference.grader_version
    ]
    if pins:
        print("Installing the grader's library versions. This takes about a minute.", flush=True)
        command = [sys.executable, "-m", "pip", "install", "--quiet", *pins]
        completed = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if completed.returncode:
            print(f"{completed.stderr.strip()}\nThe installation failed. Run this cell again to retry.")
            return
    # Colab imports NumPy before the first cell runs, and a compiled module cannot be reloaded.
    if any(difference.is_installable for difference in list_version_differences()):
        raise SetupError(
            "The grader's library versions are installed. Choose Runtime > Restart session, and run this cell again."
        )
