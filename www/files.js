// Hands files and pictures to the user.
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
