// Sending the user's files to the kernel, in pieces.

const PIECE_BYTES = 2 ** 21;

async function sendFiles(model, files) {
  const large = files.find((file) => file.size > model.get("limit"));
  if (large) return model.send({ event: "refuse", name: large.name, size: large.size });
  if (!files.length) return;
  model.send({ event: "begin" });
  for (const file of files) {
    for (let at = 0; at === 0 || at < file.size; at += PIECE_BYTES) {
      const piece = await file.slice(at, at + PIECE_BYTES).arrayBuffer();
      model.send({ event: "piece", name: file.name }, undefined, [piece]);
    }
  }
  model.send({ event: "end" });
}
