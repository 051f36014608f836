"""The calculator's form, with the course's tables as presets and their answers worked out."""

import json
from html import escape
from typing import Any

from probkit import Table, examples

from .calculator import calculate
from .controls import RUN_BAR, STATUS

PRESETS: dict[str, tuple[list[Table], str]] = {
    "Seasons": ([examples.seasons], "P(W | winter, hot)"),
    "Weather": ([examples.weather], "P(sun | cold)"),
    "Weather, as counts": ([examples.weather_counts], "P(hot OR sun)"),
    "XY": ([examples.xy], "P(X | -y)"),
    "Commute": ([examples.commute], "P(on_time | -a, early)"),
    "Dentist": ([examples.dentist], "P(Cavity | +t)"),
    "Traffic and umbrellas": ([examples.traffic], "P(T | U)"),
    "Berkeley admissions, as counts": ([examples.admissions_counts], "P(admitted | Gender)"),
    "Wet ground: two tables": ([examples.forecast, examples.ground], "P(W | dry)"),
    "Meningitis: two tables": ([examples.meningitis, examples.stiff_neck], "P(+m | +s)"),
    "Sprinkler: four tables": (list(examples.sprinkler.tables.values()), "P(+s | +w)"),
}

TYPING = 'spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"'


def as_pasted(tables: list[Table]) -> str:
    """Tables as a student would type them."""
    return "\n\n".join(str(table).replace("weight\n", "count\n") for table in tables)


def calculator_html() -> str:
    """The form, showing the first preset and its answer. The others travel as data."""
    presets: list[dict[str, Any]] = []
    for tables, question in PRESETS.values():
        text = as_pasted(tables)
        presets.append({"tables": text, "question": question, "result": calculate(text, question)})
    text, question, result = presets[0].values()
    options = "".join(f"<option>{escape(name)}</option>" for name in PRESETS)
    data = json.dumps(presets).replace("<", "\\u003c")
    return f"""<div class="calculator">
<form>
<div class="calculator-row">
<label for="calculator-tables">Tables</label>
<select aria-label="Start from a table of the course" autocomplete="off" class="needs-script no-print">
{options}<option hidden>Your own</option></select>
</div>
<textarea id="calculator-tables" rows="10" wrap="off" {TYPING}>{escape(text)}</textarea>
<div class="calculator-row"><label for="calculator-question">Question</label></div>
<div class="calculator-ask">
<input id="calculator-question" value="{escape(question)}" enterkeyhint="go" {TYPING}>
<button class="pk-button primary needs-script no-print" data-action="calculate">Calculate</button>
</div>
<div class="run-bar needs-script no-print">
{STATUS}
<button type="button" class="pk-button" data-action="share">Copy link</button>
</div>
<noscript><p>Changing the tables or the question needs JavaScript. Here is one example.</p></noscript>
<p class="calculator-error" role="alert"></p>
</form>
<div class="calculator-result">
<h2>Answer</h2>
<div class="calculator-answer" aria-live="polite">{result["answer"]}</div>
<h2>Worked steps</h2>
<div class="calculator-steps">{result["steps"]}</div>
<h2>The same in Python</h2>
<div class="snippet"><div class="highlight"><pre><code>{result["code"]}</code></pre></div>{RUN_BAR}</div>
</div>
<script type="application/json">{data}</script>
</div>"""
