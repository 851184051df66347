#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
source="$(cd "$(dirname "$0")" && pwd)"
home="${BELLMARK_HOME:-/opt/bellmark}"
umask 022

# The system's own Python, which every user can read: student code may run as another user.
python=/usr/bin/python3.11
if ! "$python" -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    if grep -qx ID=ubuntu /etc/os-release; then
        # Ubuntu 22.04's own python3.11 is a release candidate, and later versions have none.
        apt-get install -y --no-install-recommends software-properties-common gpg-agent
        add-apt-repository -y ppa:deadsnakes/ppa || echo "Going on with Ubuntu's own python3.11."
    fi
    apt-get install -y --no-install-recommends python3.11 python3.11-venv libseccomp2
fi

mkdir -p "$home"
"$python" -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --no-cache-dir --requirement "$source/requirements.txt"

cp -r "$source/environments" "$source/graders" "$source/reports" "$home"
"$home/venv/bin/python" -m compileall -q "$home/environments" "$home/graders" "$home/reports"
chmod -R a+rX "$home"
chmod -R go-rwx "$home/graders"  # the checks and the reference
chmod go-rwx "$source"

"$home/venv/bin/python" "$home/graders/run.py" hosted --help >/dev/null
