"""The build's choice of GPU architectures, for toolkits and cards that are not at hand."""

import shutil
import subprocess
from pathlib import Path

import pytest
from harness import ROOT

CUDA_12_0 = "50;52;53;60;61;62;70;72;75;80;86;87;89;90"
CUDA_13_0 = "75;80;86;87;88;89;90;100;110;103;120;121"

pytestmark = pytest.mark.skipif(not shutil.which("cmake"), reason="CMake is not installed")


def chosen(function, known, argument):
    Path("choose.cmake").write_text(
        f'cmake_minimum_required(VERSION 3.22)\ninclude("{ROOT}/cmake/Architectures.cmake")\n'
        f'{function}(chosen "{known}" "{argument}")\nmessage(STATUS "${{chosen}}")'
    )
    done = subprocess.run(
        ["cmake", "-P", "choose.cmake"], capture_output=True, text=True, check=True
    )
    return done.stdout.removeprefix("--").strip(), " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("known", "cards", "architectures", "said"),
    [
        (CUDA_13_0, "86;120", "86;120", ""),
        (CUDA_13_0, "61", "", "will run on the CPU"),
        (CUDA_12_0, "61;89", "89", "sm_61 is too old"),
        (CUDA_12_0, "120", "90-virtual", "gets PTX for sm_90"),
        (CUDA_12_0, "unknown", "70-virtual;90-real", ""),
    ],
)
def test_the_cards_at_hand(known, cards, architectures, said):
    found, warned = chosen("architectures_for_cards", known, cards)
    assert found == architectures
    assert said in warned and bool(said) == bool(warned)


def test_an_install_serves_jetsons_on_arm():
    usual = "75-real;80-real;90-real;100-real;110-real;120-real;120-virtual"
    assert chosen("architectures_for_all", CUDA_13_0, "x86_64")[0] == usual
    on_arm = usual.replace("80-real", "80-real;87-real")
    assert chosen("architectures_for_all", CUDA_13_0, "aarch64")[0] == on_arm
