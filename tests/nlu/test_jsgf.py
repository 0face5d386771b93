import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlu.grammar.files import load
from nlu.grammar.lattice import Lattice
from nlu.grammar.matcher import Matcher
from nlu.grammar.parser import MAX_CHARACTERS, parse
from nlu.grammar.sampler import Sampler
from nlu.grammar.tree import GrammarError
from nlu.text import read
from tests.nlu.conftest import rules


def accepts(rule_set, text):
    return Matcher(rule_set).whole(Lattice(read(text)), rule_set.intents) is not None


@pytest.mark.parametrize(
    ("body", "yes", "no"),
    [
        ("public <a> = open (door | gate) [now];", ["open door", "Open gate, now!"], ["open"]),
        ("public <a> = go very* far;", ["go far", "go very very far"], ["go very"]),
        ("public <a> = (ding dong)+;", ["ding dong ding dong"], ["ding dong ding"]),
        ('public <a> = to "New York" | "say \\"hi\\"";', ["to new york", "say hi"], ["to new"]),
        ("public <a> = /3/ tea | /0.5f/ milk | /0/ gin;", ["tea", "milk"], ["gin"]),
        ("public <a> = one /* | two */ | three; // | four", ["one", "three"], ["two", "four"]),
        ("public <a> = stop | go and <a>;", ["go and go and stop"], ["go and"]),
        ("public <a> = x | <b>; <b> = y | <a>;", ["x", "y"], ["x y"]),
        ("public <a> = up <NULL> now | down <VOID>;", ["up now"], ["down"]),
        ("public <a> = <g.b> now; <b> = stop;", ["stop now"], ["stop"]),
        ("public <a> = import | public | grammar;", ["import", "public", "grammar"], ["rule"]),
        ("public <a> = where is café 12;", ["where's cafe twelve"], ["where's cafe twenty"]),
        ("public <a> = dial two one five;", ["dial 215"], ["dial 251"]),
    ],
)
def test_a_rule_accepts_its_sentences_and_no_others(body, yes, no):
    rule_set = rules(f"#JSGF V1.0; grammar g; {body}")
    assert [text for text in yes + no if accepts(rule_set, text)] == yes


