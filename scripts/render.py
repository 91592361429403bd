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
"""Renders the next images that the agent may read."""

from pdf_to_md.cli.job_scripts import render

if __name__ == "__main__":
    render()
