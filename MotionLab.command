#!/bin/sh
# Double-click this on a Mac. On Linux, choose "Run as a program".
for python in python3 python python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/run.py" "$@"
    fi
done
echo "Motion Lab needs Python 3.11 or later. Get it from python.org, then try again." >&2
exit 1
