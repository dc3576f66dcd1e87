"""Where a text holds mathematics in LaTeX."""

import re

# Pandoc's rule keeps "$5 and $3" out: no space inside either dollar sign, and no digit after the second.
MATHEMATICS = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$(?=\S)([^$]*[^$\s\\])\$(?!\d)|\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
