"""The description of a picture, and drawing it on matplotlib axes."""

import io
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist

import explorer as ex
from explorer.network.convert import as_network
from explorer.plotting.colouring import coloured_by, shaded
from explorer.plotting.fonts import font_families
from explorer.plotting.palette import GREY, GROUP_COLOURS, PALETTE, SHADES
from explorer.plotting.scales import arrangements, picture_of, pictures_of, scale_pictures


@pytest.fixture(scope="module")
def cliques():
    """Forty groups, which is two to each colour."""
    return ex.macroscale(nx.ring_of_cliques(40, 4), [range(4 * k, 4 * k + 3) for k in range(40)])


@pytest.mark.parametrize("arrangement", ["gathered", "layout", "matrix"])
def test_near_groups_never_share_a_colour(arrangement):
    # Without care, each group would have the colour of the one beside it.
    groups = [[2 * k, 2 * k + 1] for k in range(40)]
    scale = ex.macroscale(nx.cycle_graph(80), groups, [k % 2 * 20 + k // 2 for k in range(40)])
    micro, macro = scale_pictures(scale, arrangement=arrangement)
    colours = micro.node_colours
    row = colours[::2] if micro.order is None else [colours[node] for node in micro.order[::2]]
    assert all(first != second for first, second in pairwise(row))
    assert [micro.group_colour(tag) for tag in range(20)] == list(GROUP_COLOURS)
    assert [macro.node_colours[label] for label in scale.labels] == colours


def test_moved_nodes_stay_and_take_their_macro_node_along(cliques):
    before = scale_pictures(cliques, arrangement="gathered")
    moved = {node: (200.0, node) for node in range(3)}
    micro, macro = scale_pictures(cliques, arrangement="gathered", moved=moved)
    assert micro.positions[:3].tolist() == [[200, 0], [200, 1], [200, 2]]
    assert np.array_equal(micro.positions[3:], before[0].positions[3:])
    assert macro.positions[0] == pytest.approx([200, 1], abs=1e-3)
    assert micro.node_colours == before[0].node_colours


def test_the_matrix_is_the_walk_sorted_by_macro_node():
    graph = nx.karate_club_graph()
    scale = ex.macroscale(graph, [[4, 5, 6], [14, 15, 18, 20, 22]])
    pictures = scale_pictures(scale, arrangement="matrix")
    assert set(pictures[0].order[:5]) == {14, 15, 18, 20, 22}
    assert [pictures[1].node_names[node] for node in pictures[1].order[:2]] == ["μ1", "μ2"]
    for picture, source in zip(pictures, (graph, scale.graph), strict=True):
        weights, cells = nx.to_numpy_array(source), picture.cells
        painted = np.zeros_like(weights)
        painted[cells.rows, cells.columns] = cells.chances
        walk = weights / weights.sum(axis=1, keepdims=True)
        assert painted == pytest.approx(walk[np.ix_(picture.order, picture.order)])


def test_the_rows_of_a_large_matrix_are_averaged():
    scale = ex.macroscale(nx.cycle_graph(1001), [])
    cells = scale_pictures(scale, arrangement="matrix")[0].cells
    assert (cells.side, cells.block) == (251, 4)
    assert np.bincount(cells.rows, cells.chances) == pytest.approx(1)


def test_a_waiting_state_is_drawn_apart_in_its_groups_colour():
    chain = nx.DiGraph([(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)])
    macro = scale_pictures(ex.macroscale(chain, [[1, 2, 3]], kind="waiting"))[1]
    assert macro.node_colours == [GREY, PALETTE[0], GREY, PALETTE[0]]
    assert cdist(macro.positions[[1]], macro.positions[[3]]) > 0.6


def with_values(values):
    graph = nx.path_graph(len(values))
    nx.set_node_attributes(graph, dict(enumerate(values)), "kind")
    return picture_of(graph, "micro", None, None)


def test_the_legend_says_what_each_colour_means():
    picture = coloured_by(with_values(["b", "a", "a", None, np.nan]), "kind")
    meaning = dict(picture.legend_entries)
    assert [meaning[colour] for colour in picture.node_colours] == ["b", "a", "a", "none", "none"]
    years = coloured_by(with_values(list(range(2000, 2021))), "kind")
    assert years.legend_entries[1] == (SHADES[0], "2,000 to 2,004")
    assert (years.node_colours[4], years.node_colours[5]) == SHADES[:2]
    firm = shaded(picture, [0.1, 0.5, 1, 1, np.nan], "Firmness", (0, 1))
    assert firm.node_colours == [SHADES[0], SHADES[2], SHADES[4], SHADES[4], GREY]
    assert len(set(shaded(picture, [3] * 5, "Same").node_colours)) == 1


def test_own_positions_are_offered_only_where_there_are_some():
    assert "own" not in arrangements(as_network(nx.path_graph(3)))
    assert "own" in arrangements(as_network(nx.random_geometric_graph(5, 1, seed=1)))


def test_the_zeros_that_networkx_writes_to_pajek_are_no_arrangement():
    nx.write_pajek(nx.path_graph("abc"), file := io.BytesIO())
    graph = ex.read_with_account(io.BytesIO(file.getvalue()))[0]
    assert dict(graph.nodes(data="y")) == dict.fromkeys("abc", 0)
    assert "own" not in arrangements(as_network(graph))


GML_NODE = "node [ id {0} graphics [ x {0} y {0} ] ]"
GRAPHML_NODE = '<node id="{0}"><data key="x">{0}</data><data key="y">{0}</data></node>'
YED_NODE = '<node id="{0}"><data><ShapeNode><Geometry x="{0}" y="{0}"/></ShapeNode></data></node>'


@pytest.mark.parametrize(
    ("document", "node", "upwards"),
    [
        (
            "<gexf><graph>{}</graph></gexf>",
            '<node id="{0}"><position x="{0}" y="{0}"/></node>',
            True,
        ),
        ('graph [ Creator "Gephi" {} ]', GML_NODE, True),
        ('Creator "yFiles"\ngraph [ {} ]', GML_NODE, False),
        ("<graphml><graph>{}</graph></graphml>", GRAPHML_NODE, False),
        ("<graphml><graph>{}</graph></graphml>", YED_NODE, False),
    ],
)
def test_a_file_is_drawn_the_way_up_that_its_program_draws_it(document, node, upwards):
    text = document.format(node.format(1) + node.format(2))
    graph = ex.read_with_account(io.BytesIO(text.encode()))[0]
    assert float(graph.nodes["2"]["y"]) == 2
    first, second = pictures_of(graph, arrangement="own")[0].positions
    assert (second[1] < first[1]) == upwards


def test_draw_uses_the_callers_axes_and_coordinates():
    graph, figure = nx.karate_club_graph(), Figure((9, 5))
    positions, (other, axes) = nx.kamada_kawai_layout(graph), figure.subplots(1, 2)
    assert ex.draw(graph, axes, positions=positions, label_by="club") is axes
    nodes = axes.collections[-1]
    drawn = nodes.get_offset_transform().transform(nodes.get_offsets())
    assert drawn == pytest.approx(axes.transData.transform(list(positions.values())))
    assert not axes.yaxis_inverted() and not other.has_data()
    assert {text.get_text() for text in axes.texts} == {"Mr. Hi", "Officer"}


@pytest.mark.parametrize("level", ["micro", "macro"])
def test_each_group_is_labelled_and_no_text_covers_another_or_an_arrowhead(level):
    graph = nx.DiGraph(nx.florentine_families_graph().edges)
    nx.set_node_attributes(graph, {"Medici": "The Medici"}, "label")
    scale = ex.macroscale(graph, [["Pazzi", "Salviati"], ["Peruzzi", "Strozzi", "Bischeri"]])
    axes = ex.draw(scale, Figure((5, 4)).subplots(), level=level)
    axes.figure.draw_without_rendering()
    assert {"μ1", "μ2", "The Medici"} <= {text.get_text() for text in axes.texts}
    boxes = [text.get_window_extent().padded(-1.5) for text in axes.texts]
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))
    arrows = next(each for each in axes.collections if len(each.get_paths()[0].vertices) == 3)
    heads = arrows.get_transform().transform([path.vertices.mean(0) for path in arrows.get_paths()])
    assert len(heads) > 10 and not any(box.count_contains(heads) for box in boxes)


def test_a_font_is_added_for_glyphs_that_the_default_lacks():
    assert font_families(["Zoë μ1"]) == ["sans-serif"]
    assert len(font_families(["\N{MATHEMATICAL BOLD FRAKTUR CAPITAL A}"])) == 2  # As in STIX.


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colour_by": "clb"}, "no node has the attribute 'clb'.*club"),
        ({"arrangement": "own"}, "no positions of their own"),
        ({"arrangement": "round"}, "arrangement"),
        ({"level": "macro"}, "no macro level"),
        ({"positions": {0: (0, 0)}}, "no entry for the node 1"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        ex.draw(nx.karate_club_graph(), Figure().subplots(), **options)
