"""What was handed in is shown, runs nothing, and can be shown without names."""

import base64
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from browsing import in_both_browsers
from gradebook.staff import WORKS
from PIL import Image
from serving import RED, ROSTER, Marker, canvas_files, picture
from support import eventually

PNG = base64.b64encode(picture("PNG")).decode()


def notebook(*cells):
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def prose(text, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": text, **more}


def code(text, *outputs):
    return {"cell_type": "code", "metadata": {}, "source": text, "execution_count": 1, "outputs": outputs}


def shown(data):
    return {"output_type": "display_data", "metadata": {}, "data": data}


def texts(marker):
    return {one["title"]: marker.get(one["address"]).text for one in marker.screen["documents"] if one["kind"] != "pdf"}


@pytest.fixture
def elsewhere():
    """Another origin on loopback, which notes what it is asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b'<link rel="icon" href="data:,">Elsewhere')

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_notebooks_and_markdown_are_rendered_whatever_is_in_them(empty_course, marker):
    odd = [None, 7, {"data": 3}, {"text": [1, "odd \ud800"]}, shown({"image/png": {}}), shown({"text/html": "<p>"})]
    cells = [
        prose("# Title\n$Q^*$ and $V^*$ ![](attachment:a.png)", attachments={"a.png": {"image/png": PNG}}),
        code("print(1)", {"output_type": "stream", "text": ["\x1b[31m10%\r", "100%\n"]}, shown({"image/png": PNG})),
        code("1 / 0", {"output_type": "error", "ename": "ZeroDivisionError", "evalue": "by zero", "traceback": []}),
    ]
    files = {
        "lab.ipynb": notebook(*cells),
        "odd.ipynb": notebook(*(code("x", output) for output in odd[2:])),
        "odder.ipynb": notebook(code("x", *odd)),
        "pasted.ipynb": notebook(prose(f"![a][p] ![b][p]\n\n[p]: data:image/png;base64,{PNG}")),
        "long.ipynb": notebook(code("#" * 2**20), prose("The end")),
        "cut.ipynb": notebook(*cells)[:90],
        "report.md": "Curves: ![one](figures/curves.png) ![two](gone.png)".encode("utf-16"),
        "curves.png": picture("PNG"),
    }
    empty_course.grade(canvas_files(files), roster=ROSTER)
    pages = texts(marker())
    for expected in ("<h1>Title</h1>", "$Q^*$", ">100%", "ZeroDivisionError: by zero"):
        assert expected in pages["lab.ipynb"]
    assert pages["lab.ipynb"].count(PNG) == 2
    assert "only Jupyter can show" in pages["odd.ipynb"]
    assert "<main>" in pages["odder.ipynb"]
    assert pages["pasted.ipynb"].count(PNG) == 1
    assert "too long to show" in pages["long.ipynb"]
    assert "cut short" in pages["cut.ipynb"]
    assert PNG in pages["report.md"]
    assert "[picture: two]" in pages["report.md"]


def test_hidden_names_reach_the_browser_nowhere(empty_course, marker):
    signed = "By Ada Lovelace (1001), ada@example.edu. LOVELACE, Ada"
    files = {
        "Lovelace report.pdf": picture("PDF"),
        "ada-notes.md": f"{signed} ![](ada_plot.png)",
        "lovelace.ipynb": notebook(prose(signed), code(f"# {signed}", {"output_type": "stream", "text": signed})),
        "AdaLovelace.html": f"<p>{signed}",
        "ada_plot.png": picture("PNG"),
        "lovelace_helpers.py": f"# {signed}",
        "AdaLovelace_final.py": f"# {signed}\n{WORKS[0]}",
    }
    files = {name: text for name, text in canvas_files(files).items() if name != "lovelace_1001_11001_q_learning.py"}
    empty_course.grade(files, roster="Student,ID,Email\nAda Lovelace,1001,ada@example.edu\nDara Absent,1004,\n")
    empty_course.mark("1001", "experiments=3", "comment=-")
    empty_course.mark("1001", "--members", "1001,1004")
    kim = marker()
    kim.open("lovelace_1001")
    assert "Lovelace" in texts(kim)["Code"]
    kim.visit(is_hidden=True)
    assert {"entries-held", "renamed-file"} <= {flag["id"] for flag in kim.screen["flags"]}
    headers = [str(kim.get(one["address"]).headers) for one in kim.screen["documents"]]
    sent = [json.dumps(kim.screen), json.dumps(kim.does("class")), *texts(kim).values(), *headers]
    assert len(kim.screen["documents"]) == 7
    for text in sent:
        for name in ("lovelace", "ada ", "ada-", "ada_", "ada@", "dara", "(1001", '"1001', "okafor"):
            assert name not in text.lower()


@pytest.mark.parametrize(
    ("name", "signatures"),
    [
        ("Zoë Ångström", ["Zoe Angstrom", "ZoeAngstrom", "zangstrom", "AangstroemAgent", "Zoe\u0308", "ANGSTROM, Zoe"]),
        ("Jürgen Müller-Weiß", ["Juergen Mueller-Weiss", "Jurgen Muller", "mueller", "M&uuml;ller"]),
        ("Nguyễn Thu Hà", ["Nguyen Thu Ha", "THU HA NGUYEN", "thuha", "Nguyễn_Thu_Hà"]),
        ("Łukasz O’Neill", ["Lukasz", "O'Neill", "oneill"]),
        ("Max Li", ["Li, Max", "max_li", "MaxLi", "Max"]),
        ("王小明", ["王小明"]),
    ],
)
def test_a_name_is_hidden_as_people_type_it(empty_course, marker, name, signatures):
    kept = "<p>The Markov chain's max(q) of a limit, ha <img src=data:image/png;base64,A+Max+Zoe4Thu/>"
    report = "".join(f"<li>{text}1" for text in [*signatures, "xy42 "]) + "<p>/Users/kitty/a C:\\Users\\kitty\\a" + kept
    files = {"x_1001_1_q_learning.py": WORKS[0], "x_1001_2_report.html": report}
    empty_course.grade(files, roster=f'Student,ID,Email\n"{name}",1001,xy42@example.edu\n')
    hidden = "<li>[hidden]1" * len(signatures) + "<li>[hidden] 1<p>/Users/[hidden]/a C:\\Users\\[hidden]\\a"
    assert texts(marker(is_hidden=True))["Report 1"] == hidden + kept


def test_a_report_that_is_handed_in_twice_is_shown_once(empty_course, marker):
    empty_course.grade(canvas_files({"report.md": "Same.", "copy.md": "Same."}), roster=ROSTER)
    kim = marker()
    assert [one["kind"] for one in kim.open("Ada Lovelace")["documents"]] == ["markdown", "code", "feedback"]


@pytest.mark.long
@in_both_browsers
def test_nothing_handed_in_runs_or_loads_anything(empty_course, serve, open_screen, elsewhere):
    other, asked = elsewhere
    script = f"new Image().src='{other}/ran';localStorage.ran=1"
    html = f'<p>visible</p><script>{script}</script><img src="{other}/picture" onerror="{script}">'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{script}"><image href="{other}/svg"/></svg>'
    markdown = f"{html}\n\n[link](javascript:{script}) ![]({other}/markdown)"
    outputs = [{"text/html": html}, {"image/svg+xml": svg}, {"application/javascript": script}]
    outputs += [{"text/markdown": markdown}, {"image/png": f'"><script>{script}</script>'}, {"text/plain": html}]
    files = {
        "lab.ipynb": notebook(
            prose(markdown, metadata={"bellmark": {"question": html}}), code(html, *map(shown, outputs))
        ),
        "report.html": f'{html}<meta http-equiv="refresh" content="0; url={other}/moved">',
        "report.md": markdown,
        "<img src=x onerror=localStorage.ran=1>.txt": html,
        "picture.png": svg,
        "helper.py": f"# {html}",
    }
    empty_course.grade(canvas_files(files), roster=ROSTER)
    server = serve()
    page = open_screen(server.address)
    documents = Marker(server.post).visit("previous")["documents"]
    assert len(documents) == 7
    for index in range(len(documents)):
        page.click(f"#document-{index}")
    assert "<img src=x" in page.inner_text("#documents")
    for document in documents:
        # In a tab of its own, only the server's headers hold it back.
        page.goto(f"http://127.0.0.1:{server.port}{document['address']}")
    page.goto(server.address)
    assert page.evaluate("localStorage.ran") is None
    assert not asked

    # A page of another origin gets nothing, even if it knows the token.
    page.goto(other)
    attempt = """address => fetch(address, {method: "POST", body: '{"place": {}}'})
        .then(response => response.text(), () => "refused")"""
    assert page.evaluate(attempt, f"http://127.0.0.1:{server.port}/api/class?token={server.token}") == "refused"


@pytest.mark.long
@in_both_browsers
def test_a_pdf_is_really_displayed(empty_course, serve, open_screen):
    empty_course.grade(canvas_files({"report.pdf": picture("PDF")}), roster=ROSTER)
    server = serve()
    page = open_screen(server.address)
    assert server.token not in page.get_attribute("#viewer iframe[src]", "src")

    def is_red():
        pixel = Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((400, 400))
        return all(abs(found - wanted) < 20 for found, wanted in zip(pixel, RED, strict=True))

    eventually(is_red, "the PDF's page")
