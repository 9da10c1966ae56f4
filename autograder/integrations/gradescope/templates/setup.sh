#!/usr/bin/env bash
set -euo pipefail
apt-get update
apt-get install -y libseccomp2 python3-pip python3-venv
# The base image's Python may be too old. This one is installed outside /root, so a submission's user can read it.
python3 -m venv /opt/uv
/opt/uv/bin/pip install uv
export UV_PYTHON_INSTALL_DIR=/opt/python
/opt/uv/bin/uv venv --python {{python_version}} /opt/goodfit
/opt/uv/bin/uv pip install --python /opt/goodfit --compile-bytecode -r /autograder/source/requirements.txt
/opt/goodfit/bin/python -c "import matplotlib.pyplot"
