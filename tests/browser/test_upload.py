"""Saying how a file is read, in JupyterLab."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_choose_the_columns_then_change_a_guess_and_add_attributes(notebook, tmp_path):
    rows = (f"{20 * n}\t{n}\t{(n + 1) % 12}\t{MARKUP}\t{n % 3 - 1.5}\n" for n in range(12))
    (tmp_path / "contacts.dat").write_text("".join(rows))
    (tmp_path / "people.csv").write_text("Id,Label\n0,Ann\n99,Zed\n")
    panel = notebook("ex.EmergencePanel()").panel()
    form, counts = panel.root.locator(".ex-form"), panel.root.locator(".ex-counts")
    account = panel.root.locator(".ex-account")

    panel.upload(tmp_path / "contacts.dat")
    expect(form.get_by_label("Role of column 2")).to_have_value("Source")
    expect(counts).to_have_text("12 nodes, 12 undirected edges")
    expect(form.locator("tbody tr").first).to_contain_text(MARKUP)
    form.get_by_label("Role of column 4").select_option("Target")
    expect(counts).to_have_text("13 nodes, 12 undirected edges")
    panel.click("column 2 and column 3")
    expect(counts).to_have_text("12 nodes, 12 undirected edges")
    form.get_by_label("Role of column 5").select_option("Weight")
    panel.click("Use absolute values")
    expect(form.get_by_label("Absolute weights")).to_be_checked()
    with panel.repainting():
        panel.click("Use this network")
    expect(form).to_be_hidden()
    expect(account).to_contain_text("12 undirected edges, weighted by 'column 5'")

    account.locator(".ex-guess").get_by_role("button", name="Read as directed").click()
    expect(account).to_contain_text("12 directed edges")
    panel.click("Show table")
    with panel.page.expect_file_chooser() as choosing:
        panel.click("Add node attributes…")
    choosing.value.set_files(tmp_path / "people.csv")
    expect(counts).to_have_text("13 nodes, 12 directed edges")
    panel.click("Use this network")
    expect(panel.row("Nodes").first).to_have_text("13")
    expect(panel.root.locator(".ex-reading img")).to_have_count(0)
    expect(panel.error).to_be_hidden()
