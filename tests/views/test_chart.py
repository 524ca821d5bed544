import pytest

from explorer.views.chart import Chart, sketch


def test_a_cleared_chart_is_no_longer_out_of_date():
    chart = Chart()
    chart.fade()
    chart.clear("Cancelled.")
    assert (chart.faded, chart.placeholder) == (False, "Cancelled.")


def test_only_a_panel_or_a_study_can_be_sketched():
    with pytest.raises(TypeError, match="a panel or a study, not list"):
        sketch([1, 2])
