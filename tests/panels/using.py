"""Working a panel from Python, through the messages that its page would send."""


def hear(view, *buffers, **content):
    view._handle_custom_msg(content, [memoryview(buffer) for buffer in buffers])


def upload(panel, *paths):
    button = panel.controls["upload"]
    hear(button, event="begin")
    for path in paths:
        hear(button, path.read_bytes(), event="piece", name=path.name)
    hear(button, event="end")


def downloads(panel, *only):
    """Press every download button, or those for `only` some files, and return the files by name."""
    view = panel.page("export").downloads
    files = {}
    view.send = lambda content, buffers: files.update({content["name"]: buffers[0]})
    for _, entries in view.rows:
        for _, name in entries:
            if name in only or not only:
                hear(view, event="request", name=name, ticket="")
    assert panel.error == ""
    return files


def choose(control, label):
    control.label = label


def run_code(panel, **given):
    exec(panel.settled().code(), given)
    return given
