"""Edge lists and matrices, as text, workbooks and DataFrames."""

import bz2
import csv
import gzip
import io
import lzma

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import NeedsChoice, read_with_account
from explorer.reading.tables.text import text_table

CLEAN = "source,target,weight\nJosé,Zoë,1.5\nZoë,Bob,1250.25\nNA,007,2\n"
EXPECTED = "007-NA:2 Bob-Zoë:1250.25 José-Zoë:1.5"
BODY = CLEAN.partition("\n")[2]
SPELLINGS = {
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "pipes": CLEAN.replace(",", "|"),
    "spaced pipes": CLEAN.replace(",", " | "),
    "comma and space": CLEAN.replace(",", ", "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": BODY.replace(",", " ").replace(".", ","),
    "thousands commas": CLEAN.replace("1250.25", '"1,250.25"'),
    "thousands points": CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"),
    "quotes": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "upper case": "SOURCE,Target , WEIGHT\n" + BODY,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "My network, as of May\n\n" + CLEAN,
    "padded title": "My network,,\nExported,2020-01-01,\n" + CLEAN,
    "title and unusual header": "Friends, 2020\nnode1,node2,weight\n" + BODY,
    "title and no header": "Friends\n" + BODY,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "margins": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "no header": BODY,
    "unknown header": "who,whom,strength\n" + BODY,
    "commented header": "# A note\n# from,to,weight\n" + BODY,
    "comment between rows": CLEAN.replace("\nNA", "\n# a note\nNA"),
    "header twice": CLEAN.replace("\nNA", "\nsource,target,weight\nNA"),
    "columns reversed": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
    "pandas index": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.split())),
    "R row names": "".join(f"{n or ''},{s}\n".lstrip(",") for n, s in enumerate(CLEAN.split())),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    **{tool.__name__: tool.compress(CLEAN.encode()) for tool in (gzip, bz2, lzma)},
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_graph(edges, spelling):
    assert edges(SPELLINGS[spelling]) == EXPECTED


@pytest.mark.parametrize("name", ["Niño", "Müller", "€", "Œuvre", "a–b"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_short_files_decode(read, name, encoding):
    graph, account = read(f"{name},b\n".encode(encoding))
    assert list(graph) == [name, "b"]
    assert any("not Unicode" in guess for guess in account.guesses) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łódź Kraków Gdańsk Poznań"),
        ("cp1250", "Plzeň Příbram Děčín Třebíč"),
        ("cp1251", "Москва Самара Казань Пермь"),
        ("cp1252", "François Hélène Noël Françoise"),
        ("cp1253", "Αθήνα Πάτρα Λάρισα Βόλος"),
        ("cp932", "東京 大阪 名古屋 さいたま"),
    ],
)
def test_a_legacy_encoding_is_a_guess_with_an_alternative(read, encoding, names):
    graph, account = read("source,target\n{},{}\n{},{}\n".format(*names.split()).encode(encoding))
    assert list(graph) == names.split()
    assert [guess.option for guess in account.guessed] == ["encoding", "directed"]


def test_the_encoding_can_be_given(edges):
    assert edges("Москва,Киев\n".encode("cp1251"), encoding="cp1251") == "Киев-Москва"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header", [[], [["source", "target"]]])
def test_names_stay_as_written(read, awkward_names, separator, header):
    for turn in range(len(awkward_names)):
        names = awkward_names[turn:] + awkward_names[:turn]
        pairs, text = list(nx.cycle_graph(names, nx.DiGraph).edges), io.StringIO()
        csv.writer(text, delimiter=separator).writerows(header + pairs)
        assert list(read(text.getvalue(), directed=True)[0].edges) == pairs


NAMES = st.text("ab01 #%,;\"'é.|\t", min_size=1, max_size=4).filter(str.strip)


