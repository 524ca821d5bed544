// anywidget imports each widget's module anew, and a page never frees a module. This small one
// stands in, and imports a view's own module once for all widgets of its kind.

function load(model) {
  const [modules, source] = [(globalThis.explorerModules ??= new Map()), model.get("_module")];
  if (!modules.has(source)) modules.set(source, import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
  return modules.get(source);
}

export default { render: async (context) => (await load(context.model)).default.render(context) };