def test_the_public_rules_of_an_imported_grammar_are_not_intents():
    rule_set = rules(
        "grammar g; import <com.acme.words.*>; public <a> = <words.hello> <com.acme.words.bye>;",
        "grammar com.acme.words; public <hello> = hi; public <bye> = ciao;",
    )
    assert [rule.name for rule in rule_set.intents] == ["a"]
    assert accepts(rule_set, "hi ciao")


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("public <a> = x;\npublic <b> =\n<missing>;", 4, "<missing> is undefined"),
        ("public <a> = x;\n<b> = <b> y | z;", 3, "left recursion"),
        ("public <a> = [x] <b> y;\n<b> = z | <a>;", 2, "left recursion"),
        ("public <a> = x\npublic <b> = y;", 3, "does not end with “;”"),
        ("public <a> = (x | y;", 2, "“)”"),
        ("public <a> = x | ;", 2, "expected a word"),
        ("public <a> = x {open;", 2, "never closed"),
        ("public <a> = x;\n<a> = y;", 3, "already defined on line 2"),
        ("import <nowhere.*>;", 2, "no grammar nowhere"),
        ("public <a> = <place>;", 2, "import <foyer.*>"),
        ("public <a> = /-1/ x | /2/ y;", 2, "weight"),
        ("public <a> = " + "(" * 5000 + "x" + ")" * 5000 + ";", 2, "nested at most"),
        ("public <a> = x" + "+" * 5000 + ";", 2, "nested at most"),
        ("public <a> = " + "x " * MAX_CHARACTERS + ";", 1, "at most 1,000,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_names_its_line_and_cause(body, line, cause):
    with pytest.raises(GrammarError) as raised:
        rules(body)
    assert raised.value.line == line
    assert cause in raised.value.cause


def test_a_private_rule_cannot_be_imported_and_a_clash_must_be_qualified():
    one, two = "grammar one; public <x> = a; <y> = b;", "grammar two; public <x> = c;"
    with pytest.raises(GrammarError, match="not public"):
        rules("grammar g; import <one.y>;", one)
    with pytest.raises(GrammarError, match=r"<one\.x> or <two\.x>"):
        rules("grammar g; import <one.*>; import <two.*>; public <a> = <x>;", one, two)


@pytest.mark.parametrize(
    ("header", "encoding"),
    [(" ISO8859-1 fr", "latin-1"), (" UTF-8", "utf-8-sig"), ("", "utf-16"), ("", "cp1252")],
)
def test_a_file_is_read_in_its_encoding(tmp_path, header, encoding):
    file = tmp_path / "g.jsgf"
    file.write_bytes(f"#JSGF V1.0{header};\r\ngrammar g;\r\npublic <a> = café;".encode(encoding))
    rule_set = load(file)
    assert Sampler(rule_set).sample(rule_set.intents[0], 1) == [("café",)]


def test_other_projects_grammars_load_and_accept_their_own_samples(shared):
    files = [file for file in (shared / "jsgf").rglob("*") if file.suffix in {".gram", ".jsgf"}]
    assert files
    for rule_set in map(load, files):
        for rule in rule_set.intents:
            sentences = Sampler(rule_set).sample(rule, 10)
            assert sentences
            assert all(accepts(rule_set, " ".join(sentence)) for sentence in sentences)


def test_a_grammar_of_billions_of_sentences_is_sampled_by_its_seed():
    rule_set = rules("public <a> = " + "<d> " * 12 + "; <d> = a | b | c | d | e | f | g | h;")
    sample = Sampler(rule_set).sample
    first = sample(rule_set.intents[0], 50, seed=1)
    assert len(set(first)) == 50
    assert first == sample(rule_set.intents[0], 50, seed=1)
    assert first != sample(rule_set.intents[0], 50, seed=2)


def test_grammars_that_explode_when_expanded_still_match():
    doubling = "".join(f"<r{n}> = [<r{n + 1}>] [<r{n + 1}>];" for n in range(40))
    assert accepts(rules(f"public <a> = <r0> z; {doubling} <r40> = a;"), "a " * 12 + "z")
    assert not accepts(rules("public <a> = ((a*)* (a | a a)*)* z;"), "a " * 200)
    assert accepts(rules("public <a> = a [<a>];"), "a " * 250)


WORDS = st.sampled_from(["red", "green", "blue"])
EXPANSIONS = st.recursive(
    WORDS.map(lambda word: (word, f"{word} ")),
    lambda inner: st.one_of(
        st.tuples(inner, inner).map(lambda p: (f"{p[0][0]} {p[1][0]}", p[0][1] + p[1][1])),
        st.tuples(inner, inner).map(lambda p: (f"({p[0][0]}|{p[1][0]})", f"({p[0][1]}|{p[1][1]})")),
        inner.map(lambda one: (f"[{one[0]}]", f"({one[1]})?")),
        inner.map(lambda one: (f"({one[0]})*", f"({one[1]})*")),
        inner.map(lambda one: (f"({one[0]})+ {{tag}}", f"({one[1]})+")),
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(EXPANSIONS, st.lists(WORDS, min_size=1, max_size=4))
def test_the_matcher_agrees_with_a_regular_expression(expansion, words):
    jsgf, pattern = expansion
    text = "".join(f"{word} " for word in words)
    assert accepts(rules(f"public <a> = {jsgf};"), text) == bool(re.fullmatch(pattern, text))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(alphabet='ab <>=;|()[]{}*+/"\\\n.1', max_size=30))
def test_any_text_parses_or_is_a_grammar_error(body):
    try:
        grammar = parse(f"grammar g; public <a> = {body};")
    except GrammarError as error:
        assert error.line >= 1  # noqa: PT017
    else:
        assert "a" in grammar.rules
