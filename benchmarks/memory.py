"""Follows the demo's memory for half an hour, while its page is played. An argument gives minutes.

The browser's own memory is not counted.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from _browser import browser
from _spending import pss_gb

sys.path.append(str(Path(__file__).parents[1] / "test"))
from graphs import QUIET_BROWSER, free_port, private_graph

MINUTES = int(sys.argv[1]) if sys.argv[1:] else 30
# Two minutes of play, as the page would ask for it, which is then begun again.
ROUND_MINUTES = 2
ROUND = [
    *(("call", ""), ("say", "sit"), ("stroke", ""), ("feed", "food"), ("clap", "")),
    *(("look", "camera"), ("panel", "senses"), ("throw", ""), ("photo", ""), ("panel", "room")),
    *(("look", "room"), ("look", "follow"), ("travel", "yard"), ("weather", "rain")),
    *(("travel", "park"), ("weather", "clear"), ("travel", "home"), ("panel", "mind")),
    *(("say", "good cat"), ("panel", "care")),
]
ASK = 'import("/static/link.js").then(({{ ask }}) => ask({}, {{ what: {} }}))'

with TemporaryDirectory() as folder, private_graph(Path(folder)) as graph:
    port, peaks = free_port(), []
    demo = psutil.Process(graph.emotopet("demo", "--no-browser", "--port", port).pid)
    graph.until(lambda: "All nodes are up" in graph.output)
    with browser(QUIET_BROWSER) as tab:
        tab.call("Page.navigate", url=f"http://127.0.0.1:{port}")
        graph.until(lambda: tab.run("Boolean(document.querySelector('#view')?.dataset.frames)"))
        for minute in range(ROUND_MINUTES, MINUTES + 1, ROUND_MINUTES):
            sizes = []
            for request in ROUND:
                tab.run(ASK.format(*map(json.dumps, request)))
                graph.listen_for(60 * ROUND_MINUTES / len(ROUND))
                sizes.append(pss_gb(demo))
            peaks.append(max(sizes))
            print(f"To {minute} min: {min(sizes):.3f} to {max(sizes):.3f} GB (PSS)", flush=True)
    each = (f"{n.cmdline()[0].split()[0]} {pss_gb(n):.3f}" for n in demo.children())
    print(f"At the end: {', '.join(each)}. It heard {graph.output.count('Heard ')} utterances.")
later = peaks[len(peaks) // 2 - 1 :]
slope = 1000 * np.polyfit(range(len(later)), later, 1)[0] / ROUND_MINUTES
print(f"At most {max(peaks):.3f} GB. In the second half it grows by {slope:.1f} MB a minute.")