@given(st.dictionaries(st.tuples(NAMES, NAMES), st.floats(0, 1e12), min_size=1, max_size=8))
def test_any_csv_with_a_header_reads_back(read, weights):
    text = io.StringIO()
    rows = [(*pair, weight) for pair, weight in weights.items()]
    csv.writer(text).writerows([("source", "target", "weight"), *rows])
    assert (
        dict(nx.get_edge_attributes(read(text.getvalue(), directed=True)[0], "weight")) == weights
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#tag b\nb #c\n#c d\n", "#c-b #c-d #tag-b"),
        ("#a,#b\n#b,#c\n", "#a-#b #b-#c"),
        ("source,target\n# of fans,b\nb,c\n", "# of fans-b b-c"),
        ("#nodes 3\n#edges 2\n1 2\n2 3\n", "1-2 2-3"),
        ("New York,Los Angeles\nSan Jose,New York\n", "Los Angeles-New York New York-San Jose"),
        ('"New York" Rome\nRome Oslo\n', "New York-Rome Oslo-Rome"),
        ("sp|A|x sp|B|y\nsp|B|y sp|C|z\n", "sp|A|x-sp|B|y sp|B|y-sp|C|z"),
        ("1\t2\n2 3\n3\t4\n", "1-2 2-3 3-4"),
        ("1 2\t5\n2 3\t4\n", "1-2:5 2-3:4"),
        ("1, 2\n2, 3\n3, 4\n", "1-2 2-3 3-4"),
        ("A little test network\n1 2\n2 3\n3 4\n", "1-2 2-3 3-4"),
        ("person,friend\nAnn,Bob\n", "Ann-Bob"),
        ("hero1,hero2\nAnn,Bob\n", "Ann-Bob"),
        ("x,y\n1,2\n3,4\n5,6\n", "1-2 3-4 5-6"),
        ("BRCA1,BRCA2\nTP53,MDM2\n", "BRCA1-BRCA2 MDM2-TP53"),
        ("node1,node2\nnode3,node4\n", "node1-node2 node3-node4"),
        ("source,a\na,target\n", "a-source a-target"),
        ("id,who,whom\n1,a,b\n2,b,c\n", "a-b b-c"),
        ("source,target,note\na,b\nb,c,hi\nc,d\n", "a-b b-c c-d"),
        ("a b {'weight': 2}\nb c {'weight': np.float64(0.5), 'x': 'y z'}\n", "a-b:2 b-c:0.5"),
        ("Friends, in May\n\na,b\nb,c\n", "a-b b-c"),
        ("a,b\n\nc,d\ne,f\n", "a-b c-d e-f"),
        (",0,1\n0,a,b\n1,b,c\n", "a-b b-c"),
        ("0 1 0.5\n1 2 0.7\n0 2 1.5\n", "0-1:0.5 0-2:1.5 1-2:0.7"),
        ("%asym unweighted\n1 2\n", "1>2"),
        ("a b {}\nb c {}\n", "a-b b-c"),
        ("% asym unweighted\n% 2 3 3\n1 2 1 99\n1 2 1 100\n", "1>2"),
        ("% sym posweighted\n1 2 1999\n2 3 2001\n", "1-2:1999 2-3:2001"),
        ("% bip unweighted\n1 1\n1 2\n", "L1-R1 L1-R2"),
        ("# Directed graph: x\n# FromNodeId\tToNodeId\n1\t2\n2\t1\n", "1>2 2>1"),
        ("# Directed graph (each unordered pair of nodes is saved once)\n1\t2\n2\t3\n", "1>2 2>3"),
        ("Source,Target,Type,Id,Weight\na,b,Directed,7,2\n", "a>b:2"),
        ("Source,Target,Type\na,b,Directed\nb,c,undirected\n", "a>b b>c c>b"),
        ("source,target,type\na,b,friend\n", "a-b"),
        ("protein1 protein2 textmining combined_score\na b 9 150\nb a 9 150\n", "a-b:150"),
    ],
)
def test_lists(edges, text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Title\nsource,target\na,b\n", "line 1"),
        ("1 2\n# 2 3\n3 4\n", "line 2"),
        ("# a,b\nc,d\n", "# a,b"),
        ("source,target\na,b\nsource,target\n", "line 3"),
    ],
)
def test_a_skipped_row_is_reported(read, text, skipped):
    assert any("Skipped" in guess and skipped in guess for guess in read(text)[1].guesses)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("source,target\n", "line 1.*no edge"),
        ("a\nb\n", "line 1.*two ends"),
        ("source,target,weight\na,b,1\n\nb,c", "line 4.*truncated"),
        ("source,target,weight,time\na,b,1,5\nb,c,1", "line 3.*truncated"),
        ("a,b\nc,d,1\ne,f,1\n", "line 1.*missing"),
        ("Ann Lee,Bob\nCy Wu,Di\nEd Po", "line 3.*truncated"),
        ('a,b\nb,"c\nc,d\n', "line 2.*quote"),
        ("source,target\na,b,c\n", "line 2: expected 2 fields"),
        ("source,target\na,b\n,c\n", "line 3: the source is missing"),
        ('source,target,weight\n"a\nb",c,1\nc,d,-1\n', "line 4.*negative"),
        ("a,b,1\nb,c,\n", "line 2.*missing"),
        ("a,b,1\nb,c,nan\n", "line 2.*not a finite number"),
        ("a,b,x\nb,c,1\n", "line 1.*'x'"),
        ("Id,Label\n1,Ann\n", "table of nodes"),
        ("source,target\n1,2,3\n", "line 2: expected 2 fields"),
        ("Target,Type,Weight\na,Directed,1\n", "lacks an end"),
        ("Source,Target,Type\na,b,Directed\nb,c,Dire", "line 3.*'Dire'"),
        ("% sym unweighted\n% 3 3 3\n1 2\n2 3\n", "line 4.*truncated.*3 edges"),
        ("# Nodes: 3 Edges: 3\n1\t2\n", "line 2.*truncated"),
        (",a,b,c\na,0,1,1\nb,1,0,1\n", "line 3.*truncated"),
        (",a,b,c\na,0,1,1\nb,1,0,1\nc,1,1", "line 4.*truncated"),
        (",a,b,c\na,0,1,0\nb,1,0,\nc,0,1,0\n", "line 3.*missing"),
        (",a,b,c\na,0,1,0\nb,1,0,-1\nc,0,1,0\n", "line 3.*negative"),
        (",a,b,c\nx,0,1,0\ny,1,0,1\nz,0,1,0\n", "line 2.*no such column"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n", "line 3.*truncated"),
        ("0 1 0 1 1\n1 0 1 0 1\n", "line 2.*truncated"),
        ("plant,p,q,r,s\nrose,0,1,0,2\n", "line 2.*no such column"),
        ("a,b,c,d\n0,1,0,1\n1,0,1,0\n0,1,0,1\n", "line 4.*truncated"),
        ("NaN,1,0,0,0\n1,0,1,0,0\n0,1,0,1,0\n0,0,1,0,1\n0,0,0,1,0\n", "line 1.*'NaN'"),
        (gzip.compress(CLEAN.encode())[:-9], "truncated"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "neither text"),
    ],
)
def test_faults_are_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        ("1 2 3\n2 3 1\n3 4 2\n", "layout", {"edges": 3, "matrix": 9}),
        ("a;b;1.250\nb;c;7\n", "decimal", {",": 2, ".": 2}),
        ("a;b;1,250\n", "decimal", {",": 1, ".": 1}),
        ("a,b\nb,c\nfrom,to\nc,d\n", "header", {True: 1, False: 4}),
        ("source,target,score,count\na,b,1,2\n", "weight", {"score": 1, "count": 1, None: 1}),
    ],
)
def test_an_ambiguous_file_asks(read, text, option, answers):
    with pytest.raises(NeedsChoice) as caught:
        read(text)
    assert (caught.value.option, caught.value.choices) == (option, tuple(answers))
    assert {choice: read(text, **{option: choice})[1].edges for choice in answers} == answers


