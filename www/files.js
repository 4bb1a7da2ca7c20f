// Hands files and pictures to the user, and takes files from them.
oddsmithHost.save = (name, content, type) => {
  const link = document.createElement("a");
  link.download = name;
  link.href = type ? URL.createObjectURL(new Blob([content], { type })) : content;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // A sandbox drops a download without a word, and a frame without an origin is the only sign of one.
  return !(window.origin === "null" && window !== top);
};

oddsmithHost.copyPicture = async (canvas) => {
  /** @type {Promise<Blob>} Safari wants the item made in the click, so it is given a promise. */
  const png = new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
  await navigator.clipboard.write([new ClipboardItem({ "image/png": png })]);
};

oddsmithHost.claimDrag = (event) => {
  const hasFile = event.dataTransfer?.types.includes("Files") ?? false;
  if (hasFile) event.preventDefault();
  return hasFile;
};

oddsmithHost.readFile = async (event, most) => {
  const picker = event.type === "change" ? /** @type {HTMLInputElement} */ (event.target) : undefined;
  const file = (picker ?? event.dataTransfer)?.files?.[0];
  // Or picking the same file again would be no change.
  if (picker) picker.value = "";
  if (!file) throw new Error("no file");
  return [
    file.name,
    await file
      .slice(0, most)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0)),
  ];
};

oddsmithHost.textOf = (bytes) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(new Blob([bytes]));
  });

oddsmithHost.dateInWords = (milliseconds) =>
  new Date(milliseconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
