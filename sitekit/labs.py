"""Turn a lab notebook, once executed, into a page like any other."""

import html
import json
import re
from typing import Any

from sitekit.capture import Output, Part


def shown(outputs: list[dict[str, Any]]) -> str:
    """What a cell printed and displayed, as HTML."""
    output = Output()
    for item in outputs:
        if item["output_type"] == "stream":
            output.write(item["text"])
        else:
            output.add(Part(item["data"].get("text/plain", "") + "\n", item["data"].get("text/html")))
    return output.html()


def as_markdown(exported: str) -> str:
    """Markdown for the cells that templates/mkdocs_html/notebook.html.j2 exported."""
    cells = json.loads(html.unescape(re.split("</?pre>", exported)[1]))
    return "\n\n".join(
        f"```executed-cell\n{json.dumps([cell['source'], shown(cell['outputs'])])}\n```"
        if cell["cell_type"] == "code"
        else cell["source"]
        for cell in cells
    )