def test_a_csv_may_begin_with_a_name_that_looks_like_markup(edges):
    assert edges("<html>,b\n", name="links.csv") == "<html>-b"


@pytest.mark.parametrize("layout", ["matrix", "two-mode"])
def test_labels_alone_are_no_matrix(read, layout):
    with pytest.raises(ValueError, match="line 1: a matrix needs a row"):
        read(",a,b", layout=layout)


def test_a_header_needs_two_columns(read):
    with pytest.raises(ValueError, match="line 1: a header needs two columns"):
        read("a\na,b\n", header=True)


def test_ends_and_separator_can_be_given(edges):
    assert edges("n:p:q\nx:a:b\n", separator=":", ends=("q", "p"), directed=True) == "b>a"


@pytest.mark.parametrize("size", [3, 4, 5, 12])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"index_label": "name"},
        {"index_label": False, "sep": " "},
        {"index": False},
        {"index": False, "header": False, "sep": "\t"},
        {"sep": ";", "decimal": ","},
    ],
)
@pytest.mark.parametrize("prefix", ["n", ""])
def test_matrices(read, size, kind, style, prefix):
    graph = nx.cycle_graph([f"{prefix}{n}" for n in range(size)], kind)
    nx.set_edge_attributes(graph, {e: n + 0.5 for n, e in enumerate(graph.edges)}, "weight")
    result = read(nx.to_pandas_adjacency(graph).to_csv(**style))[0]
    assert type(result) is kind
    assert list(result) == (list(graph) if style.get("header", True) else list(range(size)))
    assert np.array_equal(nx.to_numpy_array(result), nx.to_numpy_array(graph))


