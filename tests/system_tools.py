"""Installs the programs that the tests drive, where they are missing: two browsers, a virtual screen and xdotool.

`make test` runs this first. It needs root or sudo, and apt, dnf or pacman.
"""

import os
import shutil
import subprocess
import sys

# Each program, and its package for apt, dnf and pacman.
PROGRAMS = {
    "Xvfb": ("xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb"),
    "xdotool": ("xdotool", "xdotool", "xdotool"),
    "git": ("git", "git", "git"),
    "chromium": ("chromium", "chromium", "chromium"),
    "firefox": ("firefox-esr", "firefox", "firefox"),
}
OTHER_NAMES = {"chromium": ("google-chrome", "chromium-browser"), "firefox": ("firefox-esr",)}
INSTALLERS = {"apt-get": ["install", "-y", "-qq"], "dnf": ["install", "-y"], "pacman": ["-Sy", "--noconfirm"]}


def find_program(program):
    return next(filter(None, map(shutil.which, (program, *OTHER_NAMES.get(program, ())))), None)


def main():
    missing = [program for program in PROGRAMS if not find_program(program)]
    if not missing:
        return
    root = [] if os.geteuid() == 0 else ["sudo"]
    for column, (installer, arguments) in enumerate(INSTALLERS.items()):
        if shutil.which(installer):
            print(f"Installing {', '.join(missing)} for the tests", flush=True)
            if installer == "apt-get":
                subprocess.run([*root, installer, "update", "-qq"], check=True)
            command = [*root, "env", "DEBIAN_FRONTEND=noninteractive", installer, *arguments]
            subprocess.run(
                [*command, *(PROGRAMS[name][column] for name in missing)], check=True, stdout=subprocess.DEVNULL
            )
            return
    sys.exit(f"The tests need these programs: {', '.join(missing)}")


if __name__ == "__main__":
    main()
