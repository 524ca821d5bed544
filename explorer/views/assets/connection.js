// Watches the kernel from the page, and says so when a panel can no longer answer.

// A connection that is back within this time is not worth a notice.
const GRACE_MS = 1500;
const ENDED = ["dead", "restarting", "autorestarting", "terminating"];
const NOTICES = {
  app: {
    ended: "The Python process behind this page has stopped. Reload the page to start another.",
    offline: "This page has lost its server. If the server was stopped, start it again and open its new address.",
  },
  notebook: {
    ended: "The kernel behind this panel has stopped or restarted. Run the notebook's cells again.",
    offline: "This panel has lost its Jupyter server. If the server was stopped, start it again and run the notebook's cells.",
  },
};

// JupyterLab keeps every closed comm for as long as the kernel, and through its two handlers the
// widget with all that it drew. Replacing the handlers lets the widget go.
function releaseClosedWidgets(manager) {
  const watched = (globalThis.explorerKernels ??= new WeakSet());
  if (watched.has(manager.kernel)) return;
  watched.add(manager.kernel);
  manager.kernel.anyMessage.connect(async (_, { msg }) => {
    if (msg.header.msg_type !== "comm_close" || !manager.has_model(msg.content.comm_id)) return;
    const model = await manager.get_model(msg.content.comm_id).catch(() => null);
    model?.once("comm:close", () => {
      model.comm?.on_msg(ignore);
      model.comm?.on_close(ignore);
    });
  });
}

function ignore() {}

export default view(({ model, el, signal }) => {
  const kernel = model.widget_manager?.kernel;
  const host = document.body.dataset.voila ? "app" : "notebook";
  const notice = element("div", "ex-notice", el);
  Object.assign(notice, { role: "alert", hidden: true });
  let [ended, timer] = [false, 0];

  function say(state) {
    notice.textContent = NOTICES[host][state] ?? "";
    notice.hidden = !state;
    if (state === "ended" && host === "app") button("", notice, "Reload", "", () => location.reload());
  }

  function check() {
    if (signal.aborted) return;
    clearTimeout(timer);
    ended ||= kernel.isDisposed || ENDED.includes(kernel.status);
    if (kernel.connectionStatus === "connected" && !ended) say(null);
    // A kernel also ends when the page is left, which calls for no notice.
    else timer = setTimeout(() => say(ended ? "ended" : "offline"), ended ? GRACE_MS / 5 : GRACE_MS);
  }

  if (!kernel?.statusChanged) return;
  releaseClosedWidgets(model.widget_manager);
  for (const event of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    event.connect(check);
    signal.addEventListener("abort", () => event.disconnect(check));
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  check();
});