@pytest.mark.parametrize(
    "text",
    [
        ",c,a,b\na,0,0,1\nb,2,1,0\nc,0,0,2\n",
        "a,0,1,0\nb,1,0,2\nc,0,2,0\n",
        ",A,B,C\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
        ",a,b,c\na,,1,\nb,1,,2\nc,,2,\n",
        ",a,b,c\na,0,,\nb,1,0,\nc,0,2,0\n",
        ",a,b,c\na,,1,0\nb,,,2\nc,,,\n",
        ",a,b,c\na,,,\nb,1,,\nc,0,2,\n",
        "Title\n\n,a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
    ],
)
def test_matrices_as_people_type_them(edges, text):
    assert edges(text) == "a-b:1 b-c:2"


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_workbooks(edges):
    table = [["Title"], [], ["From", "To", "Weight"], ["007", 7, 1.5], ["NA", 7, 2]]
    assert edges(workbook(notes=[["Read me"]], data=table)) == "007-7:1.5 7-NA:2"
    assert edges(workbook(one=table, two=[["from", "to"], [1, 2]]), sheet="two") == "1-2"
    for content, message in [
        (workbook(one=table, two=table), "sheet='one' or sheet='two'"),
        (workbook(data=[*table, ["a", "b"]]), "row 6.*missing"),
        (workbook(data=table)[:-99], "truncated"),
    ]:
        with pytest.raises(ValueError, match=message):
            edges(content)


def test_a_dataframe_keeps_its_values():
    frame = pd.DataFrame({"to": [1, 2], "from": [(0, 1), "NA"], "Weight": [0.5, 2]}, index=[5, 9])
    before = frame.copy()
    graph = read_with_account(frame, directed=True)[0]
    assert list(graph.edges(data="weight")) == [((0, 1), 1, 0.5), ("NA", 2, 2.0)]
    assert frame.equals(before)
    with pytest.raises(ValueError, match=r"row 9.*missing"):
        read_with_account(frame.assign(Weight=[1, np.nan]))


