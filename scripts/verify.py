# /// script
# requires-python = ">=3.11,<3.15"
# dependencies = [
#     "pymupdf>=2.2,<2.3",
#     "pyyaml>=6,<7",
#     "opendataloader-pdf>=2.5.24,<3",
#     "olefile>=0.47,<1",
#     "lxml>=5,<7",
#     "pycryptodomex>=3.21,<4",
#     "markdown-it-py>=3,<5",
#     "numpy>=1.26,<3",
#     "psutil>=5.9,<8",
#     "isal>=1.6,<2; platform_machine in 'x86_64 AMD64 aarch64 arm64'",
# ]
#
# [tool.uv]
# compile-bytecode = true
# ///
"""Compares any Markdown with its source."""

from pdf_to_md.cli.step_scripts import verify

if __name__ == "__main__":
    verify()
