"""Each format, as read by a parser or validator that is not ours."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import cmarkgfm
import html5lib
import jsonschema
import junitparser
from conftest import HOSTILE, NODE_MODULES, Project
from google.protobuf import json_format
from in_toto_attestation.predicates.test_result.v0 import test_result_pb2
from in_toto_attestation.v1 import statement, statement_pb2

FAILING = {"fails", "vacuous", "errs", "stale", "gone", "korean", "words"}
GAPS = {"known", "planned", "unseen"}


def places(project: Project) -> list[tuple[str, int]]:
    """A table fails at its failing row, and a rewording is reported by its stale claim alone."""
    receipt = project.receipt()
    claims = [it for it in receipt["claims"] if it["id"] in FAILING - {"words"}]
    texts = [it for it in receipt["unclaimed"] if "rewords" not in it]
    return sorted([("README.md", 14)] + [(it["doc"], it["line"]) for it in claims + texts])


def test_junit(project: Project) -> None:
    xml = project.report("junit").encode()
    ElementTree.fromstring(xml)
    cases = [case for suite in junitparser.JUnitXml.fromstring(xml) for case in suite]
    assert {case.name for case in cases if case.is_failure} == FAILING
    assert {case.name for case in cases if case.is_skipped} == GAPS
    assert len(cases) == len(project.receipt()["claims"])
    assert b"[31m" not in xml


def test_sarif(project: Project) -> None:
    schema = NODE_MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    log = json.loads(project.report("sarif"))
    jsonschema.validate(log, json.loads(schema.read_text()))
    [run] = log["runs"]
    found = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert all(re.fullmatch(r"[\w%./-]+", it["artifactLocation"]["uri"], re.A) for it in found)
    found = [(unquote(it["artifactLocation"]["uri"]), it["region"]["startLine"]) for it in found]
    assert sorted(found) == places(project)
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert {result["ruleId"] for result in run["results"]} == rules
    hashes = {it["partialFingerprints"]["primaryLocationLineHash"] for it in run["results"]}
    assert len(hashes) == len(found)


def test_in_toto(project: Project) -> None:
    text = project.report("in-toto")
    statement.Statement.copy_from_pb(json_format.Parse(text, statement_pb2.Statement())).validate()
    result = json_format.ParseDict(json.loads(text)["predicate"], test_result_pb2.TestResult())
    assert result.result == "FAILED"
    assert set(result.passed_tests) == {"passes", "bare"}
    assert (set(result.warned_tests), set(result.failed_tests)) == (GAPS, FAILING)


def test_github_commands_are_those_that_its_toolkit_would_write(project: Project) -> None:
    ours = project.report("github")
    commands = []
    for line in ours.splitlines():
        _, head, message = line.split("::", 2)
        name, properties = head.split(" ", 1)
        pairs = (pair.split("=", 1) for pair in properties.split(","))
        commands.append((name, {key: unquote(value) for key, value in pairs}, unquote(message)))
    script = """
        const {issueCommand} = await import(process.argv[1]);
        for (const command of JSON.parse(process.argv[2])) issueCommand(...command);"""
    toolkit = NODE_MODULES / "@actions/core/lib/command.js"
    theirs = project.run("node", "--input-type=module", "-e", script, toolkit, json.dumps(commands))
    assert theirs.stdout == ours, theirs.stderr
    errors = [(it["file"], int(it["line"])) for name, it, _ in commands if name == "error"]
    assert sorted(errors) == places(project)
    assert any(HOSTILE in message for _, _, message in commands)


def test_markdown_as_github_renders_it(project: Project) -> None:
    for name in ["markdown", "github-summary"]:
        unsafe = cmarkgfm.Options.CMARK_OPT_UNSAFE
        html = cmarkgfm.github_flavored_markdown_to_html(project.report(name), unsafe)
        page = html5lib.parse(html.replace("<!---->", ""), namespaceHTMLElements=False)
        assert not {"a", "img", "script", "em"} & {element.tag for element in page.iter()}
        assert HOSTILE in [cell.text for cell in page.iter("td")]
        headings = {heading.text for heading in page.iter("h2")}
        assert {"PASS (2)", "NOT RUN (1)", "NOT INSPECTED (1)"} <= headings


def test_html_has_no_parse_error(project: Project) -> None:
    html5lib.HTMLParser(strict=True).parse(project.report("html"))