def test_dataframes_without_names_and_of_adjacency():
    unnamed = pd.DataFrame([(1, 2, 0.5), (2, 3, 1.5)])
    assert list(read_with_account(unnamed)[0].edges(data="weight")) == [(1, 2, 0.5), (2, 3, 1.5)]
    for graph in (nx.karate_club_graph(), nx.les_miserables_graph()):
        result = read_with_account(nx.to_pandas_adjacency(graph))[0]
        assert nx.utils.edges_equal(result.edges(data="weight"), graph.edges(data="weight"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"","V1","V2","V3"\n"1",0,1,1\n"2",1,0,0\n"3",1,0,0\n', "1-2:1 1-3:1"),
        ('"V1" "V2" "V3"\n"1" 0 2 0\n"2" 0 0 3\n"3" 1 0 0\n', "1>2:2 2>3:3 3>1:1"),
        (", v1, v2 , V3\n1,0,1,1\n2,1,0,0\n3,1,0,0\n", "1-2:1 1-3:1"),
        (",X10,X20,X30\n10,0,1,2\n20,1,0,0\n30,2,0,0\n", "10-20:1 10-30:2"),
        (",A.b,c.d,e\nA b,0,1,2\nc-d,1,0,0\ne,2,0,0\n", "A b-c-d:1 A b-e:2"),
        (",a,b,c\na,NA,1,2\nb,1,NA,0\nc,2,0,NA\n", "a-b:1 a-c:2"),
        (",a,b,c\na,-,1,2\nb,1,-,0\nc,2,0,-\n", "a-b:1 a-c:2"),
        (",a,b,c\na,FALSE,TRUE,TRUE\nb,TRUE,FALSE,FALSE\nc,TRUE,FALSE,FALSE\n", "a-b:1 a-c:1"),
        ("False,True,True\nTrue,False,False\nTrue,False,False\n", "0-1:1 0-2:1"),
    ],
)
def test_matrices_as_r_and_pandas_write_them(edges, text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("name,x,y,z\na,1,0,1\nb,0,1,1\nc,1,1,0\nd,1,0,0\ne,0,0,1\n", "layout"),
        (",V1,V2,V3\n1,1,2,5\n2,2,3,1\n3,1,3,2\n", "layout"),
        ("6 5\n1 2\n2 3\n3 4\n4 5\n1 6\n", "header"),
    ],
)
def test_a_table_that_only_resembles_a_list_is_asked_about(read, text, option):
    with pytest.raises(NeedsChoice) as question:
        read(text)
    assert question.value.option == option


@pytest.mark.parametrize("header", ["", "subject,predicate,object\n", "head,relation,tail\n"])
def test_a_relation_between_two_names_is_no_node(edges, header):
    assert edges(header + "a,likes,b\nb,likes,c\nc,knows,d\n") == "a-b b-c c-d"


def test_a_square_with_unlike_labels_is_refused_for_its_labels(read):
    with pytest.raises(NeedsChoice, match="line 1: the columns' labels are not those"):
        read(",a,b,c,d\n1,0,1,2,0\n2,1,0,0,3\n3,2,0,0,1\n4,0,3,1,0\n")


@given(st.text("aé ,\t\r\n", max_size=30), st.sampled_from(", \t"))
def test_text_is_split_alike_with_and_without_a_quote_in_it(text, separator):
    tables = (text_table(f"{name}{separator}b\n{text}", separator) for name in ("a", '"a"'))
    fast, by_csv = ([(t.lines[n], t.row(n)) for n in range(len(t))] for t in tables)
    assert fast == by_csv


@pytest.mark.parametrize("separator", ", ")
@pytest.mark.parametrize(
    ("last", "message"),
    [("a,b,-1\n", "line 303.*negative"), ("\na,b,1,2\n", "line 304.*4 fields"), ("a,b", "trunc")],
)
def test_a_fault_late_in_a_long_file_is_found_on_its_line(read, separator, last, message):
    text = "# Note\nsource,target,weight\n" + "a,b,1\n" * 300 + last
    with pytest.raises(ValueError, match=message):
        read(text.replace(",", separator))
