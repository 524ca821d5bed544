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
  for (const event of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    event.connect(check);
    signal.addEventListener("abort", () => event.disconnect(check));
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  check();
});
